#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "checks/core/ReadingFile.h"
#include "checks/cxx/pp/GuardEvaluator.h"
#include "checks/cxx/pp/Preambles.h"
#include "llvm/Support/MathExtras.h"

namespace cudamigrate::cxx {

/// The macro of `#ifdef X`, `#if !defined(X)` and the like, with whether the
/// condition holds when it is defined.
static std::pair<StringRef, bool> testedMacro(const TokenStream &Tokens,
                                              const Directive &Line) {
  TokenRange Operands = Line.operands();
  if (Line.Kind != DirectiveKind::If && Line.Kind != DirectiveKind::Elif)
    return {Tokens.text(Operands.Begin),
            Line.Kind == DirectiveKind::Ifdef ||
                Line.Kind == DirectiveKind::Elifdef};
  bool IsNegated = Tokens.is(Operands.Begin, tok::exclaim);
  Operands.Begin += IsNegated;
  bool HasBrackets = Tokens.is(Operands.Begin + 1, tok::l_paren);
  if (Tokens.text(Operands.Begin) != "defined" ||
      Operands.size() != (HasBrackets ? 4 : 2))
    return {};
  return {Tokens.text(Operands.Begin + (HasBrackets ? 2 : 1)), !IsNegated};
}

/// Reads the directives of one file, and of those it includes.
class TranslationUnit::Walker {
public:
  Walker(TranslationUnit &Unit, const TokenStream &Tokens, const Reach &Entry,
         unsigned Depth)
      : Unit(Unit), State(Unit.State), Tokens(Tokens), Here(Entry),
        Depth(Depth) {}

  /// \p Start is for a main file whose first includes may be shared.
  void run(LeadingIncludes *Start = nullptr) {
    const SourceFile &File = Tokens.file();
    ReadingFile Reading(File.path());
    State.DirectivesRead += Start ? 0 : Tokens.directives().size();
    Here.Time = Start ? 0 : State.Macros.time();
    // Listed before it is read, so that an include cycle finds it.
    const FileReading::Region Entry{0, Here};
    auto *Own =
        new (State.arena()) FileReading{Entry, State.Readings.lookup(&File)};
    State.Readings[&File] = Own;

    SmallVector<FileReading::Region, 8> Regions{Entry};
    for (const Directive &Line : Tokens.directives()) {
      if (Line.Kind == DirectiveKind::Other && !pushesOrPops(Line))
        continue;
      std::optional<unsigned> Shared =
          Start ? Start->timeAfter(Line) : std::nullopt;
      if (!Shared && Line.Kind != DirectiveKind::Other)
        read(Line);
      if (Start)
        Start->passed(Line);
      Here.Time = Shared.value_or(State.Macros.time());
      if (Here != Regions.back().second)
        Regions.emplace_back(Tokens.bytes(Line.Tokens).End, Here);
    }
    Own->Regions = ArrayRef(Regions).copy(State.arena());
  }

private:
  struct Conditional {
    Reach Outer;
    /// How the next arm is reached: with every condition so far false.
    Reach Rest;
  };

  bool exceeds(size_t Count, const Limit &Bound) const {
    if (Count > Bound.Most)
      State.Limits.insert(&Bound);
    return Count > Bound.Most;
  }

  void read(const Directive &Line) {
    if (Line.opensConditional()) {
      Open.push_back({Here, Here});
      Open.back().Rest.DecidedByToolkit &= Here.Passes == 0;
      enterArm(Line);
    } else if (Line.endsArm() && !Open.empty()) {
      if (Line.Kind == DirectiveKind::Endif)
        Here = Open.pop_back_val().Outer;
      else
        enterArm(Line);
    } else if (Here.Passes == 0 && !Here.DecidedByToolkit) {
      // What only another toolkit would define still tells whose macro it is.
      return;
    } else if (Line.Kind == DirectiveKind::Include) {
      include(Line);
    } else if (!Line.endsArm() && !Line.operands().empty()) {
      define(Line);
    }
  }

