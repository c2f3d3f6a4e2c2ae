#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/shell/HereDocuments.h"
#include "checks/build/dialects/shell/ShellBuiltins.h"
#include "checks/build/dialects/shell/ShellWords.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::build {

namespace {
class ShellReader final : ShellWords {
public:
  using ShellWords::ShellWords;

  Program read() {
    Node Body = list();
    // What ends a list that never began is passed over.
    while (!atEnd()) {
      At += std::max<size_t>(1, peekWord().size());
      Body.add(list());
    }
    return finish(std::move(Body));
  }

  Node string() {
    FollowsDocuments = false;
    return word(Quoting::Quoted, "");
  }

private:
  using Items = std::vector<LayoutRecorder::Item>;

  struct HereDocument {
    std::string End;
    bool Expands = true;
  };

  Node commands() override {
    Node Body = list();
    consume(")");
    return Body;
  }

  Node script(const Value &Source) override { return readShell(Source).Body; }

  void skipBlanks() {
    do
      skip(" \t\r");
    while (consume("\\\n"));
    if (peek() == '#')
      skipTo("\n");
  }

  void skipLines() {
    while (skipBlanks(), consume("\n"))
      for (const HereDocument &Each : std::exchange(HereDocuments, {}))
        takeDocument(Each);
  }

  /// Moves past the line that ends \p Opened, and gives the text before that.
  Span takeDocument(const HereDocument &Opened) {
    for (size_t Begin = At;;) {
      size_t Line = At;
      skipPast("\n");
      if (Line == At || Text.slice(Line, At).trim() == Opened.End)
        return {Begin, Line};
    }
  }

  /// \p Line, which starts at \p Begin, after the commands of the here-document
  /// that it has just opened, if that holds any.
  Node withDocument(Node Line, size_t Begin) {
    llvm::SaveAndRestore Back(At);
    do
      skipPast("\n");
    while (!atEnd() && Text.take_front(At).ends_with("\\\n"));
    StringRef Taker = Text.slice(Begin, At);
    Span Inner;
    for (const HereDocument &Each : HereDocuments)
      Inner = takeDocument(Each);
    DocumentUse Use = useOfDocument(Taker, textOf(Inner), rest());
    if (Use.Lang == Language::Other)
      return Line;
    Value Source = slice(Inner.Begin, Inner.End);
    Node Commands =
        node(Use.Lang == Language::Make ? Op::MakeText : Op::ShellText,
             HereDocuments.back().Expands ? readShellString(Source)
                                          : literal(Source));
    // The line may name the image or the host whose toolkit they get.
    Commands = node(Op::Scope, std::move(Commands)).named(Taker.trim());
    if (!Use.IsRun)
      Commands = node(Op::If, marked(number(1), Doubtful), std::move(Commands));
    return node(Op::Block, std::move(Commands), std::move(Line));
  }

  StringRef peekWord() const {
    return rest().take_until(
        [](char C) { return StringRef(" \t\r\n;&|<>()").contains(C); });
  }

  bool keyword(StringRef Wanted) {
    skipBlanks();
    return peekWord() == Wanted && consume(Wanted);
  }

  /// Reads a redirection. Gives the text of a here-string to \p Fed and the
  /// file that output goes to to \p Written.
  bool redirection(std::optional<Node> *Fed = nullptr,
                   Node *Written = nullptr) {
    skipBlanks();
    size_t Skip = (llvm::isDigit(peek()) || peek() == '&') ? 1 : 0;
    if (peek(Skip) != '<' && peek(Skip) != '>')
      return false;
    At += Skip;
    StringRef Sign =
        takeWhile([](char C) { return StringRef("<>&-").contains(C); });
    skipBlanks();
    size_t Begin = At;
    Node Target = consume("(") ? commands() : word(Quoting::Unsplit);
    if (Sign == "<<<" && Fed)
      *Fed = std::move(Target);
    else if (Sign == "<<" || Sign == "<<-")
      HereDocuments.push_back(
          {Target.spelling(),
           Text.slice(Begin, At).find_first_of("\"'\\") == StringRef::npos});
    else if (Written && !Skip && (Sign == ">" || Sign == ">>"))
      *Written = std::move(Target);
    return true;
  }

