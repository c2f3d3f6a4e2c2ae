#include "checks/cxx/sema/StatementMacros.h"
#include "checks/cxx/sema/MacroSearch.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::cxx {

/// Whether \p Body is empty, or ends in a statement, its head or a pragma.
static bool leadsToStatement(const TokenStream &Tokens, TokenRange Body) {
  if (Body.empty())
    return true;
  TokenIndex Last = Body.last();
  if (Tokens.is(Last, tok::r_paren))
    return llvm::is_contained(
        {"if", "for", "while", "constexpr", "_Pragma", "__pragma"},
        Tokens.text(Tokens.previous(Tokens.partner(Last))));
  return llvm::is_contained({"else", "do", "return", ";", "{"},
                            Tokens.text(Last));
}

bool followsStatementMacro(SourceIndex &Index, const TokenStream &Tokens,
                           TokenIndex At) {
  TokenIndex Before = Tokens.previous(At);
  if (!Tokens.isWord(Before) || !Tokens.is(Tokens.next(At), tok::l_paren) ||
      !enclosingFunction(Tokens, At))
    return false;
  // After a type, an empty macro is a calling convention.
  TokenIndex Earlier = Tokens.previous(Before);
  if (Tokens.is(Earlier, tok::star, tok::amp, tok::greater) ||
      (Tokens.isWord(Earlier) && !precedesExpression(Tokens.text(Earlier))))
    return false;
  auto All = allDefinitionsOf(Index, Index.save(Tokens.text(Before)));
  return !All.empty() && llvm::all_of(All, [](MacroDefinition Each) {
    return leadsToStatement(*Each.Tokens, Each.body());
  });
}

} // namespace cudamigrate::cxx
