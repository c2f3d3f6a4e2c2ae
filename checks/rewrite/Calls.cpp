#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Locations.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OldestRelease.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/ToolkitNames.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {
namespace {

class CallFixer {
public:
  CallFixer(const SourceUnit &Unit, const Use &Used, const ArgumentList &Call,
            const catalog::CallRewrite &Rule)
      : Unit(Unit), Tokens(Unit.tokens()), Used(Used), Call(Call), Rule(Rule),
        Words(catalog::locationWords(Used.Symbol.Library)) {}

  Outcome run() const;
  Outcome runWithoutArguments() const;

private:
  /// Stands for a rewrite that cannot be told by its arguments alone.
  bool needsOwnHelper() const { return Rule.Call.Arguments.empty(); }
  std::optional<unsigned> locationIndex() const {
    return rewrite::locationIndex(Rule);
  }
  std::string pinnedVersion() const;
  SmallVector<TokenRange> droppedArguments() const;
  bool saysNullptr() const;
  std::string defaultArgument() const;
  Patch start() const;
  void editInPlace(Patch &Edits) const;
  Helper wrapper() const;
  Outcome callWrapper(Patch Edits) const;

  const SourceUnit &Unit;
  const TokenStream &Tokens;
  const Use &Used;
  const ArgumentList &Call;
  const catalog::CallRewrite &Rule;
  catalog::LocationWords Words;
};

} // namespace

/// The version that the code was written for.
std::string CallFixer::pinnedVersion() const {
  return std::to_string(std::max(oldestRelease(Unit, Used),
                                 catalog::releaseBefore(Rule.ChangedIn))
                            .versionMacro());
}

/// The arguments that the new call lacks, apart from nulls and numbers.
SmallVector<TokenRange> CallFixer::droppedArguments() const {
  SmallVector<TokenRange> Dropped;
  for (auto [Index, Old] : llvm::enumerate(Call.Arguments)) {
    bool IsConstant =
        Old.size() == 1 &&
        (Tokens.is(Old.Begin, tok::numeric_constant) ||
         llvm::is_contained({"NULL", "nullptr"}, Tokens.text(Old)));
    if (!needsOwnHelper() && !IsConstant && locationIndex() != Index &&
        !llvm::is_contained(Rule.Call.Arguments,
                            "$" + std::to_string(Index + 1)))
      Dropped.push_back(Old);
  }
  return Dropped;
}

/// Each fake of \p Old needs its like for what \p HelperName calls instead.
static void requireFakesFor(Patch &Edits, const catalog::Symbol &Old,
                            StringRef HelperName) {
  Helper Written = *findHelper(HelperName, Edits.unit().options().From);
  for (StringRef Word : Written.words())
    if (auto New = catalog::findSymbol(Word);
        New && New->Library == Old.Library &&
        New->Kind == catalog::SymbolKind::Function)
      requireFakeOf(Edits, Old.Name, Word);
  for (StringRef Needed : Written.Needs)
    requireFakesFor(Edits, Old, Needed);
}

Patch CallFixer::start() const {
  Patch Edits(Unit, Used);
  if (needsOwnHelper())
    requireFakesFor(Edits, Used.Symbol, Used.Symbol.Name);
  else
    requireFakeOf(Edits, Used.Symbol.Name, Rule.Call.Name);
  if (!Rule.Review.empty())
    Edits.review(Rule.Review);
  if (!droppedArguments().empty())
    Edits.review("newer toolkits no longer write an output of this call");
  return Edits;
}

bool CallFixer::saysNullptr() const {
  return !Unit.mayBeC() &&
         alwaysUsesKeyword(Unit.index(), Unit.file(), "nullptr") &&
         !Tokens.hasWord({Call.Open, Call.Close}, "NULL");
}

/// A build may reject 0 as a pointer, which a stream is.
std::string CallFixer::defaultArgument() const {
  StringRef Last = Rule.OldParameters.empty() ? "" : Rule.OldParameters.back();
  bool IsPointer = Last.contains('*') || Last.ends_with(" stream");
  return IsPointer && saysNullptr() ? "nullptr" : "0";
}