  Node recordedWord(Items &Spelled, Quoting Mode = Quoting::Split) {
    size_t Begin = At;
    Node Code = word(Mode);
    Spelled.push_back(Record.unquoted({Begin, At}));
    return Code;
  }

  /// The words up to the end of a command, or of an array, as one list.
  Node wordList(bool SpansLines, Items &Spelled) {
    Node List = node(Op::Concat);
    while (SpansLines ? skipLines() : skipBlanks(), !peekWord().empty()) {
      List.add(recordedWord(Spelled));
      List.add(literal(Value::special(Piece::Break)));
    }
    return compute(ops::words, std::move(List), text(""));
  }

  /// Reads NAME=value, NAME+=value or NAME=(words), if that comes next.
  std::optional<Node> assignment() {
    size_t Begin = At;
    StringRef Name = takeIdentifier();
    bool Appends = consume("+");
    if (Name.empty() || !consume("=")) {
      At = Begin;
      return std::nullopt;
    }
    size_t Assigned = At;
    Items Spelled;
    bool IsArray = consume("(");
    Node Right = IsArray ? wordList(/*SpansLines=*/true, Spelled)
                         : recordedWord(Spelled, Quoting::Unsplit);
    if (IsArray)
      consume(")");
    Layout::Statement &Made =
        Record.statement(Layout::Statement::Sets, {Begin, At}, Name);
    Made.Words = Record.arguments(
        IsArray ? Layout::List::Words : Layout::List::Fixed, Spelled);
    if (Appends)
      Record.appends(Made, {Assigned, At});
    else
      Record.appendsAfterItself(Made, {Assigned, At});
    return located(node(Appends ? Op::Append : Op::Assign,
                        literalAt(Begin, Begin + Name.size()),
                        std::move(Right)),
                   {Begin, At});
  }

  Node declaration(bool IsLocal) {
    Node Body;
    while (skipBlanks(), !peekWord().empty()) {
      if (IsLocal)
        Locals.push_back(rest().take_while(isIdentifierByte).str());
      if (std::optional<Node> Assigned = assignment())
        Body.add(std::move(*Assigned));
      else
        word(Quoting::Unsplit);
    }
    return Body;
  }

  Node function(StringRef Name) {
    std::vector<std::string> Outer = std::exchange(Locals, {"*"});
    auto Inside = Record.enter(Layout::Block::Function, At, Name);
    skipLines();
    Node Defined = node(Op::Function, command()).named(Name);
    Defined.Names.assign(std::begin(ShellParameters),
                         std::end(ShellParameters));
    Defined.Locals = std::exchange(Locals, std::move(Outer));
    Functions.insert(Name);
    return Defined;
  }

  Node simpleCommand() {
    size_t Begin = At;
    Node Prefix;
    while (std::optional<Node> Assigned = assignment()) {
      Prefix.add(std::move(*Assigned));
      skipBlanks();
    }
    StringRef First = peekWord();
    if (isOneOf(First, {"export", "local", "declare", "readonly", "typeset"})) {
      At += First.size();
      return declaration(!isOneOf(First, {"export", "readonly"}) &&
                         !rest().ltrim().starts_with("-g"));
    }
    Node Line = node(Op::Run).named(First).at(originOf(At, At + First.size()));
    std::optional<Node> Fed;
    Node Written;
    Items Spelled;
    while (true) {
      if (redirection(&Fed, &Written))
        continue;
      if (peekWord().empty())
        break;
      Line.add(recordedWord(Spelled));
    }
    if (Line.Args.empty())
      return Prefix;
    if (Line.Args.size() == 1 && consume("()"))
      return function(First);
    if (isOneOf(First, {"source", "."}) && Spelled.size() > 1)
      Record.include({Begin, At}, Spelled[1].Text);
    else
      Record.statement(Layout::Statement::Runs, {Begin, At}, First).Words =
          Record.arguments(Layout::List::Words, Spelled);
    bool IsOwn = Functions.contains(First);
    if (First == "read" && !IsOwn)
      return lowerRead(Line, Prefix, Fed);
    if (std::optional<Node> Builtin = lowerBuiltin(Line); Builtin && !IsOwn)
      return std::move(*Builtin);
    for (Node &Each : llvm::reverse(Prefix.Args)) {
      Node Word = node(Op::Concat, Each.Args[0], text("="), Each.Args[1]);
      Line.Height = std::max(Line.Height, Word.Height + 1);
      Line.Args.insert(Line.Args.begin(), std::move(Word));
    }
    if (Fed)
      Line = node(Op::Pipe, node(Op::Run, text("echo"), std::move(*Fed)),
                  std::move(Line));
    return Written.Does == Op::Block ? Line
                                     : redirected(std::move(Line), Written);
  }

