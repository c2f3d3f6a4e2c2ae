#ifndef CUDA_MIGRATE_REWRITE_RUNTIMENEED_H
#define CUDA_MIGRATE_REWRITE_RUNTIMENEED_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

bool isRuntimeFunction(StringRef Word);

/// For a fix that adds a call of the CUDA runtime. Refuses it if a program
/// visibly does not link that, and asks for a review unless all are known to.
void requireRuntime(Patch &Edits);

} // namespace cudamigrate::rewrite

#endif