void CallFixer::editInPlace(Patch &Edits) const {
  std::string Location =
      locationIndex() ? constantLocation(Unit, Used, *locationIndex()) : "";
  SmallVector<Argument> New;
  for (StringRef Pattern : Rule.Call.Arguments) {
    Argument Each = parseArgument(Pattern);
    if (Pattern.starts_with("$location"))
      Each = {locationIndex(), Location};
    else if (Pattern == "$version")
      Each.Text = pinnedVersion();
    else if (Pattern == "NULL" && saysNullptr())
      Each.Text = "nullptr";
    else if (Each.Old >= Call.Arguments.size())
      Each = {std::nullopt, defaultArgument()};
    New.push_back(Each);
  }
  if (Rule.Call.Name != Used.Symbol.Name) {
    if (auto Name = spellToolkitName(Unit, Used.Name, Rule.Call.Name))
      Edits.rename(Used.Spelling, *Name);
    else
      Edits.refuse(Name.takeError());
  }
  if (locationIndex() && Location.empty()) {
    ByteRange Device = Tokens.bytes(Call.Arguments[*locationIndex()]);
    std::string Maker = locationsFitGuards(Unit)
                            ? declareLocationMaker(Edits, Used)
                            : useHelper(Edits, Words.Helper);
    Edits.insert(Device.Begin, Maker + "(");
    Edits.insert(Device.End, ")");
  }
  Edits.reshape(Call, New);
}

/// A function with the old parameters, so every argument is evaluated once.
Helper CallFixer::wrapper() const {
  if (needsOwnHelper()) {
    Helper Written = *findHelper(Used.Symbol.Name, Unit.options().From);
    Written.SharesEarlierForm = true;
    return Written;
  }
  SmallVector<StringRef> Names;
  for (StringRef Parameter : Rule.OldParameters)
    Names.push_back(Parameter.substr(Parameter.find_last_of(" *") + 1));
  SmallVector<std::string> New;
  for (StringRef Pattern : Rule.Call.Arguments) {
    if (Pattern.starts_with("$location"))
      New.push_back((Words.Helper + "(" + Names[*locationIndex()] + ")").str());
    else if (Pattern == "$version")
      New.push_back(pinnedVersion());
    else if (auto Old = parseArgument(Pattern).Old)
      New.push_back(Names[*Old].str());
    else
      New.push_back(Pattern.str());
  }
  std::string Unused;
  for (auto [Index, Name] : llvm::enumerate(Names))
    if (!llvm::is_contained(New, Name) && locationIndex() != Index)
      Unused += ("  (void)" + Name + ";\n").str();

  Helper Wrapper{.Name = (Used.Symbol.Name + "Compat").str(),
                 .When = VersionTest::of(Used.Symbol.Library, Rule.ChangedIn)
                             .isDefinedAndNew(),
                 .Else = Used.Symbol.Name.str(),
                 .SharesEarlierForm = true};
  Wrapper.Code =
      ("static __inline " + Words.Result + " " + Wrapper.Name + "(\n    " +
       llvm::join(Rule.OldParameters, ", ") + ") {\n" + Unused + "  return " +
       Rule.Call.Name + "(" + llvm::join(New, ", ") + ");\n}")
          .str();
  if (locationIndex())
    Wrapper.Needs = {Words.Helper};
  return Wrapper;
}

Outcome CallFixer::callWrapper(Patch Edits) const {
  std::string Name = useHelper(Edits, wrapper());
  Edits.rename({Used.Name, Used.Name + 1}, Name);
  if (Call.Arguments.size() < Rule.OldParameters.size())
    Edits.insert(Tokens.bytes(Call.Arguments.back()).End,
                 ", " + defaultArgument());
  return Edits.finish("call '" + Name + "', which suits each release");
}