  /// Inside [[ and ]].
  Node test(bool OnlyAnd = false) {
    Nesting Level(*this);
    Node Left = OnlyAnd ? testOperand() : test(true);
    while (skipLines(), consume(OnlyAnd ? "&&" : "||"))
      Left = node(OnlyAnd ? Op::And : Op::Or, std::move(Left),
                  OnlyAnd ? testOperand() : test(true));
    return Left;
  }

  Node testOperand() {
    Nesting Level(*this);
    skipLines();
    if (keyword("!"))
      return negation(testOperand());
    if (consume("(")) {
      Node Inner = test();
      return consume(")"), Inner;
    }
    Node Line = node(Op::Run, text("test"));
    while (skipBlanks(), peekWord() != "]]") {
      if (keyword("=~")) {
        skipBlanks();
        Node Pattern = word(peek() == '"' || peek() == '\'' ? Quoting::Unsplit
                                                            : Quoting::Quoted,
                            " \t\n");
        Node Subject = compute(ops::index, Line.Args.back(), number(0));
        return node(
            Op::Block,
            assign("BASH_REMATCH", compute(ops::search, Subject, Pattern)),
            compute(ops::matches, Subject, Pattern));
      }
      if (consume("<") || consume(">"))
        Line.add(literalAt(At - 1, At));
      else if (peekWord().empty())
        break;
      else
        Line.add(node(Op::Item, word(Quoting::Unsplit)));
    }
    return Line;
  }

  Node body(Layout::Block::Kind Is, size_t Begin) {
    auto Inside = Record.enter(Is, Begin);
    return list();
  }

  Node conditional(size_t Begin) {
    std::vector<std::pair<Node, Node>> Branches;
    do {
      size_t Test = At + 1;
      Node Condition = body(Layout::Block::Branch, Begin);
      Condition =
          located(std::move(Condition),
                  {Test, Test + Text.slice(Test, At).rtrim("; \t\n").size()});
      keyword("then");
      Branches.emplace_back(std::move(Condition),
                            body(Layout::Block::Branch, Begin));
    } while (keyword("elif"));
    Node Whole =
        chain(std::move(Branches),
              keyword("else") ? body(Layout::Block::Branch, Begin) : Node());
    return keyword("fi"), Whole;
  }

  Node selection(size_t Begin) {
    skipBlanks();
    Node Subject = word(Quoting::Unsplit);
    skipLines();
    keyword("in");
    std::vector<std::pair<Node, Node>> Branches;
    while (skipLines(), !atEnd() && !keyword("esac")) {
      consume("(");
      size_t Patterns = At;
      Node Fits = number(0);
      do {
        skipBlanks();
        Fits =
            node(Op::Or, std::move(Fits),
                 compute(ops::fits, variable(" case"), word(Quoting::Unsplit)));
      } while (skipBlanks(), consume("|"));
      if (!consume(")"))
        break;
      Fits = located(std::move(Fits), {Patterns, At});
      Branches.emplace_back(std::move(Fits),
                            body(Layout::Block::Branch, Begin));
      skip(";&");
    }
    return withTemporary(" case", std::move(Subject),
                         chain(std::move(Branches), Node()));
  }

  Node loopBody(size_t Begin) {
    consume(";");
    skipLines();
    keyword("do");
    Node Body = node(Op::Block, body(Layout::Block::Loop, Begin), Node());
    return keyword("done"), Body;
  }

  Node repetition(size_t Begin, bool IsUntil) {
    Node Condition = body(Layout::Block::Loop, Begin);
    return node(Op::While,
                IsUntil ? negation(std::move(Condition)) : std::move(Condition),
                loopBody(Begin));
  }

