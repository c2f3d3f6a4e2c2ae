#include "checks/rewrite/ConvertedNumbers.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/Handlings.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/HiddenUses.h"
#include "checks/rewrite/Instantiations.h"
#include "checks/rewrite/LastReads.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/RawBytes.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/TestedValues.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Whether some code of the project does more with the enumerator than handle
/// it, so that its value can turn up although the library never returns it.
static bool isProducedByProject(cxx::SourceIndex &Index, StringRef Name) {
  for (const SourceFile *File : Index.filesMentioning(Name)) {
    SourceUnit Other(Index, *File);
    const TokenStream &Tokens = Other.tokens();
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (Tokens.text(At) != Name ||
          !isLiveWithCuda(Other, Index.options().To, At) ||
          Tokens.is(At - 1, tok::equalequal, tok::exclaimequal) ||
          Tokens.is(At + 1, tok::equalequal, tok::exclaimequal) ||
          Tokens.text(At - 1) == "case" || Tokens.text(At - 1) == "define")
        continue;
      const Use *Used = llvm::find_if(
          Other.uses(), [&](const Use &Each) { return Each.Name == At; });
      if (Used == Other.uses().end())
        return true;
      auto Found = HandlingFinder(Other, *Used).of(At);
      if (!Found || !Found->Review.empty())
        return true;
    }
  }
  return false;
}

/// Whether a variable or label is used only by \p Going and by others of its
/// kind.
static bool leavesUnused(const SourceUnit &Unit, const Use &Used,
                         TokenRange Going) {
  HandlingFinder Finder(Unit, Used);
  SmallVector<TokenRange> Others;
  for (const Use &Other : Unit.uses())
    if (Other.Symbol.Kind == catalog::SymbolKind::Enumerator &&
        !Other.Symbol.Life.usableIn(Unit.options().To))
      if (auto Found = Finder.of(Other.Name))
        Others.push_back(Found->Tokens);
  auto GoesToo = [&](TokenIndex At) {
    return llvm::any_of(Others,
                        [&](TokenRange Each) { return Each.contains(At); });
  };
  return !namesLastReadIn(Unit.tokens(), Going, GoesToo).empty() ||
         holdsLastJump(Unit.tokens(), Going, GoesToo) ||
         hidesLastRead(Unit, Going, GoesToo);
}

/// Whether later code is compiled otherwise without \p Going.
static bool advancesCounter(const SourceUnit &Unit, TokenRange Going) {
  return Unit.tokens().hasWord(Going, "__COUNTER__") ||
         usesMacroThat(Unit, Going, [](cxx::MacroDefinition Macro) {
           return Macro.Tokens->hasWord(Macro.body(), "__COUNTER__");
         });
}

/// Whether \p At stands between a `case` and its colon.
static bool followsCase(const TokenStream &Tokens, TokenIndex At) {
  for (TokenIndex Each = At; Each-- > 0;) {
    if (Tokens.text(Each) == "case")
      return true;
    if (Tokens.is(Each, tok::semi, tok::colon, tok::l_brace, tok::r_brace,
                  tok::hash))
      break;
  }
  return false;
}

/// Whether \p Name is in a label, or a macro may put it there.
static bool mayBeCaseLabel(const SourceUnit &Unit, TokenIndex Name) {
  const TokenStream &Tokens = Unit.tokens();
  auto WritesCase = [&](TokenIndex Word) {
    return usesMacroThat(Unit, {Word, Word + 1},
                         [](cxx::MacroDefinition Macro) {
                           return Macro.Tokens->hasWord(Macro.body(), "case");
                         });
  };
  if (followsCase(Tokens, Name) || WritesCase(Name))
    return true;
  const cxx::Directive *Line = Tokens.directiveAround(Name);
  auto Parameters = Line ? Tokens.macroParameters(*Line) : std::nullopt;
  for (TokenIndex Open = Tokens.parent(Name); Tokens.is(Open, tok::l_paren);
       Open = Tokens.parent(Open)) {
    // A list macro hands its entries to whatever it is given.
    if (Parameters && llvm::is_contained(*Parameters, Tokens.text(Open - 1)))
      return Unit.index().spells(Unit.file(), "case");
    if (Tokens.isWord(Open - 1) && WritesCase(Open - 1))
      return true;
  }
  return Line && Line->Kind == cxx::DirectiveKind::Define &&
         anyOccurrence(Unit.index(), Tokens.text(Line->operands().Begin),
                       followsCase);
}

