#ifndef CUDA_MIGRATE_REWRITE_STATEMENTS_H
#define CUDA_MIGRATE_REWRITE_STATEMENTS_H

#include "checks/rewrite/Patch.h"

/// The statement around a fix's site.
namespace cudamigrate::rewrite {

/// Whether \p Open is a '{' that holds statements and not an initializer.
bool isBlock(const TokenStream &Tokens, TokenIndex Open);
/// The last token of the statement that starts at \p Begin. NoToken if that is
/// not certain, as after a macro that needs no semicolon.
TokenIndex statementEnd(const TokenStream &Tokens, TokenIndex Begin);

struct Statement {
  /// For a condition, only the keyword and the parentheses.
  TokenRange Tokens;
  bool IsCondition = false; ///< Of an if, for, while or switch.
  /// It is the whole body of an if, else or loop, without braces.
  bool IsBareBody = false;
};

/// The innermost statement of a function that holds \p At.
std::optional<Statement> statementAround(const TokenStream &Tokens,
                                         TokenIndex At);

/// `NAME(...)` in a block of a function, with its semicolon if it has one, that
/// holds \p At and is in no other brackets. Empty if there is none.
TokenRange outermostCall(const TokenStream &Tokens, TokenIndex At);

/// Whether a new statement may go before \p Next and leave it as it was.
bool allowsStatementBefore(const TokenStream &Tokens, const Statement &Next);

/// Whether the tokens hold a call, an assignment or an increment.
bool spellsEffect(const TokenStream &Tokens, TokenRange Expression);

/// Whether the postfix expression \p Access starts as `(Name)(...)`, of which
/// the first part may as well be a cast.
bool mayStartWithCast(const TokenStream &Tokens, TokenRange Access);

} // namespace cudamigrate::rewrite

#endif
