#include "checks/build/dialects/script/ScriptExpressions.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/Receiver.h"
#include "checks/build/dialects/script/ScriptLibrary.h"
#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::build {

/// Whether \p Script sets an attribute that a library's objects have too.
static bool isOwnAttribute(const Node &Object, StringRef Name, StringRef Script,
                           StringRef Receiver) {
  if (!isLibraryAttribute(Name))
    return false;
  std::string Path = dottedName(Object);
  StringRef Rest = Path, Root = Rest.split('.').first;
  Rest = Rest.drop_front(Root.size());
  if (Root == Self && !Receiver.empty())
    Root = Receiver;
  else if (Root == OtherSelf)
    Root = Self;
  return !Path.empty() &&
         hasName(Script, (Root + Rest + "." + Name).str(), startsAssignment);
}

ScriptExpressions::ScriptExpressions(Value Source, ScriptSyntax Lang)
    : TextCursor(std::move(Source)), Lang(Lang), Tokens(tokenize(Text, Lang)),
      Calls(Text, Tokens, Lang) {}

const ScriptToken &ScriptExpressions::token(size_t Ahead) const {
  return atEnd() || Next + Ahead >= Tokens.size() ? Tokens.back()
                                                  : Tokens[Next + Ahead];
}

StringRef ScriptExpressions::word(size_t Ahead) const {
  const ScriptToken &Token = token(Ahead);
  return Token.Is == ScriptToken::Name || Token.Is == ScriptToken::Sign
             ? Text.slice(Token.Begin, Token.Finish)
             : "";
}

bool ScriptExpressions::accept(StringRef Word) {
  if (word() != Word)
    return false;
  ++Next;
  return true;
}

void ScriptExpressions::skipToken() {
  int Open = 0;
  do {
    Open += isOneOf(word(), {"(", "[", "{"}) - isOneOf(word(), {")", "]", "}"});
    ++Next;
  } while (Open > 0 && !isDone());
}

void ScriptExpressions::skipLine() {
  while (!endsLine())
    ++Next;
  ++Next;
}

Span ScriptExpressions::spanFrom(size_t First) const {
  size_t Begin = Tokens[std::min(First, Tokens.size() - 1)].OuterBegin;
  return {Begin, Next > First
                     ? Tokens[std::min(Next, Tokens.size()) - 1].OuterFinish
                     : Begin};
}

LayoutRecorder::Item ScriptExpressions::itemFrom(size_t First) const {
  Span Whole = spanFrom(First);
  if (Next != First + 1 || First >= Tokens.size())
    return {Whole, Whole};
  return {Whole, {Tokens[First].Begin, Tokens[First].Finish}};
}

Node ScriptExpressions::condition() {
  size_t First = Next;
  Node Holds = expression();
  return located(std::move(Holds), spanFrom(First));
}

Node ScriptExpressions::recordedStatement() {
  size_t First = Next;
  StringRef Name = token().Is == ScriptToken::Name ? word() : "";
  bool Sets = word(1) == "=" || word(1) == ":";
  bool CallsAppend = word(1) == "." && word(3) == "(" &&
                     isOneOf(word(2), {"append", "extend"});
  bool Appends = CallsAppend || word(1) == "+=";
  size_t Added = token(CallsAppend ? 3 : 2).OuterBegin;
  Node Code = simpleStatement();
  Span Whole = spanFrom(First);
  Layout::Statement &Made = Record.statement(
      Sets ? Layout::Statement::Sets : Layout::Statement::Other, Whole,
      Sets || Appends ? Name : "");
  if (Appends && Added < Whole.End)
    Record.appends(Made, {Added, Whole.End});
  return located(std::move(Code), Whole);
}

StringRef ScriptExpressions::takeName() {
  StringRef Name = token().Is == ScriptToken::Name ? word() : "";
  Next += !Name.empty();
  return Name;
}

Node ScriptExpressions::string(const ScriptToken &Token, bool IsFormatted) {
  Parts Whole(*this);
  StringRef Open = Lang == ScriptSyntax::Meson ? "@" : "{";
  for (size_t I = Token.Begin; I < Token.Finish; ++I) {
    if (Text[I] == '\\' && !Token.IsRaw && I + 1 < Token.Finish) {
      char Escaped = Text[I + 1];
      if (Escaped == 'n' || Escaped == 't')
        Whole.add(text(Escaped == 'n' ? "\n" : "\t"));
      else if (Escaped != '\n')
        Whole.keep(StringRef("\\\"'").contains(Escaped) ? I + 1 : I--);
      ++I;
    } else if (IsFormatted && Open == "{" && Text.substr(I).starts_with("}}")) {
      Whole.keep(++I);
    } else if (!IsFormatted || Text[I] != Open[0]) {
      Whole.keep(I);
    } else if (Text.substr(I).starts_with("{{")) {
      Whole.keep(++I);
    } else {
      size_t End = std::min<size_t>(Text.find(Open == "{" ? '}' : '@', I + 1),
                                    Token.Finish);
      if (End == I + 1) { // Rust's {}, which its arguments fill.
        Whole.keep(I);
        continue;
      }
      ScriptExpressions Field(slice(I + 1, End), Lang);
      Field.Receiver = Receiver;
      Whole.add(compute(ops::toText, Field.expression()));
      I = End;
    }
  }
  return Whole.take();
}

