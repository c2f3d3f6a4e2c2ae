#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::cxx {

static bool isOpener(const TokenStream &Tokens, TokenIndex At) {
  return Tokens.is(At, tok::l_paren, tok::l_square, tok::l_brace);
}

static bool isCloser(const TokenStream &Tokens, TokenIndex At) {
  return Tokens.is(At, tok::r_paren, tok::r_square, tok::r_brace);
}

bool precedesExpression(StringRef Word) {
  static constexpr StringLiteral Keywords[] = {
      "return", "else",   "case",  "do",  "throw",    "new",      "delete",
      "goto",   "sizeof", "and",   "or",  "not",      "if",       "while",
      "for",    "switch", "catch", "try", "co_await", "co_yield", "co_return"};
  return llvm::is_contained(Keywords, Word);
}

bool isCompilerKeyword(StringRef Word) {
  return Word.starts_with("__") && Word.ends_with("__");
}

/// The token that closes the template list at \p Open, if it is one.
static TokenIndex templateCloseOf(const TokenStream &Tokens, TokenIndex Open) {
  int Depth = 0;
  for (TokenIndex At = Open; At != NoToken;) {
    if (Tokens.is(At, tok::less))
      ++Depth;
    else if (Tokens.is(At, tok::greater, tok::greatergreater))
      Depth -= Tokens.is(At, tok::greater) ? 1 : 2;
    else if (isOpener(Tokens, At))
      At = Tokens.partner(At);
    else if (isCloser(Tokens, At) || Tokens.is(At, tok::semi))
      return NoToken;
    if (Depth <= 0)
      return At;
    At = Tokens.next(At);
  }
  return NoToken;
}

TokenIndex templateOpenOf(const TokenStream &Tokens, TokenIndex Close) {
  if (!Tokens.is(Close, tok::greater, tok::greatergreater))
    return NoToken;
  int Depth = 0;
  for (TokenIndex At = Close; At != NoToken;) {
    if (Tokens.is(At, tok::greater, tok::greatergreater))
      Depth += Tokens.is(At, tok::greater) ? 1 : 2;
    else if (Tokens.is(At, tok::less) && --Depth == 0)
      return Tokens.isWord(Tokens.previous(At)) ? At : NoToken;
    else if (Tokens.is(At, tok::r_paren, tok::r_square))
      At = Tokens.partner(At);
    else if (isOpener(Tokens, At) || Tokens.is(At, tok::semi, tok::r_brace))
      return NoToken;
    At = Tokens.previous(At);
  }
  return NoToken;
}

/// Where a '<' among arguments ends, if it starts a template list and is not a
/// comparison. An operand directly after the '>' means two comparisons.
static TokenIndex nestedTemplateClose(const TokenStream &Tokens,
                                      TokenIndex Less, bool InTemplate) {
  if (!Tokens.is(Less, tok::less) || !Tokens.isWord(Tokens.previous(Less)))
    return NoToken;
  TokenIndex Close = templateCloseOf(Tokens, Less);
  bool OperandFollows =
      Tokens.is(Tokens.next(Close), tok::raw_identifier, tok::numeric_constant);
  return OperandFollows && !InTemplate ? NoToken : Close;
}

std::optional<ArgumentList> listAt(const TokenStream &Tokens, TokenIndex Open) {
  bool IsTemplate = Tokens.is(Open, tok::less);
  if (!IsTemplate && !isOpener(Tokens, Open))
    return std::nullopt;
  ArgumentList List;
  List.Open = Open;
  List.Close =
      IsTemplate ? templateCloseOf(Tokens, Open) : Tokens.partner(Open);
  if (List.Close == NoToken)
    return std::nullopt;

  TokenIndex Begin = Open + 1, End = List.Close;
  for (TokenIndex At = Begin; At < List.Close; ++At) {
    if (Tokens[At].InDirective != Tokens[Open].InDirective) {
      List.IsOpenEnded = true;
    } else if (Tokens.is(At, tok::comma)) {
      List.Arguments.push_back({Begin, At});
      Begin = At + 1;
    } else if (isOpener(Tokens, At) && Tokens.partner(At) != NoToken) {
      At = std::max(At, Tokens.partner(At));
    } else if (TokenIndex Close = nestedTemplateClose(Tokens, At, IsTemplate);
               Close != NoToken) {
      // In `a<b<c>>` the last argument keeps the '>>' that it shares.
      if (Close == List.Close)
        End = Close + 1;
      At = Close;
    } else if (Tokens.is(At, tok::ellipsis) ||
               Tokens.text(At) == "__VA_ARGS__") {
      List.IsOpenEnded = true;
    }
  }
  if (Begin < End || !List.Arguments.empty())
    List.Arguments.push_back({Begin, End});
  return List;
}

