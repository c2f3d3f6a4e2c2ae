#include "checks/evidence/BuildPremises.h"
#include "checks/conventions/Platforms.h"

namespace cudamigrate::evidence {

using build::Standing;
using cxx::Truth;

cxx::PredefinedMacro BuildPremises::macro(StringRef Name,
                                          const SourceFile &Main) {
  auto Decide = [&](bool IsDefined, std::optional<std::int64_t> Value,
                    const Twine &Reason) {
    Reasons.try_emplace(Name.str(), Reason.str());
    // What the other side of the condition defines is then undefined.
    return cxx::PredefinedMacro{cxx::truthOf(IsDefined), Value,
                                /*FollowsToolkit=*/true};
  };
  if (auto Given = Build.certainDefinition(Name, Main.path());
      Given && (Given->Guess.empty() || Level == Trust::Guesses))
    return Decide(true, Given->Value,
                  "the build always defines '" + Name + "'" +
                      (Given->Guess.empty() ? "" : ", if, " + Given->Guess));
  Standing Passed = Build.standingOf(Name);
  if (Passed == Standing::LeftOut)
    return Decide(false, 0,
                  "the build defines '" + Name + "' only for other toolkits");
  if (Passed == Standing::OtherPlatform)
    return Decide(false, 0,
                  "the build defines '" + Name + "' only for another platform");

  if (std::optional<Convention> Guess = guessPlatformSwitch(Name)) {
    bool IsOn = Guess == Convention::CudaSwitch;
    std::optional<std::int64_t> Value = IsOn ? 1 : 0;
    // Commands that never pass the switch speak against its being on.
    bool MayBeOff =
        IsOn && Passed == Standing::Unnamed && Build.knowsFlagsOf(Main.path());
    if (!MayBeOff && Vendors.areChosenBy(Name, !IsOn))
      return Decide(
          IsOn, Value,
          "the project uses another vendor's toolkit instead of CUDA " +
              Twine(IsOn ? "without '" : "with '") + Name + "'");
    if (Level == Trust::Guesses)
      return Decide(IsOn, Value, describeGuess(Name, *Guess));
    if (IsOn)
      return {};
  }
  if (Level == Trust::Guesses && Passed == Standing::SeemsOtherPlatform)
    return Decide(false, 0,
                  "the build defines '" + Name +
                      "' only behind a switch, and, " +
                      describeGuess(Convention::ForOtherPlatform));
  if (Level == Trust::Closed && Passed == Standing::Unnamed &&
      !Name.starts_with("_"))
    return Decide(false, 0, "no build file defines '" + Name + "'");
  return {};
}

std::string BuildPremises::reasonAgainst(const cxx::Assumption *Assumed) const {
  for (; Assumed; Assumed = Assumed->Outer)
    for (const auto &[Name, Reason] : Reasons)
      if (cxx::containsWord(Assumed->Subject, Name))
        return Reason;
  return Reasons.empty() ? "a header that the build writes rules it out"
                         : Reasons.begin()->second;
}

} // namespace cudamigrate::evidence
