#include "checks/evidence/Guesses.h"
#include "checks/core/Trace.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::evidence {

void discloseGuesses(Finding &Found, const Options &Opts) {
  if (Found.Guesses.empty())
    return;
  if (Trace *Reasons = Opts.traceOf(*Found.File, Found.Range))
    for (const std::string &Each : Found.Guesses)
      Reasons->note(Trace::Topic::Guess, Each);
  if (Found.Repair && Found.Repair->Level == Safety::Safe) {
    Found.Repair->Level = Safety::Unsafe;
    Found.Repair->Title +=
        "; check that, " + llvm::join(Found.Guesses, ", and that, ");
  }
}

} // namespace cudamigrate::evidence
