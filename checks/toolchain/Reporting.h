#ifndef CUDA_MIGRATE_TOOLCHAIN_REPORTING_H
#define CUDA_MIGRATE_TOOLCHAIN_REPORTING_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::toolchain {

/// A finding of this family at \p Where, which must be spelled somewhere.
Finding findingAt(build::Origin Where, Severity Level, StringRef Symbol,
                  const Twine &Message);
/// An error, unless the conditions around \p Word were not understood.
Severity severityOf(const build::Word &Word);

/// Makes \p Found a warning, as the evidence lacks what \p Doubt says.
void castDoubt(Finding &Found, const Twine &Doubt);
/// Likewise for a text of describeGuess(), on which \p Found then rests.
void castGuess(Finding &Found, StringRef Guess);
/// Makes the fix of \p Found, if it has a safe one, unsafe for \p Reason.
void askForReview(Finding &Found, const Twine &Reason);

} // namespace cudamigrate::toolchain

#endif
