#include "checks/build/dialects/cmake/CMakeQueries.h"
#include "checks/build/dialects/cmake/CMakeCommands.h"
#include "checks/build/dialects/cmake/CMakeVariables.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"

namespace cudamigrate::build {

/// find_package(CUDAToolkit 12.4 EXACT REQUIRED) takes no other release.
static Node lowerExactVersion(const CMakeCommand &Call) {
  Node Version = node(Op::Concat, variable("CUDAToolkit_VERSION"), text("."));
  Node Fits = compute(ops::fits, std::move(Version),
                      node(Op::Concat, Call[1], text(".*")));
  return node(Op::If, negation(std::move(Fits)),
              node(Op::Abort).at(Call.Where));
}

Node lowerFindPackage(const CMakeCommand &Call) {
  std::string Package = Call.keyword(0);
  Node Result = node(Op::Block, node(Op::Project).named(Package),
                     withArguments(Op::Call, Call));
  // A project's own copy of FindCUDA would only hide the toolkit's version.
  if (!isOneOf(Package, {"CUDA", "CUDAToolkit"}))
    Result.add(node(Op::Include, text("**/Find" + Package + ".cmake")));
  else if (std::max(Call.find("EXACT"), Call.find("REQUIRED")) <
           Call.Args.size())
    Result.add(lowerExactVersion(Call));
  return Result;
}

Node lowerFindHeader(const CMakeCommand &Call) {
  std::string Header = Call[Call.keyword(1) == "NAMES" ? 2 : 1].spelling();
  size_t Size = Call.Args.size();
  Node Search = withArguments(Op::Call, Call);
  if (!catalog::ruleLists("probed-header", Header) ||
      std::min(Call.find("HINTS", 1), Call.find("PATHS", 1)) == Size ||
      Call.find("PATH_SUFFIXES", 1) < Size)
    return Search;
  return node(Op::Block, std::move(Search),
              setVariable(Call[0], variable(FindsHeader + Header)));
}

Node lowerFlagCheck(const CMakeCommand &Call) {
  bool AsksHost =
      isOneOf(Call.Name, {"check_c_compiler_flag", "check_cxx_compiler_flag"});
  return node(
      Op::Block,
      setVariable(Call[Call.Args.size() - 1],
                  AsksHost || Call.Args.size() < 2
                      ? unknown()
                      : node(Op::Variable, node(Op::Concat, text(TakesFlag),
                                                Call[Call.Args.size() - 2]))),
      callIfDefined(Call));
}

/// An answer that depends on the toolkit, or else the text that was there.
static Value orAnswer(ArrayRef<Value> Args) {
  Value Answer = Value::unknown().marked(FromToolkit);
  return Args[0].isEmpty() || Args[0].Pieces[0].isUnknown()
             ? Answer
             : Value::choice({Args[0], Answer});
}

Node lowerLikelyFlagCheck(const CMakeCommand &Call) {
  Node Own = withArguments(Op::Call, Call), Result = Call[Call.Args.size() - 1];
  Own.IfUndefined = Fallback::Doubt;
  Node Answer = marked(compute(orAnswer, node(Op::Variable, Result)), 0)
                    .named(describeGuess(Call.Name, Convention::FlagCheck));
  return node(Op::Block, setVariable(Result, std::move(Answer)),
              std::move(Own));
}

/// A command that is of interest only for \p Named, as a call with just those.
static Node withOnly(const CMakeCommand &Call,
                     ArrayRef<CMakeCommand::Argument> Named) {
  return withArguments(Op::Call, {Call.Name, Named, Call.Where});
}

Node lowerFindProgram(const CMakeCommand &Call) {
  size_t End = std::min({Call.find("HINTS", 1), Call.find("PATHS", 1),
                         Call.find("PATH_SUFFIXES", 1), Call.find("DOC", 1)});
  bool IsShort = Call.find("NAMES", 1) == Call.Args.size();
  Node Search = withOnly(
      Call, ArrayRef(Call.Args).take_front(IsShort ? 2 : End).drop_front());
  // The key of each name is the variable that gets the program.
  for (Node &Name : Search.Args)
    Name = node(Op::Item, std::move(Name), text(Call.keyword(0)));
  return node(Op::Block, std::move(Search),
              setVariable(Call[0], unknown(Call.keyword(0))));
}

} // namespace cudamigrate::build
