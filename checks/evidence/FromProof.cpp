#include "checks/evidence/FromProof.h"

namespace cudamigrate::evidence {

std::string FromProof::judge(Finding &Found, bool IsGuessed) {
  if (!Found.FailsUnderFrom)
    return {};
  IsGuessed |= llvm::is_contained(Found.Guesses, Found.Doubt) ||
               Reached.isBehindGuessedVersion(Found);
  if ((!Found.Doubt.empty() && !IsGuessed) || Reached.needsMacroByHand(Found))
    return "the project builds with " + Old +
           ", which would reject the line too, so no build reaches it";
  if (!Found.Doubt.empty())
    return {};
  std::string Rejects = Old + ", which --from names, rejects this ";
  if (Reached.isBehindMacro(Found)) {
    lowerByDoubt(Found, Rejects + "line too, and it is behind a switch");
  } else if (std::string Switch = Reached.switchOnFile(Found);
             !Switch.empty()) {
    lowerByDoubt(Found, Rejects + "file too, and " + Switch);
    if (isMainFile(Found.File->language()))
      WhyUnbuilt = Found.Doubt;
  }
  return {};
}

void FromProof::doubtIfUnbuilt(Finding &Found) const {
  if (!WhyUnbuilt.empty() && Found.Level == Severity::Error)
    lowerByDoubt(Found, WhyUnbuilt);
}

} // namespace cudamigrate::evidence
