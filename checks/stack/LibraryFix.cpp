#include "checks/stack/LibraryFix.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/OwnOperators.h"
#include "checks/rewrite/VersionGuards.h"
#include "checks/stack/LibraryFinding.h"
#include "checks/stack/PlainTokens.h"

namespace cudamigrate::stack {

using cxx::TokenIndex;
namespace tok = cxx::tok;

/// `{3, 3}` is a height and a width to a DimsHW, but a rank and an extent to a
/// Dims.
static bool mayPassBracedList(const cxx::SourceUnit &Unit, TokenIndex Name,
                              const cxx::ArgumentList &Call) {
  auto IsBraced = [&](cxx::TokenRange Argument) {
    auto Plain = plainTokens(Unit, Argument);
    return !Plain || (!Plain->empty() && Plain->front() == "{");
  };
  return Call.IsOpenEnded || llvm::any_of(Call.Arguments, IsBraced) ||
         (Unit.tokens()[Name].InDirective && !Call.Arguments.empty());
}

/// Why \p New cannot be written at \p Name; or empty.
static StringRef obstacleToRename(const cxx::SourceUnit &Unit, TokenIndex Name,
                                  const catalog::Entity &Old, StringRef New) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  if (Old.Kind == catalog::EntityKind::Function ||
      Old.Kind == catalog::EntityKind::Method) {
    std::optional<cxx::ArgumentList> Call = cxx::callOf(Tokens, Name);
    if (!Call)
      return "it is not called here, so its type or its name may matter";
    if (mayPassBracedList(Unit, Name, *Call))
      return "a list in braces would mean other dimensions, unless 'DimsHW' "
             "stands before it";
  }
  if (Tokens.text(Tokens.previous(cxx::qualifiedName(Tokens, Name).Begin)) ==
      "using")
    return "other code may rely on the name that this line brings in";
  if (Old.scope().empty() &&
      (rewrite::isPorted(Unit, Old.Name) || Unit.index().isMacroOfProject(New)))
    return "another build or a macro depends on its spelling";
  return {};
}

void renameLibraryName(const cxx::SourceUnit &Unit, TokenIndex Name,
                       const catalog::Loss &Lost, Finding &Found) {
  const catalog::Entity &Old = Lost.Old;
  const cxx::TokenStream &Tokens = Unit.tokens();
  StringRef New = catalog::renameOf(Old);
  if (New.empty() || Lost.KeepsName)
    return;
  bool NeedsGuard = !isThereThroughout(Lost, New, Unit.options());
  StringRef Obstacle = obstacleToRename(Unit, Name, Old, New);
  if (Obstacle.empty() && NeedsGuard &&
      !rewrite::canGuardStatement(Tokens, Name))
    Obstacle = "older versions lack the new name, and no guard fits here";
  if (!Obstacle.empty()) {
    Found.ByHand = ("use '" + New + "' by hand: " + Obstacle).str();
    return;
  }

  // What brought the old name into scope may not bring the new one.
  cxx::TokenRange Spelling = cxx::qualifiedName(Tokens, Name);
  bool IsQualified = Tokens.is(Tokens.previous(Name), tok::coloncolon);
  bool NeedsScope =
      !Old.isMember() && !Old.scope().empty() &&
      (!IsQualified ||
       (Spelling.size() == 3 && !rewrite::declarationsOf(Unit, New).empty()));
  rewrite::Patch Edits(Unit, Name);
  Edits.rename(NeedsScope ? Spelling : cxx::TokenRange{Name, Name + 1},
               NeedsScope ? (Old.scope() + "::" + New).str() : New.str());
  Edits.reviewIfQuoted(Name);
  if (Old.Kind == catalog::EntityKind::Method &&
      rewrite::convertsByTemplate(Unit))
    Edits.review("a conversion of the project may give a 'Dims' other numbers "
                 "than a 'DimsHW'");
  if (Old.Kind == catalog::EntityKind::Function)
    rewrite::requireFakeOf(Edits, Old.word(), New);
  else if (Old.scope().empty())
    Edits.retire({Old.Name, "", catalog::SymbolKind::Macro, {}});
  if (StringRef Major = Old.Library->MajorMacro; NeedsGuard)
    rewrite::guardStatement(Edits, ("defined(" + Major + ") && " + Major +
                                    " >= " + Twine(Lost.Since.Major))
                                       .str());
  Found.ByHand.clear();
  rewrite::settle(Edits.finish("use '" + New + "'"), Found);
}

/// Whether each declaration that the variable at \p Use may have is that of a
/// plain pointer, which `delete` takes.
static bool isPlainPointer(const cxx::SourceUnit &Unit, TokenIndex Use) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  if (std::optional<cxx::Declaration> Parts =
          cxx::visibleDeclaration(Tokens, Use))
    return Parts->IsPointer;
  auto Declared =
      Unit.ownNames(Unit.contexts().alone()).named(Tokens.text(Use));
  return !Declared.empty() &&
         llvm::all_of(Declared, [](const cxx::OwnDeclaration &Each) {
           return Each.Parts.IsPointer;
         });
}

void replaceDestroy(const cxx::SourceUnit &Unit, TokenIndex Name,
                    const catalog::Loss &Lost, Finding &Found) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  TokenIndex Pointer = Name - 2, Before = Tokens.previous(Pointer);
  bool IsStatement =
      (Tokens.is(Before, tok::semi, tok::l_brace, tok::r_brace, tok::r_paren) ||
       Tokens.text(Before) == "else") &&
      Tokens.is(Name - 1, tok::arrow) && Tokens.is(Name + 1, tok::l_paren) &&
      Tokens.is(Name + 2, tok::r_paren) && Tokens.is(Name + 3, tok::semi);
  // In `(void)p->destroy();` the bracket belongs to a cast.
  if (Tokens.is(Before, tok::r_paren))
    IsStatement &= llvm::is_contained(
        {"if", "for", "while"},
        Tokens.text(Tokens.previous(Tokens.partner(Before))));
  if (!IsStatement || !isPlainPointer(Unit, Pointer)) {
    Found.ByHand =
        "delete the object, or let a smart pointer's default deleter do so";
    return;
  }
  if (!isThereThroughout(Lost, "~", Unit.options())) {
    Found.ByHand = "older versions hide the destructor; use 'delete' under a "
                   "version guard";
    return;
  }
  rewrite::Patch Edits(Unit, Name);
  Edits.reviewIfQuoted(Name);
  Edits.replace(cxx::TokenRange{Pointer, Name + 3},
                "delete " + Tokens.text(Pointer));
  Found.ByHand.clear();
  rewrite::settle(Edits.finish("use 'delete'"), Found);
}

} // namespace cudamigrate::stack
