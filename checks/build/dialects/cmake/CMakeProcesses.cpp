#include "checks/build/dialects/cmake/CMakeProcesses.h"
#include "checks/build/dialects/cmake/CMakeVariables.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Whether \p Word ends a command line in a call of \p Command.
static bool isKeywordOf(StringRef Command, StringRef Word) {
  auto IsIn = [&](StringRef Keywords) {
    return llvm::is_contained(llvm::split(Keywords, ' '), Word);
  };
  if (Command == "execute_process")
    return IsIn(
        "COMMAND COMMAND_ECHO COMMAND_ERROR_IS_FATAL ECHO_ERROR_VARIABLE "
        "ECHO_OUTPUT_VARIABLE ENCODING ERROR_FILE ERROR_QUIET "
        "ERROR_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE INPUT_FILE "
        "OUTPUT_FILE OUTPUT_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE "
        "OUTPUT_VARIABLE RESULTS_VARIABLE RESULT_VARIABLE TIMEOUT "
        "WORKING_DIRECTORY");
  return IsIn("BYPRODUCTS COMMAND COMMAND_EXPAND_LISTS COMMENT DEPENDS "
              "JOB_POOL JOB_SERVER_AWARE USES_TERMINAL VERBATIM "
              "WORKING_DIRECTORY") ||
         IsIn(Command == "add_custom_target"
                  ? "SOURCES"
                  : "APPEND CODEGEN DEPENDS_EXPLICIT_ONLY DEPFILE "
                    "IMPLICIT_DEPENDS MAIN_DEPENDENCY OUTPUT POST_BUILD "
                    "PRE_BUILD PRE_LINK TARGET");
}

Node lowerCommandLines(const CMakeCommand &Call, Op Between) {
  std::vector<Node> Lines;
  bool InLine = false;
  for (auto [I, Each] : llvm::enumerate(Call.Args)) {
    std::string Word = Call.keyword(I);
    if (Word == "COMMAND")
      Lines.push_back(node(Op::Run).at(Call.Where));
    if (Word == "ARGS")
      continue;
    if (isKeywordOf(Call.Name, Word))
      InLine = Word == "COMMAND";
    else if (InLine)
      Lines.back().add(Each.IsQuoted ? Each.Code
                                     : node(Op::Fields, asList(Each.Code)));
  }
  Node Result;
  for (Node &Line : Lines)
    Result = node(Between, std::move(Result), std::move(Line));
  return Result;
}

Node lowerExecuteProcess(const CMakeCommand &Call) {
  Node Result = node(
      Op::Block,
      assign(" output", node(Op::Capture, lowerCommandLines(Call, Op::Pipe))));
  for (StringRef Keyword : {"OUTPUT_VARIABLE", "RESULT_VARIABLE"})
    if (size_t At = Call.find(Keyword); At < Call.Args.size())
      Result.add(setVariable(
          Call[At + 1], Keyword == "OUTPUT_VARIABLE"
                            ? variable(" output")
                            : compute(ops::undecided, variable(" output"))));
  return Result;
}

} // namespace cudamigrate::build
