#include "checks/build/eval/Gates.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Toolkit.h"
#include "checks/build/ir/ReleaseNames.h"
#include "checks/conventions/Platforms.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::build {

Value Gates::inBranch(const Branch &Side, function_ref<Value()> Follow) {
  if (!Side.TestsToolkit && !Side.IsOpen && !Side.IsDoubtful)
    return Follow();
  Around.push_back(Side);
  Value Result = Follow();
  Around.pop_back();
  return Result;
}

Value Gates::inCallee(function_ref<Value()> Follow) {
  llvm::SaveAndRestore Caller(Statement);
  llvm::SaveAndRestore Inside(IsInHelper, Around.back().TestsToolkit &&
                                              !Around.back().HoldsTest);
  return Follow();
}

/// Whether \p Text has a number of one digit, as a minor version is.
static bool hasLoneDigit(StringRef Text) {
  auto Joins = [&](size_t At) {
    return At < Text.size() && (llvm::isAlnum(Text[At]) || Text[At] == '.');
  };
  for (size_t At = 0; At < Text.size(); ++At)
    if (llvm::isDigit(Text[At]) && !Joins(At - 1) && !Joins(At + 1))
      return true;
  return false;
}

void Gates::noteOutcome(const Node &Condition, VersionTest Outcome) {
  ++Events;
  Origin &Where = Outcome.Where = Condition.Where;
  bool MayCompareMinor = false;
  walk(Condition, [&](const Node &Each) {
    Origin Spelled = Each.Constant.origin();
    MayCompareMinor |= Spelled && hasLoneDigit(Each.spelling());
    if (!Where)
      Where = Each.Where ? Each.Where : Spelled;
  });
  if (MayCompareMinor)
    Run.Found.logic().Tests.push_back(Outcome);
}

/// The first text in \p Condition, be it a variable's name, that \p Fits.
static std::string findSpelled(const Node &Condition,
                               function_ref<bool(StringRef)> Fits) {
  std::string Found;
  walk(Condition, [&](const Node &Each) {
    std::string Text = Each.Does == Op::Call ? Each.Name : Each.spelling();
    if (Found.empty() && llvm::any_of(Text, llvm::isAlpha) && !isMadeUp(Text) &&
        Fits(plainName(Text)))
      Found = plainName(Text).str();
  });
  return Found;
}

static bool spellsRelease(const Node &Condition) {
  bool Spells = false;
  walk(Condition, [&](const Node &Each) {
    std::string Text = Each.spelling();
    Spells |= parseToolkitVersion(StringRef(Text).drop_until(llvm::isDigit))
                  .has_value();
  });
  return Spells;
}

/// The guess by which the switch \p Name is on in any CUDA build; or empty.
static std::string guessCudaChoice(StringRef Name) {
  if (guessPlatformSwitch(Name) == Convention::CudaSwitch)
    return describeGuess(Name, Convention::CudaSwitch);
  // USE_GPU_DIRECT chooses a feature.
  if (suggests(Name, Convention::GpuSwitch) &&
      suggests(wordsOf(Name).back(), Convention::GpuSwitch))
    return describeGuess(Name, Convention::GpuSwitch);
  return guessFrom(Name, Convention::CudaCompilerSwitch);
}

std::string Gates::featureSwitch(std::vector<std::string> &Guesses) const {
  for (const Branch &Each : llvm::reverse(Around)) {
    if (!Each.IsOpen || (Each.IsDefault && !Each.TestsToolkit))
      continue;
    auto IsSwitch = [](StringRef Name) { return !namesToolkitVersion(Name); };
    std::string Choice = findSpelled(*Each.Condition, [&](StringRef Name) {
      return IsSwitch(Name) && !guessCudaChoice(Name).empty();
    });
    if (!Choice.empty()) {
      Guesses.push_back(guessCudaChoice(Choice));
      continue;
    }
    std::string Name = findSpelled(*Each.Condition, IsSwitch);
    return Name.empty() ? "a setting" : "'" + Name + "'";
  }
  return "";
}

bool Gates::noteStop() {
  ++Events;
  if (!Statement)
    return false;
  Stop Made;
  Made.Where = Statement;
  for (const Branch &Each : Around) {
    Made.Obstacles.first += Each.IsDoubtful;
    Made.Obstacles.second += Each.IsOpen;
  }
  // Under a further condition it is what the toolkit requires, not a refusal,
  // unless that only lets the user insist.
  std::string Waiver;
  for (const Branch &Each : llvm::reverse(Around)) {
    // Much that is computed with the version carries its trait.
    Made.FollowsTest =
        Each.HoldsTest ||
        (Each.TestsToolkit && (!Each.IsOpen || spellsRelease(*Each.Condition)));
    if (Made.FollowsTest || !Each.Condition)
      break;
    Waiver = findSpelled(*Each.Condition, [](StringRef Name) {
      return suggests(Name, Convention::Waiver);
    });
    if (Waiver.empty())
      break;
  }
  if (Made.FollowsTest) {
    Made.Switch =
        Waiver.empty() ? featureSwitch(Made.Guesses) : "'" + Waiver + "'";
    if (!Waiver.empty())
      Made.Guesses.push_back(describeGuess(Waiver, Convention::Waiver));
    const Value *Catches = Run.Vars.find(CatchesErrors);
    Made.MayBeCaught = (Catches && Catches->integer() != 0) ||
                       (Run.rules().HasHooks && (Run.Flow.Path & Switched) &&
                        Made.Obstacles.second == 0);
    Made.Command = Run.Found.commands().size();
    Run.Found.command(Form::Setting, "", Statement);
  }
  bool IsCertain = Made.FollowsTest && Around.back().TestsToolkit &&
                   Made.Switch.empty() && !Made.MayBeCaught &&
                   !(Run.Flow.Path & (Doubtful | Guessed | Pinned));
  if (std::erase_if(Awaited,
                    [&](const Stop &Each) { return Made.matches(Each); }) &&
      Awaited.empty())
    Run.Work.end();
  Run.Found.logic().Stops.push_back(std::move(Made));
  return IsCertain;
}

} // namespace cudamigrate::build
