#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/ir/Operations.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/WholeNames.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

namespace {
/// Reads the properties, item metadata, imports and conditions of a Visual
/// Studio project. LLVM has no XML parser, and these need little of one.
class MSBuildReader : TextCursor {
public:
  using TextCursor::TextCursor;

  Program read() {
    Node Body;
    while (!atEnd())
      Body.add(children(""));
    return finish(std::move(Body));
  }

private:
  /// Text with $(Property) in it, up to one of \p Ends.
  Node expanded(StringRef Ends) {
    Parts Whole(*this);
    while (!atEnd() && !Ends.contains(peek())) {
      if (!consume("$(")) {
        Whole.keep(At++);
        continue;
      }
      StringRef Name = takeIdentifier();
      if (consume(")")) {
        Whole.add(variable(Name));
        continue;
      }
      // A property function, such as $([MSBuild]::VersionLessThan(...)).
      size_t Begin = At;
      for (unsigned Open = 1; Open && !atEnd() && peek() != '"'; ++At)
        Open += (peek() == '(') - (peek() == ')');
      StringRef Call = Text.slice(Begin - Name.size(), At);
      Whole.add(suggests(Call, Convention::ToolkitProperty)
                    ? marked(unknown(Name), FromToolkit)
                          .named(describeGuess(Call.drop_back(),
                                               Convention::ToolkitProperty))
                    : unknown(Name));
    }
    return Whole.take();
  }

  Node operand() {
    skip(Blanks);
    bool IsQuoted = consume("'");
    Node Operand = expanded(IsQuoted ? "'\"" : " \"=!&<>)");
    consume("'");
    skip(Blanks);
    return Operand;
  }

  Node comparison() {
    Node Left = operand();
    if (consume("=="))
      return compute(ops::equal, std::move(Left), operand());
    if (consume("!="))
      return negation(compute(ops::equal, std::move(Left), operand()));
    bool IsLess = consume("&lt;") || consume("<");
    if (!IsLess && !consume("&gt;") && !consume(">"))
      return compute(ops::undecided, std::move(Left));
    std::string Relation = IsLess ? "<" : ">";
    if (consume("="))
      Relation += '=';
    return compute(ops::compare, std::move(Left), text(Relation), operand());
  }

  Node condition() {
    Node Whole = comparison();
    for (StringRef Word; !(Word = takeIdentifier()).empty();)
      Whole = node(Word.equals_insensitive("or") ? Op::Or : Op::And,
                   std::move(Whole), comparison());
    return peek() == '"' ? std::move(Whole)
                         : compute(ops::undecided, std::move(Whole));
  }

  /// After the '<' of an element inside \p Parent.
  Node element(StringRef Parent) {
    StringRef Name = takeWhile(
        [](char C) { return !llvm::isSpace(C) && C != '>' && C != '/'; });
    Node Condition = number(1), Body;
    if (Name == "Error" && Parent != "PropertyGroup")
      Body.add(node(Op::Abort).at(originOf(At - Name.size(), At)));
    while (skip(Blanks), !atEnd() && peek() != '>' && peek() != '/') {
      StringRef Attribute = takeIdentifier();
      skipPast("\"");
      if (Attribute == "Condition") {
        size_t Begin = At;
        Condition = condition();
        Condition = located(std::move(Condition), {Begin, At});
      } else if (Attribute == "Project" || Attribute == "Include") {
        size_t Begin = At;
        Node Path = expanded("\"");
        // The toolkit's installer puts "CUDA 12.9.props" into Visual Studio.
        auto [Before, Version] = Text.slice(Begin, At).rsplit("CUDA ");
        if (Release Only; endsBeforeName(Before) &&
                          Version.consume_back(".props") &&
                          !Version.consumeInteger(10, Only.Major) &&
                          Version.consume_front(".") &&
                          !Version.consumeInteger(10, Only.Minor))
          Record.toolkit(Only);
        Body.add(node(Op::Setting, text(Name), Path));
        if (Name == "Import")
          Body.add(node(Op::Include, std::move(Path)));
      }
      skipPast("\"");
    }
    bool IsEmpty = consume("/");
    consume(">");
    size_t Begin = At;
    if (!IsEmpty) {
      Node Content = expanded("<");
      Record.fields({Begin, At});
      if (rest().starts_with("</") && Parent == "PropertyGroup")
        Body.add(assign(Name, std::move(Content)));
      else if (!Text.slice(Begin, At).trim().empty())
        Body.add(node(Op::Setting, text(Name), std::move(Content)));
      Body.add(children(Name));
    }
    return node(Op::If, std::move(Condition), std::move(Body));
  }

  /// Reads up to and including the tag that closes \p Parent.
  Node children(StringRef Parent) {
    Nesting Level(*this);
    Node Body;
    while (skipPast("<"), !atEnd()) {
      if (consume("!--")) {
        skipPast("-->");
      } else if (consume("/")) {
        skipPast(">");
        break;
      } else if (llvm::isAlpha(peek())) {
        Body.add(element(Parent));
      }
    }
    return Body;
  }
};
} // namespace

Program readMSBuild(const Value &Source) {
  return MSBuildReader(Source).read();
}

} // namespace cudamigrate::build
