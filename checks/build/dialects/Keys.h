#ifndef CUDA_MIGRATE_BUILD_DIALECTS_KEYS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_KEYS_H

#include "checks/build/dialects/Holders.h"

namespace cudamigrate::build {

/// Whether \p Code looks up each item of \p List, in a dictionary, by the name
/// of a variable or in a chain of comparisons, and has an entry for \p Number.
bool hasEntryFor(const Program &Code, ListOfItem List, StringRef Number);

} // namespace cudamigrate::build

#endif
