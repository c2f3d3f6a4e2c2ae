#ifndef CUDA_MIGRATE_REPORT_REMEDIES_H
#define CUDA_MIGRATE_REPORT_REMEDIES_H

#include "checks/core/Finding.h"

namespace cudamigrate::report {

/// The message, followed by what the fix does or what to do by hand.
std::string messageWithRemedy(const Finding &Item, StringRef Separator);

/// The option that applies a fix of this safety.
StringRef fixOption(Safety Level);

} // namespace cudamigrate::report

#endif
