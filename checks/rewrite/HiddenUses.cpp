#include "checks/rewrite/HiddenUses.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/cxx/sema/Syntax.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Whether a macro of \p Going names a local or a parameter that no other code
/// of the function does.
static bool macroHoldsLastRead(const SourceUnit &Unit, TokenRange Going,
                               function_ref<bool(TokenIndex)> GoesToo) {
  const TokenStream &Tokens = Unit.tokens();
  auto Function = cxx::enclosingFunction(Tokens, Going.Begin);
  if (!Function || Tokens.partner(Function->Body) == NoToken)
    return false;
  TokenIndex End = Tokens.partner(Function->Body);
  auto Names = [&](TokenRange Code, StringRef Name) {
    return usesMacroThat(Unit, Code, [&](cxx::MacroDefinition Macro) {
      return namesFreely(Macro, Name);
    });
  };
  for (TokenIndex At = std::min(Function->Parameters, Function->Body);
       At < Going.Begin; ++At) {
    StringRef Name = Tokens.text(At);
    if (!Tokens.isWord(At) || !cxx::declarationAt(Tokens, At) ||
        !Names(Going, Name))
      continue;
    bool IsRead = false;
    for (TokenIndex Other = At + 1; !IsRead && Other < End; ++Other)
      IsRead =
          Tokens.isWord(Other) && !Going.contains(Other) && !GoesToo(Other) &&
          !cxx::isMemberAccess(Tokens, Other) &&
          ((Tokens.text(Other) == Name && !Tokens.is(Other + 1, tok::equal)) ||
           Names({Other, Other + 1}, Name));
    if (!IsRead)
      return true;
  }
  return false;
}

static bool isPrivateData(const cxx::OwnDeclaration &Own) {
  const TokenStream &Tokens = *Own.Tokens;
  if (Own.Scope != cxx::OwnDeclaration::Level::Member ||
      Own.Kind != cxx::OwnDeclaration::Role::Value ||
      Tokens.is(Own.Parts.Name + 1, tok::l_paren))
    return false;
  TokenIndex Body = Tokens.parent(Own.Parts.Name);
  if (!Tokens.is(Body, tok::l_brace))
    return false;
  for (TokenIndex At = Own.Parts.Name; At > Body; --At)
    if (Tokens.parent(At) == Body &&
        llvm::is_contained({"public", "protected", "private"}, Tokens.text(At)))
      return Tokens.text(At) == "private";
  return Tokens.hasWord({cxx::statementBegin(Tokens, Body - 1), Body}, "class");
}

bool hidesLastRead(const SourceUnit &Unit, TokenRange Going,
                   function_ref<bool(TokenIndex)> GoesToo) {
  // A constructor's `name(value)` is no read.
  auto Reads = [&](const TokenStream &Tokens, TokenIndex At) {
    return !isIntroduced(Tokens, At) &&
           !Tokens.is(At + 1, tok::l_paren, tok::l_brace) &&
           !(&Tokens.file() == &Unit.file() &&
             (Going.contains(At) || GoesToo(At)));
  };
  for (TokenIndex At = Going.Begin; At < Going.End; ++At)
    if (StringRef Name = Unit.tokens().text(At);
        Unit.tokens().isWord(At) &&
        llvm::any_of(declarationsOf(Unit, Name), isPrivateData) &&
        !anyOccurrence(Unit.index(), Name, Reads))
      return true;
  return macroHoldsLastRead(Unit, Going, GoesToo);
}

} // namespace cudamigrate::rewrite
