#include "checks/cxx/pp/Condition.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::cxx {
namespace {

struct Number {
  std::uint64_t Bits = 0;
  bool IsUnsigned = false;
};
/// Nothing stands for a value that is not known.
using Value = std::optional<Number>;

Value valueOf(Truth Of) {
  return Of == Truth::Unknown ? Value() : Number{Of == Truth::True};
}
Truth truthOf(Value Of) {
  return Of ? cxx::truthOf(Of->Bits != 0) : Truth::Unknown;
}

Value parseNumber(StringRef Text) {
  std::string Digits = Text.rtrim("uUlL").str();
  llvm::erase(Digits, '\'');
  Number Parsed;
  if (StringRef(Digits).getAsInteger(0, Parsed.Bits))
    return std::nullopt;
  Parsed.IsUnsigned = Text.contains_insensitive('u') || Parsed.Bits >> 63;
  return Parsed;
}

Value divide(tok::TokenKind Operator, Number Left, Number Right) {
  bool IsQuotient = Operator == tok::slash;
  if (Right.Bits == 0)
    return std::nullopt;
  if (Left.IsUnsigned || Right.IsUnsigned)
    return Number{IsQuotient ? Left.Bits / Right.Bits : Left.Bits % Right.Bits,
                  true};
  std::int64_t A = Left.Bits, B = Right.Bits;
  if (B == -1) // The one signed division that can overflow.
    return Number{IsQuotient ? -Left.Bits : 0};
  return Number{std::uint64_t(IsQuotient ? A / B : A % B)};
}

Value arithmetic(tok::TokenKind Operator, Number Left, Number Right) {
  bool IsUnsigned = Left.IsUnsigned || Right.IsUnsigned;
  std::uint64_t A = Left.Bits, B = Right.Bits;
  std::strong_ordering Order =
      IsUnsigned ? A <=> B : std::int64_t(A) <=> std::int64_t(B);
  switch (Operator) {
  case tok::plus:
    return Number{A + B, IsUnsigned};
  case tok::minus:
    return Number{A - B, IsUnsigned};
  case tok::star:
    return Number{A * B, IsUnsigned};
  case tok::slash:
  case tok::percent:
    return divide(Operator, Left, Right);
  case tok::amp:
    return Number{A & B, IsUnsigned};
  case tok::pipe:
    return Number{A | B, IsUnsigned};
  case tok::caret:
    return Number{A ^ B, IsUnsigned};
  case tok::lessless:
    return B < 64 ? Number{A << B, Left.IsUnsigned} : Value();
  case tok::greatergreater:
    if (B >= 64)
      return std::nullopt;
    return Number{Left.IsUnsigned ? A >> B : std::int64_t(A) >> B,
                  Left.IsUnsigned};
  case tok::less:
    return Number{std::is_lt(Order)};
  case tok::lessequal:
    return Number{std::is_lteq(Order)};
  case tok::greater:
    return Number{std::is_gt(Order)};
  case tok::greaterequal:
    return Number{std::is_gteq(Order)};
  case tok::equalequal:
    return Number{A == B};
  case tok::exclaimequal:
    return Number{A != B};
  default:
    return std::nullopt;
  }
}

Value apply(tok::TokenKind Operator, Value Left, Value Right) {
  if (Operator == tok::ampamp || Operator == tok::pipepipe) {
    Truth Decisive = cxx::truthOf(Operator == tok::pipepipe);
    if (truthOf(Left) == Decisive || truthOf(Right) == Decisive)
      return valueOf(Decisive);
    return Left && Right ? valueOf(!Decisive) : Value();
  }
  return Left && Right ? arithmetic(Operator, *Left, *Right) : Value();
}

class Parser {
public:
  Parser(ArrayRef<ExpandedToken> Rest, ConditionScope &Scope)
      : Rest(Rest), Scope(Scope) {}

  Truth parse() {
    Value Result = expression(clang::prec::Conditional);
    return Failed || !Rest.empty() ? Truth::Unknown : truthOf(Result);
  }

private:
  tok::TokenKind peek() const {
    if (Rest.empty())
      return tok::eof;
    if (Rest.front().Kind != tok::raw_identifier)
      return Rest.front().Kind;
    StringRef Text = Rest.front().Text;
    return Text == "and"   ? tok::ampamp
           : Text == "or"  ? tok::pipepipe
           : Text == "not" ? tok::exclaim
                           : Rest.front().Kind;
  }