std::vector<std::string> ScriptExpressions::loopVariables() {
  std::vector<std::string> Names;
  for (; !endsLine() && !accept("in") && !accept(":"); ++Next)
    if (token().Is == ScriptToken::Name)
      Names.push_back(word().str());
  return Names;
}

Node ScriptExpressions::comprehension(Node Element) {
  Nesting Level(*this);
  if (accept("if")) {
    Node Condition = binary(0);
    return node(Op::If, std::move(Condition),
                comprehension(std::move(Element)));
  }
  if (!accept("for"))
    return Element;
  std::vector<std::string> Names = loopVariables();
  Node List = binary(0);
  return forEach(std::move(Names), std::move(List),
                 comprehension(std::move(Element)));
}

Node ScriptExpressions::element(bool InCall) {
  if (accept("*") || accept("**"))
    return node(Op::Concat, binary(0));
  StringRef Joiner = Lang == ScriptSyntax::Meson ? ":" : "=";
  bool MayHaveKeyword = InCall || Lang == ScriptSyntax::Toml;
  if (MayHaveKeyword && token().Is == ScriptToken::Name && word(1) == Joiner) {
    Node Key = text(takeName());
    ++Next;
    return node(Op::Item, expression(), std::move(Key));
  }
  Node Item = expression();
  if (accept(":") || (Lang == ScriptSyntax::Toml && accept("=")))
    return comprehension(node(Op::Item, expression(), std::move(Item)));
  if (!InCall || word() != "for")
    return comprehension(node(Op::Item, std::move(Item)));
  return node(Op::Item, comprehension(node(Op::Item, std::move(Item))));
}

Node ScriptExpressions::elements(StringRef Close, bool InCall) {
  Node List = node(InCall ? Op::Call : Op::Concat);
  std::vector<LayoutRecorder::Item> Spelled;
  size_t End = 0, Opener = Next - 1;
  while (!isDone() && !accept(Close)) {
    size_t Before = Next;
    List.add(element(InCall));
    Spelled.push_back(itemFrom(Before));
    if (!accept(",") && Next == Before)
      skipToken();
    End = spanFrom(Before).End;
  }
  // Only Meson's calls take any number of arguments. ("a") is no tuple.
  bool IsTuple = !InCall && Close == ")";
  if ((!InCall || Lang == ScriptSyntax::Meson) &&
      !(IsTuple && Spelled.size() == 1 && End == Spelled[0].Whole.End))
    if (Record.list(IsTuple ? Layout::List::Tuple : Layout::List::Elements,
                    Spelled, End) &&
        Close == "]")
      Record.brackets(spanFrom(Opener));
  return List;
}