/// Compilers warn of a label that is no enumerator of the type that is switched
/// on, so the releases that need \p Restoring switch on a number.
static void switchOnNumber(Patch &Edits, const Helper &Restoring) {
  const TokenStream &Tokens = Edits.unit().tokens();
  auto Value = switchedValue(Tokens, Edits.site());
  if (!Value)
    return Edits.review("-Wswitch warns of it as a case with newer toolkits");
  std::string Name = Restoring.Name + "NumberCompat";
  if (withoutNumber(Tokens.text(Value->Begin)) == Name)
    return;
  Edits.reviewIfQuoted(Value->Begin);
  Name = useHelper(
      Edits, Helper{.Name = Name,
                    .When = Restoring.When,
                    .Else = "(value)",
                    .Code = "/* For a switch with a case that is no longer an "
                            "enumerator. */\n#define " +
                            Name + "(value) ((value) + 0)",
                    .Parameters = "(value)"});
  Edits.insert(Tokens.bytes(*Value).Begin, Name + "(");
  Edits.insert(Tokens.bytes(*Value).End, ")");
}

/// Code that only handles the enumerator is left to old releases. That is safe
/// if it is a whole case, branch or keyed entry, what it is compared with
/// comes from the toolkit, and the project never produces
/// the value. Otherwise a helper defines the name again, where there is one.
Outcome retireEnumerator(const SourceUnit &Unit, const Use &Used) {
  StringRef Name = Used.Symbol.Name;
  Release RemovedIn = Used.Symbol.Life.at(Unit.options().To).Since;
  auto Found = Used.ThroughMacro ? std::nullopt
                                 : HandlingFinder(Unit, Used).around(Used.Name);
  // The guard also takes in the handling of its neighbours.
  for (const Use &Other : Unit.uses())
    if (Found && Found->Review.empty() && Found->Tokens.contains(Other.Name) &&
        Other.Symbol.Kind == catalog::SymbolKind::Enumerator &&
        isProducedByProject(Unit.index(), Other.Symbol.Name))
      Found->Review = "the project also produces this value";
  if (Found && Found->Review.empty() && leavesUnused(Unit, Used, Found->Tokens))
    Found->Review = "a variable or a label is unused with newer toolkits";
  if (Found && Found->Review.empty() && advancesCounter(Unit, Found->Tokens))
    Found->Review = "'__COUNTER__' gives later code other numbers";
  if (Found && Found->Review.empty() &&
      mayInstantiateEffect(Unit, Found->Tokens))
    Found->Review = "a template's variable may no longer be initialized";

  auto Restoring = findHelper(Name, Unit.options().From);
  // The helper that restores enumerators has the name of their type.
  if (Restoring && (!Found || !Found->Review.empty() ||
                    isCastTo(Unit.index(), Restoring->Name) ||
                    mayComeFromBytes(Unit.index(), Restoring->Name))) {
    Patch Edits(Unit, Used);
    useHelper(Edits, *Restoring);
    if (mayBeCaseLabel(Unit, Used.Name))
      switchOnNumber(Edits, *Restoring);
    return Edits.finish("define '" + Name + "' where the toolkit does not");
  }
  if (!Found)
    return byHand("the code needs its value, and nothing has its meaning; "
                  "decide what newer toolkits do here, under a version guard");
  Patch Edits(Unit, Used);
  if (!Found->Review.empty())
    Edits.review(Found->Review);
  if (Unit.options().From >= RemovedIn && !mayBeImitated(Unit, Name)) {
    Edits.removeCode(Found->Tokens);
    return Edits.finish("delete the code for '" + Name + "'");
  }
  keepForOldReleases(Edits, Found->Tokens, VersionTest::ofRemoval(Unit, Used));
  return Edits.finish("keep the code for '" + Name + "' to CUDA before " +
                      RemovedIn.str());
}

} // namespace cudamigrate::rewrite
