#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/cmake/CMakeCommands.h"
#include "checks/build/dialects/cmake/CMakeConditions.h"
#include "checks/build/dialects/cmake/CMakeGenerators.h"
#include "checks/build/dialects/cmake/CMakeLayout.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"

namespace cudamigrate::build {

namespace {
class CMakeReader : TextCursor {
public:
  using TextCursor::TextCursor;

  Program read() {
    Node Body;
    // An end without a beginning closes nothing.
    do
      Body.add(block());
    while (!Current.Name.empty());
    return finish(std::move(Body));
  }

private:
  /// The text of [[...]] or [=[...]=], if one starts here.
  std::optional<Node> bracket() {
    size_t Level =
        rest().substr(1).take_while([](char C) { return C == '='; }).size();
    if (peek() != '[' || peek(Level + 1) != '[')
      return std::nullopt;
    size_t Begin = At += Level + 2;
    std::string Close = "]" + std::string(Level, '=') + "]";
    skipTo(Close);
    Node Inner = literalAt(Begin, At);
    consume(Close);
    return Inner;
  }

  void skipSpace() {
    for (skip(Blanks); consume("#"); skip(Blanks))
      if (!bracket())
        skipTo("\n");
  }

  /// After "$<".
  Node generatorExpression(bool IsQuoted) {
    Node Head = interpolated(":>", IsQuoted);
    std::vector<Node> Args;
    while (consume(":") || consume(","))
      Args.push_back(interpolated(",>", IsQuoted));
    consume(">");
    return lowerGenerator(std::move(Head), std::move(Args));
  }

  Node interpolated(StringRef Ends, bool IsQuoted) {
    Nesting Level(*this);
    Parts Whole(*this);
    while (!atEnd() && !Ends.contains(peek()) &&
           peek() != (IsQuoted ? '"' : ')')) {
      if (consume("${")) {
        Node Name = interpolated("}", IsQuoted);
        consume("}");
        Whole.add(Name.Does == Op::Literal
                      ? cmakeVariable(Name.spelling())
                      : node(Op::Variable, std::move(Name)));
      } else if (consume("$ENV{") || consume("$CACHE{")) {
        Whole.add(variable(globalName(takeIdentifier())));
        consume("}");
      } else if (consume("$<")) {
        Whole.add(generatorExpression(IsQuoted));
      } else if (consume("\\")) {
        if (consume("n") || consume("t"))
          Whole.add(text(Text[At - 1] == 'n' ? "\n" : "\t"));
        else if (!consume("\n"))
          Whole.keep(At++);
      } else if (!IsQuoted && consume("\"")) {
        Whole.add(interpolated("", true)); // -DNAME="a b"
        consume("\"");
      } else {
        Whole.keep(At++);
      }
    }
    return Whole.take();
  }

  void arguments(std::vector<Span> &Spelled) {
    for (unsigned Open = 1; skipSpace(), !atEnd();) {
      size_t Begin = At;
      if (peek() == '(' || peek() == ')') {
        Open += peek() == '(' ? 1 : -1;
        ++At;
        if (Open == 0)
          return;
        Current.Args.push_back({literalAt(At - 1, At), false});
      } else if (std::optional<Node> Raw = bracket()) {
        Current.Args.push_back({std::move(*Raw), true});
      } else if (consume("\"")) {
        Current.Args.push_back({interpolated("", true), true});
        consume("\"");
      } else {
        Current.Args.push_back({interpolated(" \t\r\n(#", false), false});
      }
      Spelled.push_back({Begin, std::min(At, Text.size())});
    }
    if (Result.Problem.empty())
      Result.Problem = "a command is not closed";
  }

  /// Leaves Current without a name at the end of the file.
  void nextCommand() {
    Current = CMakeCommand();
    while (skipSpace(), !atEnd()) {
      size_t Begin = At;
      StringRef Name = takeIdentifier();
      skip(" \t");
      if (Name.empty() || !consume("(")) {
        skipTo("\n");
        continue;
      }
      Current.Name = Name.lower();
      Current.Where = originOf(Begin, Begin + Name.size());
      std::vector<Span> Spelled;
      arguments(Spelled);
      CurrentSpan = {Begin, At};
      recordCommand(Current, CurrentSpan, Spelled, *this, Record);
      return;
    }
  }