std::optional<ArgumentList> templateArgumentsOf(const TokenStream &Tokens,
                                                TokenIndex Name) {
  TokenIndex Open = Tokens.next(Name);
  return Tokens.is(Open, tok::less) ? listAt(Tokens, Open) : std::nullopt;
}

std::optional<ArgumentList> callOf(const TokenStream &Tokens, TokenIndex Name) {
  TokenIndex Open = Tokens.next(Name);
  if (Tokens.is(Open, tok::less))
    Open = Tokens.next(templateCloseOf(Tokens, Open));
  return Tokens.is(Open, tok::l_paren) ? listAt(Tokens, Open) : std::nullopt;
}

/// The token before \p Name, past the disambiguating `template`.
static TokenIndex beforeName(const TokenStream &Tokens, TokenIndex Name) {
  TokenIndex Before = Tokens.previous(Name);
  return Tokens.text(Before) == "template" ? Tokens.previous(Before) : Before;
}

bool isMemberAccess(const TokenStream &Tokens, TokenIndex Name) {
  return Tokens.is(beforeName(Tokens, Name), tok::period, tok::arrow);
}

/// The name that ends at \p Last, which is the name or its template arguments.
static TokenIndex nameEndingAt(const TokenStream &Tokens, TokenIndex Last) {
  static constexpr StringLiteral NeverQualifiers[] = {
      "using",  "typename", "typedef", "const",     "static",    "inline",
      "public", "private",  "struct",  "namespace", "protected", "constexpr"};
  if (TokenIndex Open = templateOpenOf(Tokens, Last); Open != NoToken)
    Last = Tokens.previous(Open);
  StringRef Word = Tokens.text(Last);
  return Tokens.isWord(Last) && !precedesExpression(Word) &&
                 Word != "template" &&
                 !llvm::is_contained(NeverQualifiers, Word)
             ? Last
             : NoToken;
}

TokenRange qualifiedName(const TokenStream &Tokens, TokenIndex Name) {
  TokenIndex Begin = Name;
  while (Tokens.is(beforeName(Tokens, Begin), tok::coloncolon)) {
    Begin = beforeName(Tokens, Begin);
    TokenIndex Qualifier = nameEndingAt(Tokens, Tokens.previous(Begin));
    if (Qualifier == NoToken)
      break;
    Begin = Qualifier;
  }
  return {Begin, Name + 1};
}

/// Whether the parentheses at \p Open follow no callee, and can only hold a
/// type.
static bool isCast(const TokenStream &Tokens, TokenIndex Open) {
  TokenIndex Last = Tokens.partner(Open) - 1;
  return Tokens.is(Open, tok::l_paren) &&
         nameEndingAt(Tokens, Tokens.previous(Open)) == NoToken &&
         (Tokens.is(Last, tok::star, tok::amp) ||
          llvm::is_contained({"void", "bool", "char", "short", "int", "long",
                              "unsigned", "size_t", "float", "double"},
                             Tokens.text(Last)));
}

