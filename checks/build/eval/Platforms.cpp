#include "checks/build/eval/Platforms.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/VariableNames.h"
#include "checks/conventions/Platforms.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

static bool seemsToLeaveCuda(const Node &Condition, bool Side);

/// The text that \p Code always has, in lower case; otherwise empty.
static std::string constantText(const Node &Code) {
  return (Code.Args.size() == 1 && Code.Does != Op::Variable) ||
                 Code.Function == ops::orElse
             ? constantText(Code.Args.back())
             : StringRef(Code.spelling()).lower();
}

/// \p Subject equals \p Constant, or if not \p Side does not.
static bool comparisonLeavesCuda(const Node &Subject, StringRef Constant,
                                 bool Side) {
  if (isOneOf(Constant, {"1", "on", "yes", "y", "true"}))
    return seemsToLeaveCuda(Subject, Side);
  if (isOneOf(Constant, {"0", "off", "no", "n", "false"}))
    return seemsToLeaveCuda(Subject, !Side);
  // As in BACKEND STREQUAL "hip".
  return Side &&
         (guessPlatformSwitch(Constant) == Convention::OtherVendorSwitch ||
          (wordsOf(Constant).size() == 1 &&
           suggests(Constant, Convention::OtherPlatformValue)));
}

/// Whether, going by its names, no CUDA build gives \p Condition that outcome.
static bool seemsToLeaveCuda(const Node &Condition, bool Side) {
  const std::vector<Node> &Args = Condition.Args;
  if (Condition.Does == Op::Variable || Condition.Does == Op::Defined ||
      Condition.Does == Op::Call)
    return guessPlatformSwitch(Condition.Does == Op::Call
                                   ? Condition.Name
                                   : Args[0].spelling()) ==
           (Side ? Convention::OtherVendorSwitch : Convention::CudaSwitch);
  if (Condition.Does == Op::And || Condition.Does == Op::Or) {
    bool First = seemsToLeaveCuda(Args[0], Side);
    bool Second = seemsToLeaveCuda(Args[1], Side);
    bool BothHold = Side == (Condition.Does == Op::And);
    return BothHold ? First || Second : First && Second;
  }
  if (Condition.Function == ops::equal)
    return comparisonLeavesCuda(Args[0], constantText(Args[1]), Side) ||
           comparisonLeavesCuda(Args[1], constantText(Args[0]), Side);
  // Anything else with one operand passes its truth on.
  return Args.size() == 1 &&
         seemsToLeaveCuda(Args[0], Side != (Condition.Function == ops::negate));
}

Traits platformOf(const Node &Condition, bool Side, const Node *Body) {
  auto SetsUp = [](const Node &Each) {
    return Each.Does != Op::Marked && (Each.Marks & OtherPlatform);
  };
  bool IsForOther =
      Body && (SetsUp(*Body) ||
               (Body->Does == Op::Block && llvm::any_of(Body->Args, SetsUp)));
  if (IsForOther)
    walk(*Body, [&](const Node &Each) {
      IsForOther &= Each.Does == Op::Marked || !(Each.Marks & CudaOnly);
    });
  return IsForOther                          ? OtherPlatform
         : seemsToLeaveCuda(Condition, Side) ? SeemsOtherPlatform
                                             : 0;
}

std::string guessAboutPlatform(const Node &Condition) {
  std::string Found;
  walk(Condition, [&](const Node &Each) {
    std::string Name = Each.Does == Op::Call ? Each.Name : Each.spelling();
    if (std::optional<Convention> Guess = guessPlatformSwitch(Name);
        Guess && Found.empty())
      Found = describeGuess(plainName(Name), *Guess);
    else if (Found.empty() && isWholly(Name, Convention::OtherPlatformValue))
      Found = describeGuess(Name, Convention::OtherPlatformValue);
  });
  return Found;
}

} // namespace cudamigrate::build