  Node loop(size_t Begin) {
    std::string Name = " round";
    Node List = unknown();
    skipBlanks();
    if (consume("((")) {
      skipPast("))");
    } else {
      Name = takeIdentifier().str();
      Items Spelled;
      List = keyword("in") ? wordList(/*SpansLines=*/false, Spelled)
                           : variable("*");
      Record.statement(Layout::Statement::Loops, {Begin, At}, Name).Words =
          Record.arguments(Layout::List::Words, Spelled);
    }
    // The variable outlives the loop.
    Node Loop = forEach(
        {" item"}, std::move(List),
        node(Op::Block, assign(Name, variable(" item")), loopBody(Begin)));
    Loop.JoinsRounds = true;
    return Loop;
  }

  std::optional<Node> compoundCommand() {
    skipBlanks();
    size_t Begin = At;
    if (keyword("if"))
      return conditional(Begin);
    if (keyword("case"))
      return selection(Begin);
    if (keyword("for"))
      return loop(Begin);
    if (keyword("while"))
      return repetition(Begin, /*IsUntil=*/false);
    if (keyword("until"))
      return repetition(Begin, /*IsUntil=*/true);
    if (consume("(("))
      return arithmetic();
    if (consume("("))
      return commands();
    if (keyword("{")) {
      Node Body = list();
      return keyword("}"), Body;
    }
    if (keyword("[[")) {
      Node Holds = test();
      return keyword("]]"), Holds;
    }
    if (!keyword("function"))
      return std::nullopt;
    skipBlanks();
    StringRef Name = peekWord();
    At += Name.size();
    skipBlanks();
    consume("()");
    return function(Name);
  }

  Node command() {
    Nesting Level(*this);
    std::optional<Node> Compound = compoundCommand();
    if (!Compound) {
      size_t Begin = At, Open = HereDocuments.size();
      Node Line = simpleCommand();
      if (FollowsDocuments && HereDocuments.size() > Open &&
          Line.Does != Op::Function)
        return withDocument(std::move(Line), Begin);
      return Line;
    }
    while (redirection())
      ;
    return std::move(*Compound);
  }

  Node pipeline() {
    bool Negates = keyword("!");
    Node Left = command();
    while (skipBlanks(), peek(1) != '|' && consume("|")) {
      skipLines();
      Left = node(Op::Pipe, std::move(Left), command());
    }
    return Negates ? negation(std::move(Left)) : std::move(Left);
  }

  Node andOr() {
    Node Left = pipeline();
    while (consume("&&") || consume("||")) {
      Op Does = Text[At - 1] == '&' ? Op::And : Op::Or;
      skipLines();
      Left = node(Does, std::move(Left), pipeline());
    }
    return Left;
  }

  /// Reads commands up to a word that ends or divides a compound command.
  Node list() {
    Node Body;
    while (skipLines(), !atEnd() && peek() != ')' &&
                            !rest().starts_with(";;") &&
                            !isOneOf(peekWord(), {"then", "elif", "else", "fi",
                                                  "do", "done", "esac", "}"})) {
      size_t Begin = At;
      bool IsSimple =
          peek() != '(' &&
          !isOneOf(peekWord(), {"if", "case", "for", "while", "until", "{"});
      Node Line = andOr();
      if (At == Begin) {
        ++At; // A separator, or a stray byte.
        continue;
      }
      if (IsSimple && Line.Does != Op::Function)
        Record.line({Begin, At}, /*IsWhole=*/HereDocuments.empty());
      Body.add(ReadsStatus ? node(Op::Block, assign("?", std::move(Line)),
                                  variable("?"))
                           : std::move(Line));
    }
    return Body;
  }

  const bool ReadsStatus = Text.contains("$?");
  /// Not within a string, which bounds the recursion of readers.
  bool FollowsDocuments = true;
  /// Those that start on the next line.
  std::vector<HereDocument> HereDocuments;
  std::vector<std::string> Locals;
  /// Those defined so far, which hide a builtin.
  llvm::StringSet<> Functions;
};
} // namespace

Program readShell(const Value &Source) { return ShellReader(Source).read(); }

Node readShellString(const Value &Source) {
  return ShellReader(Source).string();
}

} // namespace cudamigrate::build
