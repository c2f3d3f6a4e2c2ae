#include "checks/cxx/sema/ExecutionSpace.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/MacroSearch.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::cxx {

/// The words that may give \p Function its execution space.
static TokenRange specifiers(const TokenStream &Tokens,
                             const FunctionDefinition &Function) {
  if (Function.IsLambda)
    return Function.Head;
  TokenRange Range{Function.Head.Begin, Function.Name};
  if (Tokens.text(Range.Begin) == "template")
    if (auto Parameters = templateArgumentsOf(Tokens, Range.Begin))
      Range.Begin = Parameters->Close + 1;
  return Range;
}

/// The space that the specifier \p Word adds; Unknown for any other word.
static ExecutionSpace spaceOfSpecifier(StringRef Word) {
  if (Word == "__device__" || Word == "__global__")
    return ExecutionSpace::Device;
  return Word == "__host__" ? ExecutionSpace::Host : ExecutionSpace::Unknown;
}

static ExecutionSpace join(ExecutionSpace A, ExecutionSpace B) {
  if (A == ExecutionSpace::Unknown || A == B)
    return B;
  return B == ExecutionSpace::Unknown ? A : ExecutionSpace::Both;
}

namespace {

/// Expands the specifiers of a function as one unit's device pass does.
class SpecifierReader {
public:
  SpecifierReader(const TranslationUnit &Context, Reach Where)
      : Context(Context), Where(Where) {
    // Such macros often expand to nothing in the host's pass.
    if (Where.Passes != HostPass)
      this->Where.Passes = firstPassOf(Where.Passes & ~HostPass);
  }

  ExecutionSpace read(const TokenStream &Tokens, TokenRange Range) {
    auto Find = [this](StringRef Name) { return definition(Name); };
    MacroExpander Expander(Find);
    std::optional<ExpandedTokens> Expanded = Expander.expand(Tokens, Range);
    if (!Expanded)
      Context.index().noteLimit(Tokens.file(), Expander.limitReached());
    ExecutionSpace Space = ExecutionSpace::Unknown;
    for (const ExpandedToken &Word : Expanded.value_or(ExpandedTokens()))
      Space = join(Space, spaceOfSpecifier(Word.Text));
    return Space;
  }

  bool sawMacro() const { return SawMacro; }

private:
  SmallVector<MacroDefinition, 2> definitions(StringRef Name) const {
    SmallVector<MacroDefinition, 2> All;
    // A build without CUDA defines the specifiers themselves away.
    if (spaceOfSpecifier(Name) == ExecutionSpace::Unknown)
      for (const MacroTable::Event *Change :
           Context.macros().meanings(Name, Where, Where.Passes).Events)
        if (Change->Definition)
          All.push_back(Change->Definition);
    return All;
  }

  bool leadsToDevice(MacroDefinition Macro) const {
    llvm::SmallSetVector<StringRef, 8> Words;
    auto AddBody = [&Words](MacroDefinition Of) {
      for (TokenIndex At = Of.body().Begin; At < Of.body().End; ++At)
        Words.insert(Of.Tokens->text(At));
    };
    AddBody(Macro);
    for (size_t I = 0; I < Words.size(); ++I) {
      if (spaceOfSpecifier(Words[I]) == ExecutionSpace::Device)
        return true;
      llvm::for_each(definitions(Words[I]), AddBody);
    }
    return false;
  }

  /// Of the definitions that switches leave, the one for a build with CUDA.
  MacroDefinition definition(StringRef Name) {
    SmallVector<MacroDefinition, 2> All = definitions(Name);
    SawMacro |= !All.empty();
    for (MacroDefinition Each : All)
      if (All.size() == 1 || leadsToDevice(Each))
        return Each;
    return All.empty() ? MacroDefinition()
                       : Context.likelyDefinition(Name, Where);
  }

  const TranslationUnit &Context;
  Reach Where;
  bool SawMacro = false;
};

} // namespace

/// False if \p Unit is a source whose files do not define \p Word. That is much
/// quicker to find out than to preprocess them.
static bool mayBeMacro(const SourceUnit &Unit, StringRef Word) {
  SourceIndex &Index = Unit.index();
  IncludeGraph &Graph = Index.includeGraph();
  if (!isMainFile(Unit.file().language()) || !Unit.options().Prefilters ||
      !Graph.coversUnits() || !Unit.options().Flags.Defines.empty())
    return true;
  auto Defines = [&](const SourceFile &File) {
    return Index.summary(File).Words.mayContain(wordHash(Word)) &&
           !definitionsInFile(Index, File, Word).empty();
  };
  return !Index
              .select(Graph.withIncluded(Unit.file()), "defines " + Word,
                      Defines)
              .empty();
}

/// Whether a word of \p Range may be a macro that stands for a specifier.
static bool mayHoldMacro(const SourceUnit &Unit, TokenRange Range) {
  static constexpr StringLiteral Keywords[] = {
      "bool",   "const", "double", "extern",   "float",
      "inline", "int",   "static", "unsigned", "void"};
  const TokenStream &Tokens = Unit.tokens();
  for (TokenIndex At = Range.Begin; At < Range.End; ++At)
    if (Tokens.isWord(At) && !llvm::is_contained(Keywords, Tokens.text(At)) &&
        spaceOfSpecifier(Tokens.text(At)) == ExecutionSpace::Unknown &&
        mayBeMacro(Unit, Tokens.text(At)))
      return true;
  return false;
}

/// Unknown if \p Function, which holds \p At, has no specifier.
static ExecutionSpace specifiedSpace(const SourceUnit &Unit,
                                     const FunctionDefinition &Function,
                                     TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  TokenRange Range = specifiers(Tokens, Function);
  ExecutionSpace Space = ExecutionSpace::Unknown;
  for (TokenIndex Each = Range.Begin; Each < Range.End; ++Each)
    Space = join(Space, spaceOfSpecifier(Tokens.text(Each)));
  if (!mayHoldMacro(Unit, Range))
    return Space;

  // A header's macro may be empty in one unit and `__device__` in the next.
  Unit.contexts().find(Tokens[At].Range.Begin,
                       [&](const TranslationUnit &Context, const Reach &Where) {
                         SpecifierReader Reader(Context, Where);
                         Space = Reader.read(Tokens, Range);
                         return !Reader.sawMacro() ||
                                Space == ExecutionSpace::Device ||
                                Space == ExecutionSpace::Both;
                       });
  return Space;
}

ExecutionSpace executionSpace(const SourceUnit &Unit, TokenIndex At) {
  while (auto Function = enclosingFunction(Unit.tokens(), At)) {
    ExecutionSpace Space = specifiedSpace(Unit, *Function, At);
    if (Space != ExecutionSpace::Unknown)
      return Space;
    if (!Function->IsLambda)
      return ExecutionSpace::Host;
    // A plain lambda runs where the function around it does.
    At = Function->Name;
  }
  return ExecutionSpace::Unknown;
}

} // namespace cudamigrate::cxx