  void enterArm(const Directive &Line) {
    Reach &Rest = Open.back().Rest;
    Rest.Time = State.Macros.time();
    Here = Rest;
    if (Line.Kind == DirectiveKind::Else || Rest.Passes == 0 ||
        exceeds(Open.size(), limits::ConditionDepth))
      return;

    GuardOutcome Outcome = GuardEvaluator(Unit, Tokens, Rest).evaluate(Line);
    Rest.DecidedByToolkit = !Outcome.isUnknown() &&
                            (Outcome.FollowsToolkit || Rest.DecidedByToolkit);
    Rest.HasUntriedCombinations |=
        Outcome.isUnknown() && Outcome.HasUntriedCombinations;
    if (!Outcome.UnknownVersion.empty())
      Rest.UnknownVersion = Outcome.UnknownVersion;
    if (!Outcome.UndefinedVersion.empty())
      Rest.UndefinedVersion = Outcome.UndefinedVersion;
    Here = Rest;
    Here.Passes = Outcome.MayBeTrue;
    Rest.Passes = Outcome.MayBeFalse;
    if (guardsOwnDefinition(Line, Outcome)) {
      // An include guard or a default value, which is no switch.
      Here.DecidedByToolkit |= Open.back().Outer.DecidedByToolkit;
      Here.UnknownVersion = Open.back().Outer.UnknownVersion;
      Defaulted = Outcome.isUnknown() ? &Line + 1 : nullptr;
    } else if (Outcome.isUnknown()) {
      assume(Here, Line, true);
      assume(Rest, Line, false);
    }
  }

  /// Whether \p Line is unknown only because it asks whether the macro that it
  /// goes on to define is defined already. Either way, it is afterwards.
  bool guardsOwnDefinition(const Directive &Line, const GuardOutcome &Outcome) {
    const Directive *Next = &Line + 1;
    if (Next == Tokens.directives().end() ||
        Next->Kind != DirectiveKind::Define)
      return false;
    StringRef Defined = Tokens.text(Next->operands().Begin);
    if (auto [Name, IfDefined] = testedMacro(Tokens, Line); !Name.empty())
      return !IfDefined && Name == Defined;
    if (!Outcome.isUnknown() ||
        !containsWord(Tokens.text(Line.operands()), Defined))
      return false;
    Assumption Undefined{Defined, true, false, Here.Assumed};
    Reach Without = Here;
    Without.Assumed = &Undefined;
    return GuardEvaluator(Unit, Tokens, Without).evaluate(Line).MayBeFalse == 0;
  }

  void assume(Reach &Where, const Directive &Line, bool Holds) {
    auto [Name, IfDefined] = testedMacro(Tokens, Line);
    Where.Assumed = new (State.arena())
        Assumption(Name.empty() ? Assumption{Tokens.text(Line.operands()),
                                             false, Holds, Where.Assumed}
                                : Assumption{Name, true, Holds == IfDefined,
                                             Where.Assumed});
  }

  void define(const Directive &Line) {
    MacroTable::Event Change{{}, Here};
    if (Line.Kind == DirectiveKind::Define) {
      Change.Definition = {&Tokens, &Line};
      TokenRange Body = Tokens.macroBody(Line);
      Change.IsDefault = &Line == Defaulted && Body.size() == 1 &&
                         (Tokens.is(Body.Begin, tok::numeric_constant) ||
                          Tokens.text(Body.Begin) == "false" ||
                          Tokens.text(Body.Begin) == "true");
      for (TokenIndex At = Body.Begin; Here.Assumed && At < Body.End; ++At)
        Change.Where.DecidedByToolkit |=
            Tokens.isWord(At) &&
            (catalog::versionMacro(Tokens.text(At), Unit.Toolkit) ||
             catalog::libraryOfVersionMacro(Tokens.text(At)));
    }
    State.Macros.record(Tokens.text(Line.operands().Begin), Change,
                        State.arena());
  }