TokenRange postfixExpression(const TokenStream &Tokens, TokenIndex Last) {
  if (Last >= Tokens.size())
    return {};
  TokenRange Range{Last + 1, Last + 1};
  // The object of `p++->member`.
  bool IsStepped = Tokens.is(Last, tok::plusplus, tok::minusminus) &&
                   Tokens.is(Last + 1, tok::arrow);
  for (TokenIndex At = Last - IsStepped; At != NoToken;) {
    if (Tokens.is(At, tok::r_paren, tok::r_square)) {
      TokenIndex Open = Tokens.partner(At);
      // The condition in `if (a) (b).c` is not a callee.
      if (Open == NoToken ||
          (!Range.empty() &&
           precedesExpression(Tokens.text(Tokens.previous(Open))) &&
           Tokens.text(Tokens.previous(Open)) != "return" &&
           Tokens.is(Range.Begin, tok::l_paren)) ||
          (!Range.empty() && Tokens.is(Range.Begin, tok::l_paren) &&
           isCast(Tokens, Open)))
        break;
      Range.Begin = Open;
      At = Tokens.previous(Open);
      continue;
    }
    TokenIndex Name = nameEndingAt(Tokens, At);
    if (Name == NoToken)
      break;
    Range.Begin = qualifiedName(Tokens, Name).Begin;
    if (!isMemberAccess(Tokens, Range.Begin))
      break;
    At = Tokens.previous(beforeName(Tokens, Range.Begin));
    if (Tokens.is(At, tok::plusplus, tok::minusminus))
      At = Tokens.previous(At);
  }
  return Range;
}

TokenIndex statementBegin(const TokenStream &Tokens, TokenIndex At) {
  if (isCloser(Tokens, At) && Tokens.partner(At) != NoToken)
    At = Tokens.partner(At);
  while (true) {
    TokenIndex Before = Tokens.previous(At);
    if (Before == NoToken || Tokens.is(Before, tok::semi) ||
        isOpener(Tokens, Before))
      break;
    // Braces that an operator or a body follows are an initializer.
    if (Tokens.is(Before, tok::r_brace) &&
        !Tokens.is(At, tok::comma, tok::l_brace, tok::period, tok::semi))
      break;
    if (isCloser(Tokens, Before))
      Before = Tokens.partner(Before);
    if (Before == NoToken)
      break;
    At = Before;
  }
  return At;
}

/// The token after \p At and the brackets or template list that it opens.
static TokenIndex stepOver(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Close = isOpener(Tokens, At) ? Tokens.partner(At)
                     : Tokens.is(At, tok::less) &&
                             Tokens.text(Tokens.previous(At)) != "operator"
                         ? templateCloseOf(Tokens, At)
                         : NoToken;
  return Tokens.next(Close == NoToken ? At : std::max(At, Close));
}

/// Whether the parentheses after \p Word qualify a declaration.
static bool takesAttributeArguments(StringRef Word) {
  static constexpr StringLiteral Words[] = {
      "noexcept", "throw", "alignas", "decltype", "requires", "__declspec"};
  return llvm::is_contained(Words, Word) || isCompilerKeyword(Word);
}

bool isNamespaceBody(const TokenStream &Tokens, TokenIndex Open) {
  if (!Tokens.is(Open, tok::l_brace))
    return false;
  TokenIndex At = Tokens.previous(Open);
  if (Tokens.isString(At))
    return true;
  for (; Tokens.is(At, tok::raw_identifier, tok::coloncolon);
       At = Tokens.previous(At))
    if (Tokens.text(At) == "namespace")
      return true;
  return false;
}

TokenIndex classWithBody(const TokenStream &Tokens, TokenIndex Open) {
  if (!Tokens.is(Open, tok::l_brace))
    return NoToken;
  TokenIndex Name = NoToken;
  for (TokenIndex At = statementBegin(Tokens, Open); At < Open;
       At = stepOver(Tokens, At)) {
    StringRef Word = Tokens.text(At);
    if (Word == "enum")
      return NoToken;
    if (Word == "struct" || Word == "class" || Word == "union")
      Name = At;
    else if (Name == NoToken)
      continue;
    else if (Tokens.is(At, tok::colon))
      break;
    else if (Tokens.is(At, tok::equal, tok::star, tok::amp))
      return NoToken;
    else if (Tokens.isWord(At) && Word != "final" &&
             !takesAttributeArguments(Word))
      Name = At;
    else if (Tokens.is(At, tok::l_paren) && Tokens.previous(At) == Name &&
             stepOver(Tokens, At) == Open)
      return NoToken;
  }
  return Name;
}

