#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/shell/WindowsSteps.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

namespace {
class PowerShellStep : WindowsStep {
public:
  using WindowsStep::WindowsStep;

  Node read() {
    while (skip(" \t\n;&"), !atEnd()) {
      if (consume("{"))
        ++OpenBlocks;
      else if (consume("}"))
        OpenBlocks -= OpenBlocks > 0;
      else if (consume("<#"))
        skipPast("#>");
      else if (peek() == '#')
        skipTo("\n");
      else
        statement();
    }
    return std::move(Body);
  }

private:
  /// Takes one byte or construct, as a Unix shell would spell it.
  Value next() {
    size_t Begin = At;
    if (skipExpression())
      return slice(Begin, At);
    if (consume("`\n"))
      return Value::of(" ");
    if (consume("`") && !atEnd())
      return ++At, Value::of("\\") + slice(At - 1, At);
    if (consume("\\"))
      return Value::of("/");
    // @name spreads an array.
    if (At > 0 && Text[At - 1] == ' ' && llvm::isAlpha(peek(1)) && consume("@"))
      return Value::of("${" + takeIdentifier() + "}");
    if (peek() != '$' || (peek(1) != '{' && !isIdentifierByte(peek(1)))) {
      At = std::min(
          At + std::max<size_t>(1, rest().take_while(isIdentifierByte).size()),
          Text.size());
      return slice(Begin, At);
    }
    return Value::of("${" + variableName() + "}");
  }

  /// Takes $name, $env:NAME or ${env:NAME}.
  StringRef variableName() {
    bool IsBraced = consume("${") || !consume("$");
    if (rest().starts_with_insensitive("env:"))
      At += 4;
    StringRef Name = takeIdentifier();
    if (IsBraced)
      skipPast("}");
    return Name;
  }

  /// Takes the words and operators up to the end of the statement.
  std::vector<Value> words() {
    std::vector<Value> Words;
    bool StartsWord = true;
    unsigned Parentheses = 0;
    for (char Quote = 0; !atEnd();) {
      char Byte = peek();
      if (!Quote && !Parentheses &&
          (StringRef("\n;{}").contains(Byte) || (Byte == '#' && StartsWord)))
        break;
      Value Next = next();
      if (Quote || Byte == '"' || Byte == '\'') {
        Quote = Quote == Byte ? '\0' : Quote ? Quote : Byte;
      } else if (!Parentheses && (llvm::isSpace(Byte) || Next.text() == " ")) {
        StartsWord = true;
        continue;
      } else {
        Parentheses += (Byte == '(') - (Parentheses && Byte == ')');
      }
      if (std::exchange(StartsWord, false))
        Words.emplace_back();
      Words.back() += Next;
    }
    return Words;
  }

  /// @("a", "b")
  static Node array(const Value &Spelled) {
    Node List = node(Op::Concat);
    Value Inside = Spelled.trimmed("@()");
    bool AreQuoted = Inside.text().find_first_of("\"'") != std::string::npos;
    for (const Value &Each : Inside.elements(AreQuoted ? "\"'" : ","))
      if (Value Item = Each.trimmed(", \n"); !Item.isEmpty())
        List.add(node(Op::Item, readShellString(Item)));
    return List;
  }

  /// The value of one string or variable, or of several that '+' joins.
  static Node expression(ArrayRef<Value> Words) {
    if (!Words.empty() && StringRef(Words[0].text()).starts_with("@("))
      return Words.size() == 1 ? array(Words[0]) : unknown();
    if (Words.size() == 3 && Words[1].text() == "-join")
      return compute(ops::joinList, expression(Words[0]), expression(Words[2]));
    std::vector<Node> Parts;
    for (auto [I, Each] : llvm::enumerate(Words)) {
      std::string Spelled = Each.text();
      bool IsString = Spelled[0] == '"' || Spelled[0] == '\'';
      bool IsAtom = IsString
                        ? Spelled.size() > 1 && Spelled.back() == Spelled[0]
                    : Spelled[0] == '$' ? Spelled.back() == '}'
                                        : llvm::isDigit(Spelled[0]);
      if (I % 2 ? Spelled != "+" : !IsAtom)
        return unknown();
      if (I % 2 == 0)
        Parts.push_back(readShellString(
            IsString ? Each.slice(1, Spelled.size() - 1) : Each));
    }
    return concat(std::move(Parts));
  }

  bool assignment() {
    size_t Begin = At;
    StringRef Name = peek() == '$' && peek(2) != '{' ? variableName() : "";
    skip(" \t");
    bool Appends = consume("+");
    if (Name.empty() || !consume("=")) {
      At = Begin;
      return false;
    }
    add(node(Appends ? Op::Append : Op::Assign, text(Name),
             expression(words())));
    return true;
  }

  void statement() {
    if (assignment())
      return;
    std::string Keyword = rest()
                              .take_while([](char Byte) {
                                return isIdentifierByte(Byte) ||
                                       StringRef("-./\\").contains(Byte);
                              })
                              .lower();
    Value Line = join(words(), Value::of(" "));
    bool Exports = StringRef(Line.text()).contains("${GITHUB_ENV}");
    if (!Exports &&
        (catalog::ruleValue("prints-text", Keyword).contains("ps1") ||
         isOneOf(Keyword, {"if", "elseif", "else", "for", "foreach", "while",
                           "switch", "function", "write"})))
      return;
    // It has many ways to append a string to that file.
    if (Exports)
      for (const Value &Each : Line.elements("\""))
        if (StringRef(Each.text()).contains('='))
          return add(readShell(Value::of("echo \"") + Each +
                               Value::of("\" >> $GITHUB_ENV"))
                         .Body);
    add(readShell(Line).Body);
  }
};
} // namespace

Node readPowerShellStep(const Value &Source) {
  return PowerShellStep(Source).read();
}

} // namespace cudamigrate::build