/// Releases before the change, and other platforms, keep the old call: a newer
/// form of it would need a newer driver. The arguments are edited, in place or
/// in a guarded copy, only if none with an effect goes away.
Outcome CallFixer::run() const {
  if (locationIndex() &&
      withoutNumber(Tokens.text(Call.Arguments[*locationIndex()].Begin)) ==
          Words.Helper)
    return byHand(
        "the device is a location already; check the other arguments");
  bool CanWrap = needsOwnHelper() || !Rule.OldParameters.empty();
  bool CanEdit = !needsOwnHelper() &&
                 llvm::all_of(droppedArguments(), [&](TokenRange Each) {
                   return isFreeOfEffects(Unit, Each);
                 });
  Patch Edits = start();
  if (CanEdit && oldestRelease(Unit, Used) >= Rule.ChangedIn &&
      !mayBeImitated(Unit, Used.Symbol.Name)) {
    editInPlace(Edits);
    return Edits.finish("call '" + Rule.Call.Name + "' with the new arguments");
  }

  bool CanGuard = CanEdit && canGuardStatement(Tokens, Used.Name);
  bool ReadsBestWrapped = !prefersGuard(Unit, Used) ||
                          (locationIndex() && !locationsFitGuards(Unit));
  if (CanWrap &&
      (!CanGuard ||
       (ReadsBestWrapped && !mayBeDeclaredByMacro(Unit, Used.Symbol.Name)))) {
    Outcome Wrapped = callWrapper(start());
    if (Wrapped || !CanGuard)
      return Wrapped;
    llvm::consumeError(Wrapped.takeError());
  }
  if (!CanEdit)
    return byHand("an argument goes away but may have an effect; move it out "
                  "of the call first");
  if (!CanGuard)
    return byHand("no version guard fits here; move the call to a statement on "
                  "lines of its own, and fix again");
  editInPlace(Edits);
  guardStatement(Edits, VersionTest::of(Used.Symbol.Library, Rule.ChangedIn));
  return Edits.finish("pass the new arguments from CUDA " +
                      Rule.ChangedIn.str() + " on");
}

Outcome CallFixer::runWithoutArguments() const {
  if (Call.Arguments.size() != Rule.OldParameters.size())
    return byHand(
        "a macro supplies its arguments; adapt them under a version guard");
  Patch Edits(Unit, Used);
  Edits.review("other uses of the macro may pass the new arguments already");
  return callWrapper(std::move(Edits));
}

Outcome redirectCall(const SourceUnit &Unit, const Use &Used,
                     const catalog::CallRewrite &Rule) {
  if (Unit.tokens().text(Used.Name) == Used.Symbol.Name)
    return CallFixer(Unit, Used, *Used.Call, Rule).runWithoutArguments();

  // The name is spelled in an alias, such as `#define gpuAdvise cudaMemAdvise`.
  for (const SourceFile *File : Unit.includedFiles()) {
    const TokenStream &Tokens = Unit.index().tokens(*File);
    for (const cxx::Directive &Line : Tokens.directives()) {
      TokenRange Operands = Line.operands();
      if (Line.Kind != cxx::DirectiveKind::Define || Operands.size() != 2 ||
          Tokens.text(Operands.Begin) != Unit.tokens().text(Used.Name) ||
          Tokens.text(Operands.last()) != Used.Symbol.Name)
        continue;
      // This is a helper's path for old toolkits, which must keep the old name.
      if (holdsHelper(*File, Tokens.text(Operands.Begin)))
        return byHand("its helper cannot tell the release; include the "
                      "library's header before the helper");
      SourceUnit Definer(Unit.index(), *File);
      Use Alias = Used;
      Alias.Name = Operands.last();
      return CallFixer(Definer, Alias, *Used.Call, Rule).runWithoutArguments();
    }
  }
  return byHand("a macro forms the name; adapt the call under a version guard");
}

Outcome rewriteCall(const SourceUnit &Unit, const Use &Used,
                    const ArgumentList &Call,
                    const catalog::CallRewrite &Rule) {
  return CallFixer(Unit, Used, Call, Rule).run();
}

} // namespace cudamigrate::rewrite
