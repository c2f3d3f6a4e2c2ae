#include "checks/build/dialects/cmake/CMakeConditions.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/BuildNames.h"
#include "checks/catalog/Installation.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::build {

Node compareTexts(Node Left, StringRef Relation, Node Right) {
  if (Relation.ends_with("EQUAL") && !Relation.contains('_')) {
    Node Same = compute(ops::equal, std::move(Left), std::move(Right));
    return Relation == "EQUAL" ? Same : negation(std::move(Same));
  }
  bool IsInclusive = Relation.consume_back("_EQUAL");
  if ((Relation == "GREATER") != IsInclusive)
    std::swap(Left, Right);
  Node Before = compute(ops::precedes, std::move(Left), std::move(Right));
  return IsInclusive ? negation(std::move(Before)) : Before;
}

Node matchGroup(unsigned Group) {
  return compute(ops::index, variable(LastMatch), number(Group), text(""));
}

StringRef relationNamed(StringRef Name) {
  Name.consume_front("VERSION_");
  return llvm::StringSwitch<StringRef>(Name)
      .Case("LESS", "<")
      .Case("LESS_EQUAL", "<=")
      .Case("EQUAL", "==")
      .Case("GREATER_EQUAL", ">=")
      .Case("GREATER", ">")
      .Default("");
}

Node cmakeVariable(StringRef Name) {
  unsigned Group = 0;
  if (StringRef Rest = Name;
      Rest.consume_front("CMAKE_MATCH_") && !Rest.getAsInteger(10, Group))
    return matchGroup(Group);
  return variable(Name);
}

Node targetExists(Node Name) {
  return node(Op::Defined, node(Op::Concat, text("@target "), std::move(Name)));
}

namespace {
/// Reads the arguments of if().
class ConditionReader {
public:
  ConditionReader(const CMakeCommand &Call, std::string &Problem)
      : Call(Call), Problem(Problem) {}

  // AND and OR bind equally, from the left.
  Node expression(unsigned Depth = 0) {
    Node Left = unary(Depth);
    while (isOneOf(Call.keyword(At), {"AND", "OR"})) {
      Op Does = Call.keyword(At++) == "AND" ? Op::And : Op::Or;
      Left = node(Does, std::move(Left), unary(Depth));
    }
    return Left;
  }

private:
  /// An unquoted name stands for its variable. If it \p MayBeText, then only
  /// where the build sets that variable.
  Node operand(bool MayBeText = false) {
    std::string Word = Call.keyword(At);
    Node Code = Call[At++];
    if (Word.empty() || llvm::isDigit(Word[0]) ||
        !llvm::all_of(Word, isIdentifierByte) ||
        isOneOf(StringRef(Word).upper(),
                {"ON", "OFF", "TRUE", "FALSE", "YES", "NO"}))
      return Code;
    // The version that we presume is that of nvcc, not that of Clang.
    if (Word == "CMAKE_CUDA_COMPILER_ID" &&
        Call.find("CMAKE_CUDA_COMPILER_VERSION") < Call.Args.size())
      return text("NVIDIA");
    bool IsOfCMake =
        catalog::ruleLists("cmake-variable", Word) ||
        (StringRef(Word).starts_with("CMAKE_") && catalog::findBuildName(Word));
    if (MayBeText && !IsOfCMake)
      return compute(ops::orElse, cmakeVariable(Word), std::move(Code));
    return cmakeVariable(Word);
  }

  Node unary(unsigned Depth) {
    std::string Word = Call.keyword(At);
    if (Depth > limits::ReaderNesting.Most) {
      Problem = limits::ReaderNesting.reason();
      At = Call.Args.size();
      return unknown();
    }
    if (Word == "NOT") {
      ++At;
      return negation(unary(Depth + 1));
    }
    if (Word == "(") {
      ++At;
      Node Inner = expression(Depth + 1);
      ++At;
      return Inner;
    }
    if (Word == "DEFINED") {
      At += 2;
      std::string Name = Call.keyword(At - 1);
      auto [Kind, Inner] = StringRef(Name).split('{');
      return node(Op::Defined, Inner.empty()
                                   ? Call[At - 1]
                                   : text(globalName(Inner.drop_back())));
    }
    if (Word == "TARGET")
      return targetExists(Call[(At += 2) - 1]);
    if (isOneOf(Word, {"EXISTS", "COMMAND", "POLICY", "TEST", "IS_DIRECTORY",
                       "IS_ABSOLUTE", "IS_SYMLINK"})) {
      Node Path = Call[(At += 2) - 1];
      bool MayHaveMoved = false;
      walk(Path, [&](const Node &Part) {
        MayHaveMoved |= catalog::hasSignOfMovedPath(Part.spelling());
      });
      return MayHaveMoved ? node(Op::Block, node(Op::Setting, text(Word), Path),
                                 unknown())
                          : unknown();
    }
    return comparison();
  }

  Node comparison() {
    bool IsComputed = At < Call.Args.size() && !Call.Args[At].IsQuoted &&
                      Call[At].Does != Op::Literal;
    Node Left = operand();
    std::string Sign = Call.keyword(At);
    if (At >= Call.Args.size() || isOneOf(Sign, {"AND", "OR", ")"}))
      // In `if(${name})`, the text is in turn the name of a variable.
      return compute(ops::cmakeTruth,
                     IsComputed ? node(Op::Dereference, std::move(Left))
                                : std::move(Left));
    ++At;
    if (Sign == "MATCHES") {
      Node Pattern = Call[At++];
      return node(Op::Block,
                  assign(LastMatch, compute(ops::search, Left, Pattern)),
                  compute(ops::matches, Left, Pattern));
    }
    if (Sign == "IN_LIST")
      return compute(
          ops::contains,
          compute(ops::words, node(Op::Variable, Call[At++]), text(";")),
          std::move(Left));
    if (StringRef Relation = Sign; Relation.consume_front("STR"))
      return compareTexts(std::move(Left), Relation,
                          operand(/*MayBeText=*/true));
    StringRef Relation = relationNamed(Sign);
    Node Right = operand();
    return Relation.empty()
               ? compute(ops::undecided, Left, Right)
               : compute(ops::compare, Left, text(Relation), Right);
  }

  const CMakeCommand &Call;
  std::string &Problem;
  size_t At = 0;
};
} // namespace

Node lowerCondition(const CMakeCommand &Call, std::string &Problem) {
  return ConditionReader(Call, Problem).expression();
}

} // namespace cudamigrate::build
