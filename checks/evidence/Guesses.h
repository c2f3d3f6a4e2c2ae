#ifndef CUDA_MIGRATE_EVIDENCE_GUESSES_H
#define CUDA_MIGRATE_EVIDENCE_GUESSES_H

#include "checks/build/model/BuildModel.h"
#include "checks/core/Finding.h"
#include "checks/core/Options.h"

namespace cudamigrate::evidence {

/// Notes a guess for \p Found, which is in a build file and has a safe fix, if
/// each word that it is about owes its text or its place to one.
void restOnGuessedWords(Finding &Found, const build::BuildModel &Build);

/// Tells --trace the guesses on which \p Found rests, and asks for a review of
/// them before its fix is applied.
void discloseGuesses(Finding &Found, const Options &Opts);

} // namespace cudamigrate::evidence

#endif