Node ScriptExpressions::operand() {
  if (std::optional<Node> Own = ownOperand())
    return std::move(*Own);
  ScriptToken Token = token();
  if (Token.Is == ScriptToken::String) {
    bool IsTemplate = Lang == ScriptSyntax::Rust && Next > 1 &&
                      Text[Tokens[Next - 2].Begin] == '!' &&
                      Text[Tokens[Next - 1].Begin] == '(';
    std::vector<Node> Pieces;
    size_t First = Next;
    for (; token().Is == ScriptToken::String; ++Next) {
      Pieces.push_back(string(token(), token().IsFormatted || IsTemplate));
      Record.fields({token().Begin, token().Finish});
    }
    Record.list(Layout::List::Fixed, itemFrom(First));
    return concat(std::move(Pieces));
  }
  if (Token.Is == ScriptToken::Number) {
    ++Next;
    Record.list(Layout::List::Fixed, itemFrom(Next - 1));
    Value Digits = slice(Token.Begin, Token.Finish);
    return literal(Digits.integer() ? ops::toNumber(Digits) : Digits);
  }
  if (accept("(")) {
    Node Inner = elements(")", /*InCall=*/false);
    bool IsTuple = Inner.Args.size() != 1 || Inner.Args[0].Does != Op::Item ||
                   Text[Tokens[std::min(Next, Tokens.size()) - 2].Begin] == ',';
    return IsTuple ? std::move(Inner) : std::move(Inner.Args[0].Args[0]);
  }
  if (accept("["))
    return elements("]", /*InCall=*/false);
  if (accept("{"))
    return elements("}", /*InCall=*/false);
  if (Lang == ScriptSyntax::Python && accept("lambda")) {
    loopVariables();
    expression();
    return unknown();
  }
  std::string Name = takeName().str();
  // A workflow and conda's selectors have both spellings.
  if (isOneOf(Name, {"True", "False"})
          ? Lang == ScriptSyntax::Python || Lang == ScriptSyntax::Toml
          : isOneOf(Name, {"true", "false"}) && Lang != ScriptSyntax::Python)
    return number(Name == "True" || Name == "true");
  if (Name == "None" && Lang != ScriptSyntax::Meson)
    return literal(Value::special(Piece::Unset));
  if (Lang == ScriptSyntax::Python && word() == "." && !Name.empty())
    return variable(canonicalName(Name, Name == Receiver));
  while (accept("::"))
    Name += "." + takeName().str();
  return Name.empty() ? unknown() : variable(Name);
}

Node ScriptExpressions::subscript(Node Object) {
  Node Begin = word() == ":" ? text("") : expressionList();
  if (accept("]"))
    return lowerSubscript(std::move(Object), std::move(Begin));
  accept(":");
  Node End = word() == "]" ? text("") : expression();
  if (accept("]"))
    return compute(ops::slice, std::move(Object), std::move(Begin),
                   std::move(End));
  elements("]", /*InCall=*/false);
  return compute(ops::undecided, std::move(Object));
}

/// Lowering may repeat a node, so a long chain of calls must not be left to
/// double at every link.
static bool isLarge(const Node &Code) {
  size_t Count = 0;
  walk(Code, [&](const Node &) { ++Count; });
  return Count > limits::ChainedCallNodes.Most;
}

Node ScriptExpressions::postfix(Node Operand) {
  const ScriptLibrary &Library = libraryOf(Lang);
  while (true) {
    Origin Where =
        Next ? originOf(Tokens[std::min(Next, Tokens.size()) - 1].Begin,
                        token().Begin)
             : Origin();
    if (Lang == ScriptSyntax::Rust && word() == "!" &&
        isOneOf(word(1), {"(", "["})) {
      Next += 2;
      Node Call =
          elements(Text[Tokens[Next - 1].Begin] == '(' ? ")" : "]", true)
              .at(Where);
      std::string Macro = dottedName(Operand);
      if (Macro == "format" && !Call.Args.empty()) {
        Node Template = compute(ops::index, Call.Args[0], number(0));
        Call.Args.erase(Call.Args.begin());
        Operand =
            Library.method(std::move(Template), std::move(Call).named(Macro));
      } else if (Calls.isOwnMacro(Macro)) {
        Operand = foreignFunction(std::move(Call).named(Macro));
      } else {
        Operand = Library.function(std::move(Call).named(Macro));
      }
    } else if (accept("(")) {
      Operand = Calls.callOf(
          elements(")", true).named(dottedName(Operand)).at(Where));
    } else if (accept("[")) {
      Operand = subscript(std::move(Operand));
    } else if (accept(".")) {
      Where = originOf(token().Begin, token().Finish);
      StringRef Name = takeName();
      if (accept("::")) // ::<Type>
        while (!isDone() && word() != "(")
          ++Next;
      if (accept("("))
        Operand = Calls.callOn(std::move(Operand),
                               elements(")", true).named(Name).at(Where));
      else if (isOwnAttribute(Operand, Name, Text, Receiver))
        Operand = variable(dottedName(Operand) + "." + Name);
      else if (Name != "stdout" || !Calls.isProcess(dottedName(Operand)))
        Operand = Library.attribute(std::move(Operand), Name);
    } else if (Lang != ScriptSyntax::Rust || !accept("?")) {
      return Operand;
    }
    if (Operand.Does != Op::Call && isLarge(Operand)) {
      Operand = unknown();
      Result.Problem = limits::ChainedCallNodes.reason();
    }
  }
}

Node ScriptExpressions::unary() {
  Nesting Level(*this);
  if (accept("!"))
    return negation(unary());
  if (accept("-"))
    return compute(ops::arithmetic, number(0), text("-"), unary());
  if (accept("&") || accept("+") || accept("~") ||
      (Lang == ScriptSyntax::Rust && accept("mut")) ||
      (Lang == ScriptSyntax::Python && accept("await")))
    return unary();
  return postfix(operand());
}