  /// Follows `#pragma push_macro` and `pop_macro`.
  bool pushesOrPops(const Directive &Line) {
    StringRef Verb = Tokens.text(Line.operands().Begin);
    if (Here.Passes == 0 || (Verb != "push_macro" && Verb != "pop_macro"))
      return false;
    StringRef Name = Tokens.text(Line.operands().Begin + 2).trim('"');
    if (Verb == "push_macro") {
      MacroTable::Meanings Now =
          State.Macros.meanings(Name, Here, firstPassOf(Here.Passes));
      SmallVector<MacroTable::Event, 1> &Saved = Pushed[Name].emplace_back();
      for (const MacroTable::Event *Each : llvm::reverse(Now.Events))
        Saved.push_back(*Each);
    } else if (!Pushed[Name].empty()) {
      for (const MacroTable::Event &Each : Pushed[Name].pop_back_val())
        State.Macros.record(Name, Each, State.arena());
    }
    return true;
  }

  void include(const Directive &Line) {
    if (Unit.Read == Extent::MainFileOnly)
      return;
    if (const SourceFile *File = Unit.included(Tokens, Line)) {
      Unit.IncludesMain |= File == &Unit.Main;
      if (isWorthReading(*File) && !exceeds(Depth + 1, limits::IncludeDepth))
        enter(*File);
      return;
    }
    if (Here.Passes == 0)
      return;
    std::optional<IncludedName> Included = Tokens.includedName(Line);
    // An #include of a macro may bring in anything.
    State.Predefined.include(Included ? Included->Name : "unknown.h");
    if (!Included)
      return;
    if (const SourceFile *Written =
            Unit.Granted
                ? Unit.Granted->generatedHeader(Included->Name, Tokens.file())
                : nullptr) {
      if (isWorthReading(*Written))
        enter(*Written);
      return;
    }
    State.External.push_back({&Tokens.file(), *Included});
    if (!isSystemHeader(Included->Name) && catalog::findHeader(Included->Name))
      State.ToolkitIncludes.push_back(Here.Assumed);
    else if (catalog::ruleLists("other-vendor-header", Included->Name))
      State.OtherVendorIncludes.push_back(Here.Assumed);
  }

  /// A header is read again only if no earlier reading covers this one.
  bool isWorthReading(const SourceFile &File) const {
    unsigned LiveReadings = 0;
    for (const FileReading *Each = State.Readings.lookup(&File); Each;
         Each = Each->Earlier) {
      const Reach &Entry = Each->Regions.front().second;
      LiveReadings += Entry.Passes != 0;
      if (Here.Passes == 0 ||
          ((Here.Passes & ~Entry.Passes) == 0 &&
           implies(Here.Assumed, Entry.Assumed) == Truth::True))
        return false;
    }
    return !exceeds(LiveReadings + 1, limits::HeaderReadings);
  }

  void enter(const SourceFile &File) {
    if (Here.Passes != 0 && Unit.reach(File, 0).Passes == 0)
      State.Files.push_back(&File);
    Reach Entry = Here;
    Entry.DecidedByToolkit &= Here.Passes == 0;
    Walker(Unit, Unit.Index.directives(File), Entry, Depth + 1).run();
  }

  TranslationUnit &Unit;
  UnitState &State;
  const TokenStream &Tokens;
  Reach Here;
  unsigned Depth;
  SmallVector<Conditional, 4> Open;
  llvm::DenseMap<StringRef, SmallVector<SmallVector<MacroTable::Event, 1>, 1>>
      Pushed;
  const Directive *Defaulted = nullptr;
};

void TranslationUnit::preprocess(const TokenStream &Tokens,
                                 LeadingIncludes *Start) {
  Reach Everywhere;
  Everywhere.Passes = llvm::maskTrailingOnes<PassSet>(Architectures.size() + 1);
  Walker(*this, Tokens, Everywhere, 0).run(Start);
}

} // namespace cudamigrate::cxx