  Node conditional() {
    std::vector<std::pair<Node, Node>> Branches;
    size_t Begin = CurrentSpan.Begin;
    do {
      Node Condition = lowerCondition(Current, Result.Problem)
                           .at(originOf(CurrentSpan.Begin, CurrentSpan.End));
      auto Inside = Record.enter(Layout::Block::Branch, Begin, "", CurrentSpan);
      Branches.emplace_back(std::move(Condition), block());
    } while (Current.Name == "elseif");
    if (Current.Name != "else")
      return chain(std::move(Branches), Node());
    auto Inside = Record.enter(Layout::Block::Branch, Begin, "", CurrentSpan);
    return chain(std::move(Branches), block());
  }

  /// foreach(NAME... IN ZIP_LISTS LIST...), whose lists start after \p Zip.
  Node zipped(const CMakeCommand &Head, size_t Zip) {
    Node Whole, Body;
    for (size_t I = 0; Zip + 1 + I < Head.Args.size(); ++I) {
      std::string Number = std::to_string(I), List = " zipped" + Number;
      Whole.add(assign(List, compute(ops::words,
                                     node(Op::Variable, Head[Zip + 1 + I]),
                                     text(";"))));
      Body.add(assign(
          Zip > 2 ? Head.keyword(I) : Head.keyword(0) + "_" + Number,
          compute(ops::index, variable(List), variable(" round"), text(""))));
    }
    Body.add(block());
    Body.add(Node());
    Node Rounds = compute(ops::range, number(0),
                          compute(ops::length, variable(" zipped0")));
    Whole.add(forEach({" round"}, std::move(Rounds), std::move(Body)));
    return Whole;
  }

  Node loop() {
    CMakeCommand Head = std::move(Current);
    auto Inside = Record.enter(Layout::Block::Loop, CurrentSpan.Begin);
    std::vector<Node> Lists;
    if (Head.keyword(1) == "RANGE") {
      bool HasStart = Head.Args.size() > 3;
      Lists.push_back(compute(ops::range, HasStart ? Head[2] : number(0),
                              compute(ops::arithmetic, Head[HasStart ? 3 : 2],
                                      text("+"), number(1)),
                              Head.Args.size() > 4 ? Head[4] : number(1)));
    } else if (size_t Zip = Head.find("IN", 1) + 1;
               Head.keyword(Zip) == "ZIP_LISTS") {
      return zipped(Head, Zip);
    } else {
      bool NamesLists = false;
      for (size_t I = 1; I < Head.Args.size(); ++I) {
        std::string Word = Head.keyword(I);
        if (Head.keyword(1) == "IN" &&
            (I == 1 || isOneOf(Word, {"LISTS", "ITEMS"})))
          NamesLists = Word == "LISTS";
        else
          Lists.push_back(NamesLists ? node(Op::Variable, Head[I]) : Head[I]);
      }
    }
    return forEach({Head[0].spelling()}, concat(std::move(Lists), ";"),
                   node(Op::Block, block(), Node()), ";");
  }

  Node repetition() {
    auto Inside = Record.enter(Layout::Block::Loop, CurrentSpan.Begin);
    Node Condition = lowerCondition(Current, Result.Problem);
    return node(Op::While, std::move(Condition), block());
  }

  Node function() {
    CMakeCommand Head = std::move(Current);
    std::string Name = StringRef(Head[0].spelling()).lower();
    auto Inside =
        Record.enter(Layout::Block::Function, CurrentSpan.Begin, Name);
    Node Defined = node(Op::Function, block()).named(Name);
    for (size_t I = 1; I < Head.Args.size(); ++I)
      Defined.Names.push_back(Head[I].spelling());
    if (Head.Name == "macro")
      Defined.Locals = {"ARGN", "ARGV", "ARGC"};
    return Defined;
  }

  /// Reads up to a command that ends or divides a block, which stays Current.
  Node block() {
    Nesting Level(*this);
    Node Body;
    while (nextCommand(), !Current.Name.empty()) {
      StringRef Name = Current.Name;
      if (isOneOf(Name, {"else", "elseif", "endif", "endforeach", "endwhile",
                         "endfunction", "endmacro"}))
        break;
      if (Name == "if")
        Body.add(conditional());
      else if (Name == "foreach")
        Body.add(loop());
      else if (Name == "while")
        Body.add(repetition());
      else if (Name == "function" || Name == "macro")
        Body.add(function());
      else
        Body.add(located(lowerCommand(Current), CurrentSpan));
    }
    return Body;
  }

  CMakeCommand Current;
  Span CurrentSpan;
};
} // namespace

Program readCMake(const Value &Source) { return CMakeReader(Source).read(); }

} // namespace cudamigrate::build
