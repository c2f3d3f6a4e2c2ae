#ifndef CUDA_MIGRATE_EVIDENCE_GUESSES_H
#define CUDA_MIGRATE_EVIDENCE_GUESSES_H

#include "checks/core/Finding.h"
#include "checks/core/Options.h"

namespace cudamigrate::evidence {

/// Tells --trace the guesses on which \p Found rests, and asks for a review of
/// them before its fix is applied.
void discloseGuesses(Finding &Found, const Options &Opts);

} // namespace cudamigrate::evidence

#endif