static std::optional<FunctionDefinition>
lambdaWithBody(const TokenStream &Tokens, TokenIndex Open) {
  FunctionDefinition Lambda;
  Lambda.Body = Open;
  Lambda.IsLambda = true;
  TokenIndex At = Tokens.previous(Open);
  for (; !Tokens.is(At, tok::r_square); At = Tokens.previous(At)) {
    if (Tokens.is(At, tok::r_paren))
      Lambda.Parameters = At = Tokens.partner(At);
    else if (Tokens.is(At, tok::greater, tok::greatergreater))
      At = templateOpenOf(Tokens, At);
    else if (!Tokens.is(At, tok::raw_identifier, tok::arrow, tok::coloncolon,
                        tok::star, tok::amp) ||
             precedesExpression(Tokens.text(At)))
      return std::nullopt;
  }
  Lambda.Name = Tokens.partner(At);
  TokenIndex Before = Tokens.previous(Lambda.Name);
  bool IsSubscript =
      Tokens.is(Before, tok::r_paren, tok::r_square) ||
      (Tokens.isWord(Before) && !precedesExpression(Tokens.text(Before)));
  if (Lambda.Name == NoToken || IsSubscript ||
      Tokens.is(Tokens.next(Lambda.Name), tok::l_square))
    return std::nullopt;
  Lambda.Head = {Lambda.Name, Open};
  return Lambda;
}

std::optional<FunctionDefinition> functionWithBody(const TokenStream &Tokens,
                                                   TokenIndex Open) {
  if (!Tokens.is(Open, tok::l_brace))
    return std::nullopt;
  if (auto Lambda = lambdaWithBody(Tokens, Open))
    return Lambda;
  TokenIndex Outer = Tokens.parent(Open);
  if ((Outer != NoToken && !isNamespaceBody(Tokens, Outer) &&
       classWithBody(Tokens, Outer) == NoToken) ||
      isNamespaceBody(Tokens, Open) || classWithBody(Tokens, Open) != NoToken)
    return std::nullopt;

  FunctionDefinition Function;
  Function.Body = Open;
  Function.Head = {statementBegin(Tokens, Open), Open};
  for (TokenIndex At = Function.Head.Begin; At < Open;
       At = stepOver(Tokens, At)) {
    TokenIndex Before = Tokens.previous(At);
    if (Tokens.text(At) == "operator") {
      Function.Name = At;
      do
        At = Tokens.next(At);
      while (At < Open && !Tokens.is(Tokens.next(At), tok::l_paren));
      Function.Parameters = Tokens.next(At);
      break;
    }
    if (Tokens.is(At, tok::equal) || precedesExpression(Tokens.text(At))) {
      if (Function.Name == NoToken || Tokens.is(At, tok::equal))
        return std::nullopt;
    } else if (Tokens.is(At, tok::colon, tok::arrow) &&
               Function.Name != NoToken && !Tokens.isWord(Before)) {
      break;
    } else if (Tokens.is(At, tok::l_paren)) {
      TokenIndex Name = nameEndingAt(Tokens, Before);
      if (Name != NoToken && !takesAttributeArguments(Tokens.text(Name))) {
        Function.Name = Name;
        Function.Parameters = At;
      }
    }
  }
  if (Function.Name == NoToken)
    return std::nullopt;
  return Function;
}

std::optional<FunctionDefinition> enclosingFunction(const TokenStream &Tokens,
                                                    TokenIndex At) {
  for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
       Open = Tokens.parent(Open))
    if (auto Function = functionWithBody(Tokens, Open))
      return Function;
  return std::nullopt;
}

} // namespace cudamigrate::cxx
