#include "checks/rewrite/Statements.h"
#include "checks/rewrite/Lines.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

bool isBlock(const TokenStream &Tokens, TokenIndex Open) {
  while (Tokens.is(Open, tok::l_brace)) {
    TokenIndex Before = Tokens.previous(Open);
    StringRef Word = Tokens.text(Before);
    if (!Tokens.is(Before, tok::l_brace))
      return Tokens.is(Before, tok::r_paren, tok::semi, tok::r_brace,
                       tok::colon) ||
             Word == "else" || Word == "do" || Word == "try" ||
             cxx::functionWithBody(Tokens, Open);
    Open = Before;
  }
  return false;
}

/// The ')' of the condition, if \p At is the keyword of a control statement.
static TokenIndex conditionEnd(const TokenStream &Tokens, TokenIndex At) {
  StringRef Word = Tokens.text(At);
  if (Word != "if" && Word != "for" && Word != "while" && Word != "switch")
    return NoToken;
  At = Tokens.next(At);
  if (Tokens.text(At) == "constexpr")
    At = Tokens.next(At);
  return Tokens.is(At, tok::l_paren) ? Tokens.partner(At) : NoToken;
}

static TokenIndex findAtSameLevel(const TokenStream &Tokens, TokenIndex At,
                                  tok::TokenKind Kind) {
  for (; At != NoToken && !Tokens.is(At, Kind); At = Tokens.next(At)) {
    if (Tokens.is(At, tok::r_paren, tok::r_square, tok::r_brace))
      return NoToken;
    if (Tokens.is(At, tok::l_paren, tok::l_square, tok::l_brace))
      At = Tokens.partner(At);
  }
  return At;
}

/// The end of a statement that is not an if, a loop or a switch.
static TokenIndex simpleStatementEnd(const TokenStream &Tokens,
                                     TokenIndex Begin, bool IsBody) {
  if (Tokens.is(Begin, tok::l_brace))
    return Tokens.partner(Begin);
  StringRef Word = Tokens.text(Begin);
  TokenIndex Second = Tokens.next(Begin);
  if (Word == "try" || (Word == "do" && !Tokens.is(Second, tok::l_brace)))
    return NoToken;
  // A macro may be a statement, or the head of one, without any semicolon.
  if (Tokens.isWord(Begin) && !cxx::precedesExpression(Word)) {
    bool HasArguments = Tokens.is(Second, tok::l_paren);
    TokenIndex After =
        HasArguments ? Tokens.next(Tokens.partner(Second)) : Second;
    if ((HasArguments || IsBody) &&
        Tokens.is(After, tok::raw_identifier, tok::l_brace))
      return NoToken;
    if (HasArguments &&
        Tokens.is(After, tok::star, tok::plusplus, tok::minusminus,
                  tok::coloncolon) &&
        startsLine(Tokens, After))
      return NoToken;
  }
  return findAtSameLevel(Tokens, Begin, tok::semi);
}

TokenIndex statementEnd(const TokenStream &Tokens, TokenIndex Begin) {
  unsigned OpenIfs = 0;
  for (TokenIndex At = Begin;;) {
    for (TokenIndex Close = conditionEnd(Tokens, At); Close != NoToken;
         Close = conditionEnd(Tokens, At)) {
      OpenIfs += Tokens.text(At) == "if";
      At = Tokens.next(Close);
    }
    TokenIndex End = simpleStatementEnd(Tokens, At, At != Begin);
    if (OpenIfs == 0 || Tokens.text(Tokens.next(End)) != "else")
      return End;
    --OpenIfs;
    At = Tokens.next(Tokens.next(End));
  }
}

/// \p At, or the outermost bracket around it within its block.
static TokenIndex outermostInBlock(const TokenStream &Tokens, TokenIndex At) {
  while (Tokens.parent(At) != NoToken && !isBlock(Tokens, Tokens.parent(At)))
    At = Tokens.parent(At);
  return At;
}

std::optional<Statement> statementAround(const TokenStream &Tokens,
                                         TokenIndex At) {
  if (!cxx::enclosingFunction(Tokens, At))
    return std::nullopt;
  Statement Found;
  TokenIndex Begin = cxx::statementBegin(Tokens, outermostInBlock(Tokens, At));
  for (; Begin <= At; Begin = Tokens.next(Begin)) {
    StringRef Word = Tokens.text(Begin);
    if (TokenIndex Close = conditionEnd(Tokens, Begin); Close != NoToken) {
      if (At < Close)
        return Statement{{Begin, Close + 1}, true, Found.IsBareBody};
      Begin = Close;
      Found.IsBareBody = true;
    } else if (Word == "else" || Word == "do") {
      Found.IsBareBody = true;
    } else if (Word == "case" || Tokens.is(Tokens.next(Begin), tok::colon)) {
      Begin = findAtSameLevel(Tokens, Begin, tok::colon);
    } else {
      break;
    }
  }
  TokenIndex End = Begin <= At ? statementEnd(Tokens, Begin) : NoToken;
  if (End == NoToken || End < At)
    return std::nullopt;
  Found.Tokens = {Begin, End + 1};
  return Found;
}

TokenRange outermostCall(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Open = outermostInBlock(Tokens, At);
  Open += Open == At;
  if (!cxx::enclosingFunction(Tokens, At) || !Tokens.is(Open, tok::l_paren) ||
      !Tokens.isWord(Open - 1) || Tokens.partner(Open) == NoToken ||
      conditionEnd(Tokens, Open - 1) != NoToken)
    return {};
  TokenIndex End = Tokens.partner(Open) + 1;
  return {Open - 1, End + Tokens.is(End, tok::semi)};
}

bool allowsStatementBefore(const TokenStream &Tokens, const Statement &Next) {
  // A #pragma applies to the next statement, which would then be the new one.
  const cxx::Directive *Above = Tokens.directiveAround(Next.Tokens.Begin - 1);
  return !Next.IsBareBody && !holdsDirective(Tokens, Next.Tokens) &&
         !(Above && Above->Kind == cxx::DirectiveKind::Other);
}

bool spellsEffect(const TokenStream &Tokens, TokenRange Expression) {
  for (TokenIndex At = Expression.Begin; At < Expression.End; ++At) {
    bool IsCall = Tokens.is(At, tok::l_paren) && At > Expression.Begin &&
                  Tokens.is(At - 1, tok::raw_identifier, tok::r_paren,
                            tok::r_square, tok::r_brace, tok::greater) &&
                  Tokens.text(At - 1) != "sizeof";
    bool Assigns = Tokens.text(At).ends_with("=") &&
                   !Tokens.is(At, tok::equalequal, tok::exclaimequal,
                              tok::lessequal, tok::greaterequal);
    if (IsCall || Assigns || Tokens.is(At, tok::plusplus, tok::minusminus) ||
        Tokens.text(At) == "new")
      return true;
  }
  return false;
}

bool mayStartWithCast(const TokenStream &Tokens, TokenRange Access) {
  return Tokens.is(Access.Begin, tok::l_paren) &&
         !Tokens.is(Access.Begin + 1, tok::star) &&
         Tokens.is(Tokens.next(Tokens.partner(Access.Begin)), tok::l_paren);
}

} // namespace cudamigrate::rewrite
