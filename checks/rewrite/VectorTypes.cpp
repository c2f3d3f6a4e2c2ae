#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/VersionGuards.h"

namespace cudamigrate::rewrite {

static bool spellsType(const Use &Each, StringRef Name) {
  return Each.Symbol.Name == Name && !Each.ThroughMacro;
}

/// The use that must rename all others, as there are too many for each to have
/// a fix that renames every \p Maker; otherwise NoToken.
static TokenIndex useThatRenamesAll(const SourceUnit &Unit, StringRef Name,
                                    StringRef Maker) {
  auto Search = [&] {
    auto IsOfType = [&](const Use &Each) { return spellsType(Each, Name); };
    size_t Makers = 0;
    for (TokenIndex At = 0; At < Unit.tokens().size(); ++At)
      Makers += Unit.tokens().text(At) == Maker;
    return Makers * llvm::count_if(Unit.uses(), IsOfType) >
                   limits::RepeatedEdits
               ? llvm::find_if(Unit.uses(), IsOfType)->Name
               : NoToken;
  };
  return Unit.index().rememberAs<TokenIndex>(
      "renames every " + Name + " in " + Unit.file().path(), Search);
}

/// Never safe, as the type is a different one from then on. A vector type and
/// its make_ function must change together, although only the type is
/// deprecated.
Outcome renameVectorType(const SourceUnit &Unit, const Use &Used) {
  catalog::Rename Rule = *catalog::findRename(Used.Symbol.Name);
  StringRef Name = Used.Symbol.Name, NewName = Rule.Replacement.Name;
  if (Used.ThroughMacro || isPorted(Unit, {}))
    return byHand("a macro or another build depends on its spelling; use '" +
                  NewName + "' under a version guard");
  std::string Maker = ("make_" + Name).str();
  std::string NewMaker = ("make_" + NewName).str();
  for (const SourceFile *Other : Unit.index().filesMentioning(Maker)) {
    const TokenStream &Theirs = Unit.index().tokens(*Other);
    TokenRange All{0, Theirs.size()};
    if (Theirs.hasWord(All, Maker) && !Theirs.hasWord(All, Name))
      return byHand("another file calls '" + Maker +
                    "' without naming the type; change both to the '_16a' "
                    "forms everywhere at once");
  }

  TokenIndex ForAll = useThatRenamesAll(Unit, Name, Maker);
  if (ForAll != NoToken && ForAll != Used.Name)
    return byHand("the fix of the file's first '" + Name +
                  "' renames this one too");

  const TokenStream &Tokens = Unit.tokens();
  Patch Edits(Unit, Unit.uses().front().Name);
  Edits.review(Rule.Review);
  ArrayRef<Use> Left = ForAll == NoToken ? ArrayRef(Used) : Unit.uses();
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    for (; !Left.empty() && Left.front().Name == At; Left = Left.drop_front())
      if (spellsType(Left.front(), Name))
        Edits.replace(Left.front().Spelling, NewName);
    if (Tokens.text(At) == Maker)
      Edits.replace(Tokens[At].Range, NewMaker);
  }
  if (Unit.options().From < Rule.Since) {
    auto Test = VersionTest::of("runtime", Rule.Since);
    includeVersionHeader(Edits, Test);
    useHelper(
        Edits,
        Helper{.Name = NewName.str(),
               .When = ("defined(" + Test.Macro + ") && " + Test.isOld()).str(),
               .Code = ("#define " + NewName + " " + Name + "\n#define " +
                        NewMaker + " " + Maker)
                           .str(),
               .Restores = {NewName}});
  }
  return Edits.finish("use '" + NewName + "'");
}

} // namespace cudamigrate::rewrite