/// How tightly an operator binds; -1 for anything else.
static int levelOf(StringRef Sign) {
  return llvm::StringSwitch<int>(Sign)
      .Cases("or", "||", 0)
      .Cases("and", "&&", 1)
      .Cases("<", "<=", ">", ">=", "==", "!=", "in", "not", "is", 2)
      .Cases("|", "&", "^", "..", 3)
      .Cases("+", "-", 4)
      .Cases("*", "/", "//", "%", "**", 5)
      .Default(-1);
}

static Node combine(Node Left, StringRef Sign, Node Right) {
  switch (levelOf(Sign)) {
  case 0:
  case 1:
    return node(levelOf(Sign) ? Op::And : Op::Or, std::move(Left),
                std::move(Right));
  case 2:
    if (Sign == "in")
      return compute(ops::contains, std::move(Right), std::move(Left));
    if (Sign == "==" || Sign == "is")
      return compute(ops::equal, std::move(Left), std::move(Right));
    if (Sign == "!=")
      return negation(combine(std::move(Left), "==", std::move(Right)));
    return compute(ops::compare, std::move(Left), text(Sign), std::move(Right));
  default:
    return compute(ops::arithmetic, std::move(Left), text(Sign),
                   std::move(Right));
  }
}

Node ScriptExpressions::binary(unsigned Level) {
  Nesting Deeper(*this);
  size_t First = Next;
  bool IsString = token().Is == ScriptToken::String;
  bool IsFormatted = token().IsFormatted;
  bool CallsFormat = word(1) == "." && word(2) == "format";
  Node Left = accept("not") ? negation(binary(2)) : unary();
  IsString &= CallsFormat || Next == First + 1;
  if (IsString && (IsFormatted || CallsFormat))
    Record.stringTemplate(spanFrom(First));
  for (int Own = 0; (Own = levelOf(word())) >= int(Level);) {
    bool Negates = accept("not");
    StringRef Sign = word();
    ++Next;
    Negates |= Sign == "is" && accept("not");
    Left = combine(std::move(Left), Sign, binary(Own + 1));
    if (Negates)
      Left = negation(std::move(Left));
    IsString &= Sign == "+" || Sign == "%";
    if (IsString)
      Record.stringTemplate(spanFrom(First));
  }
  return Left;
}

Node ScriptExpressions::expression() {
  Nesting Level(*this);
  Node First = binary(0);
  if (accept(":="))
    return node(Op::Block, assignTo(First, expression()), First);
  if (Lang == ScriptSyntax::Meson && accept("?")) {
    Node Then = expression();
    accept(":");
    return node(Op::If, std::move(First), std::move(Then), expression());
  }
  if (Lang != ScriptSyntax::Python || !accept("if"))
    return First;
  Node Condition = binary(0);
  accept("else");
  return node(Op::If, std::move(Condition), std::move(First), expression());
}

Node ScriptExpressions::expressionList() {
  Node First = expression();
  if (word() != ",")
    return First;
  Node Tuple = node(Op::Concat, node(Op::Item, std::move(First)));
  while (accept(",") && !endsLine() && !isOneOf(word(), {"=", ":", "]"}))
    Tuple.add(accept("*") ? expression() : node(Op::Item, expression()));
  return Tuple;
}

Node ScriptExpressions::simpleStatement() {
  Nesting Level(*this);
  Node Left = Lang == ScriptSyntax::Rust ? expression() : expressionList();
  if (Lang != ScriptSyntax::Meson && accept(":")) // A type.
    while (!endsLine() && !isOneOf(word(), {"=", ";"}))
      skipToken();
  if (accept("=")) {
    Node Right = simpleStatement();
    if (Right.Does != Op::Assign)
      return assignTo(Left, std::move(Right));
    Node Same = node(Op::Variable, Right.Args[0]);
    return node(Op::Block, std::move(Right), assignTo(Left, std::move(Same)));
  }
  if (!isOneOf(word(), {"+=", "-=", "*=", "|="}))
    return Left;
  StringRef Sign = word() == "|=" ? "+" : word().take_front();
  ++Next;
  // Meson adds a string to a list as an element.
  Operation *Update =
      Lang == ScriptSyntax::Meson ? ops::extend : ops::arithmetic;
  return assignTo(Left, compute(Update, Left, text(Sign), expressionList()));
}

Node readExpression(const Value &Source) {
  // As in TOML, a name may hold a dash.
  return ScriptExpressions(Source, ScriptSyntax::Toml).expression();
}

} // namespace cudamigrate::build