  StringRef take() {
    Failed |= Rest.empty();
    StringRef Text = Rest.empty() ? "" : Rest.front().Text;
    Rest = Rest.drop_front(!Rest.empty());
    return Text;
  }

  bool accept(tok::TokenKind Kind) {
    if (peek() != Kind)
      return false;
    take();
    return true;
  }

  void expect(tok::TokenKind Kind) { Failed |= !accept(Kind); }

  /// The text up to the ')' that closes a '(' already taken.
  llvm::SmallString<64> takeOperand() {
    llvm::SmallString<64> Text;
    for (int Open = 1; !Failed;) {
      Open += (peek() == tok::l_paren) - (peek() == tok::r_paren);
      StringRef Next = take();
      if (Open == 0)
        break;
      Text += Next;
    }
    return Text;
  }

  Value expression(int Lowest) {
    Value Left = operand();
    while (!Failed) {
      tok::TokenKind Operator = peek();
      int Level = clang::getBinOpPrecedence(Operator, true, true);
      if (Level < Lowest)
        break;
      take();
      Left = Operator == tok::question
                 ? choice(Left)
                 : apply(Operator, Left, expression(Level + 1));
    }
    return Left;
  }

  Value choice(Value Test) {
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    Value Then = expression(clang::prec::Conditional);
    expect(tok::colon);
    Value Else = expression(clang::prec::Conditional);
    if (Then && Else) {
      Then->IsUnsigned = Else->IsUnsigned =
          Then->IsUnsigned || Else->IsUnsigned;
      if (Then->Bits == Else->Bits)
        return Then;
    }
    if (!Test)
      return std::nullopt;
    return Test->Bits ? Then : Else;
  }

  Value operand() {
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > limits::MacroNesting.Most) {
      Scope.stoppedAt(limits::MacroNesting);
      Failed = true;
    }
    if (Failed)
      return std::nullopt;
    tok::TokenKind Kind = peek();
    StringRef Text = take();
    switch (Kind) {
    case tok::numeric_constant:
      return parseNumber(Text);
    case tok::raw_identifier:
      return word(Text);
    case tok::exclaim:
      return valueOf(!truthOf(operand()));
    case tok::plus:
    case tok::minus:
      return apply(Kind, Number{0}, operand());
    case tok::tilde:
      return apply(tok::caret, Number{~0ULL}, operand());
    case tok::l_paren: {
      Value Inner = expression(clang::prec::Conditional);
      expect(tok::r_paren);
      return Inner;
    }
    default:
      Failed |= Kind != tok::char_constant;
      return std::nullopt;
    }
  }

  Value word(StringRef Name) {
    if (Name == "true" || Name == "false")
      return Number{Name == "true"};
    if (!accept(tok::l_paren)) {
      if (Name == "defined")
        return valueOf(Scope.isDefined(take()));
      std::optional<std::int64_t> Known = Scope.value(Name);
      return Known ? Number{std::uint64_t(*Known)} : Value();
    }
    llvm::SmallString<64> Text = takeOperand();
    StringRef Operand = Text;
    if (Name == "defined")
      return valueOf(Scope.isDefined(Operand));
    if (Name == "__has_include" && Operand.size() > 2 &&
        StringRef("<\"").contains(Operand.front()))
      return valueOf(Scope.hasInclude(Operand.drop_front().drop_back(),
                                      Operand.front() == '<'));
    Scope.value(Name); // Lets the scope know what went unanswered.
    return std::nullopt;
  }

  ArrayRef<ExpandedToken> Rest;
  ConditionScope &Scope;
  unsigned Depth = 0;
  bool Failed = false;
};

} // namespace

Truth evaluateCondition(const TokenStream &Tokens, TokenRange Condition,
                        ConditionScope &Scope) {
  auto Find = [&](StringRef Name) { return Scope.definition(Name); };
  MacroExpander Expander(Find);
  std::optional<ExpandedTokens> Expanded = Expander.expand(Tokens, Condition);
  if (Expanded)
    return Parser(*Expanded, Scope).parse();
  Scope.stoppedAt(Expander.limitReached());
  return Truth::Unknown;
}

} // namespace cudamigrate::cxx
