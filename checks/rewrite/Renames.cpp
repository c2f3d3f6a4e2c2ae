#include "checks/cxx/sema/NameLookup.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/MacroArguments.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OldestRelease.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/ToolkitNames.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Safe if the name is gone, and the project declares neither name, since the
/// macro would rename its declarations too.
Outcome restoreName(Patch &Edits, const Use &Used, StringRef NewName) {
  const SourceUnit &Unit = Edits.unit();
  StringRef Name = Used.Symbol.Name;
  auto Declares = [&](StringRef Word) {
    return llvm::any_of(
        declarationsOf(Unit, Word), [&](const cxx::OwnDeclaration &Own) {
          return isLiveWithCuda(Unit.index(), *Own.Tokens, Own.Parts.Name);
        });
  };
  if (Used.Symbol.Life.usableIn(Unit.options().To) || Declares(Name) ||
      Declares(NewName))
    return byHand("a macro or another build depends on its spelling; use '" +
                  NewName + "' under a version guard");
  auto Test = VersionTest::ofRemoval(Unit, Used);
  includeVersionHeader(Edits, Test);
  useHelper(Edits, Helper{.Name = Name.str(),
                          .When = Test.isDefinedAndNew(),
                          .Code = ("#define " + Name + " " + NewName).str(),
                          .Restores = {Name}});
  return Edits.finish("define '" + Name + "' as '" + NewName +
                      "' where the toolkit lacks it");
}

/// The conversion intrinsics now have their rounding mode in the name. Returns
/// the name for the mode that \p Call passes, if it passes a constant one.
static std::optional<std::string> nameForRoundingMode(const TokenStream &Tokens,
                                                      const ArgumentList &Call,
                                                      StringRef NewName) {
  StringRef Stem = NewName.drop_back(2);
  if (Call.Arguments.size() != 2 ||
      !catalog::isRoundingSuffix(NewName.take_back(2)))
    return std::nullopt;
  StringRef Suffix = catalog::roundingSuffix(Tokens.text(Call.Arguments[1]));
  return Suffix.empty() ? std::nullopt : std::optional((Stem + Suffix).str());
}

/// The new name is written if it means the same on every release of the range,
/// the project does not hide it, no macro quotes the old one, and no other
/// platform reads the file. Otherwise old releases keep the old name.
Outcome rename(const SourceUnit &Unit, const Use &Used,
               const catalog::Rename &Rule) {
  const TokenStream &Tokens = Unit.tokens();
  // A replacement with another value may be a label of the same switch.
  if (!Rule.Review.empty() && Tokens.text(Tokens.previous(Used.Name)) == "case")
    return retireEnumerator(Unit, Used);
  if (cxx::mayBeOverloadedByIncluder(Unit, Used.Name, Used.Symbol) &&
      anyOccurrence(Unit.index(), Used.Symbol.Name, isIntroduced))
    return byHand("this template may also call the project's own '" +
                  Used.Symbol.Name + "'; add an overload that calls '" +
                  Rule.Replacement.Name + "', for new toolkits");

  Patch Edits(Unit, Used);
  if (!Rule.Review.empty())
    Edits.review(Rule.Review);
  std::string NewName = Rule.Replacement.Name.str();
  if (Used.Symbol.Kind == catalog::SymbolKind::Function)
    requireFakeOf(Edits, Used.Symbol.Name, NewName);
  auto Call = cxx::callOf(Tokens, Used.Name);
  auto Rounded =
      Call ? nameForRoundingMode(Tokens, *Call, NewName) : std::nullopt;
  if (Call && !Rounded && !Rule.Arguments.isAny() &&
      (Call->IsOpenEnded || !Rule.Arguments.admits(Call->Arguments.size())))
    return byHand("'" + NewName +
                  "' does not take these arguments; choose the form that "
                  "matches them");

  bool IsPortable = oldestRelease(Unit, Used) >= Rule.Since;
  bool NeedsGuard = !IsPortable || mayBeImitated(Unit, Used.Symbol.Name);
  bool IsReexported =
      Tokens.text(Tokens.previous(Used.Spelling.Begin)) == "using";
  Quoted Quote = quoting(Unit, Used.Name);
  // A table of functions may have a member or a pointer named after each.
  bool IsInTable = Used.Symbol.Kind == catalog::SymbolKind::Function &&
                   !Used.Call && mayBeDeclaredByMacro(Unit, Used.Symbol.Name);
  if (IsInTable && mayBeDeclaredByMacro(Unit, Rule.Replacement.Name))
    return byHand("a macro may declare both this name and '" + NewName +
                  "'; keep this entry for older toolkits, under a version "
                  "guard");
  bool KeepsSpelling =
      Used.ThroughMacro || Quote != Quoted::No || IsReexported || IsInTable;
  if (Quote == Quoted::Expanded)
    Edits.reviewIfQuoted(Used.Name);
  if (KeepsSpelling || (NeedsGuard && !prefersGuard(Unit, Used))) {
    if (Rounded)
      return byHand("use '" + *Rounded + "' under a version guard");
    return restoreName(Edits, Used, NewName);
  }

  NewName = Rounded.value_or(NewName);
  auto Spelled = spellToolkitName(Unit, Used.Name, NewName);
  if (!Spelled)
    return Spelled.takeError();
  // A macro may declare a namesake in a namespace around the call.
  if (Call && !StringRef(*Spelled).contains("::") &&
      mayBeDeclaredByMacro(Unit, NewName) &&
      !mayBeDeclaredByMacro(Unit, Used.Symbol.Name) && !Unit.mayBeC())
    Spelled->insert(0, "::");
  Edits.rename(Used.Spelling, *Spelled);
  if (Rounded)
    Edits.reshape(*Call, parseArgument("$1"));
  // As restoreName() does, so that two names of a pair change together.
  if (NeedsGuard)
    guardStatement(Edits,
                   IsPortable || !Used.Symbol.Life.usableIn(Unit.options().To)
                       ? VersionTest::ofRemoval(Unit, Used)
                       : VersionTest::of(Used.Symbol.Library, Rule.Since));
  return Edits.finish("use '" + NewName + "'");
}

} // namespace cudamigrate::rewrite
