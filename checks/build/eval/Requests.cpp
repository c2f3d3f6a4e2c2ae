#include "checks/build/eval/Requests.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/ir/Operations.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

static bool isOldFamily(const Node &Code) {
  if (Code.Does != Op::Literal)
    return Code.Does != Op::Variable && Code.Args.size() == 1 &&
           isOldFamily(Code.Args[0]);
  std::string Name = Code.spelling();
  return llvm::all_of(Name, llvm::isAlpha) && namesRetiredArchitecture(Name);
}

static bool findsOldFamily(const Node &Condition, bool Side) {
  const std::vector<Node> &Args = Condition.Args;
  if (Args.empty() || Condition.Does == Op::Variable)
    return false;
  if (Condition.Does == Op::And || Condition.Does == Op::Or) {
    bool First = findsOldFamily(Args[0], Side);
    bool Second = findsOldFamily(Args[1], Side);
    bool BothHold = Side == (Condition.Does == Op::And);
    return BothHold ? First || Second : First && Second;
  }
  if (Condition.Does == Op::Block || Args.size() == 1)
    return findsOldFamily(Args.back(),
                          Side != (Condition.Function == ops::negate));
  if (Condition.Does != Op::Apply)
    return false;
  // Make compares what a search found with the empty text.
  if (Condition.Function == ops::equal)
    for (bool Second : {false, true})
      if (Args[Second].Does == Op::Literal && Args[Second].Constant.isEmpty())
        return findsOldFamily(Args[!Second], !Side);
  return Side && llvm::any_of(Args, isOldFamily);
}

bool needsRequestForOldGpus(const Node &Condition, const Value &Result,
                            bool Side) {
  if (!findsOldFamily(Condition, Side))
    return false;
  // A default of the project may have that outcome too.
  auto Options = Result.alternatives(limits::ConditionCombinations);
  return Options && llvm::none_of(*Options, [&](const Value &Each) {
           return ops::truthOf(Each) == Side;
         });
}

std::string guessAboutRequest(const Node &Condition) {
  std::string Guess;
  walk(Condition, [&](const Node &Each) {
    if (Guess.empty() && Each.Does == Op::Literal && isOldFamily(Each))
      Guess = describeGuess(Each.spelling(), Convention::ArchitectureOption);
  });
  return Guess;
}

} // namespace cudamigrate::build
