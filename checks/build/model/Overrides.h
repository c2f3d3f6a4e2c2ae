#ifndef CUDA_MIGRATE_BUILD_MODEL_OVERRIDES_H
#define CUDA_MIGRATE_BUILD_MODEL_OVERRIDES_H

#include "checks/build/ir/Command.h"

namespace cudamigrate::build {

/// Marks the options of \p Made that a later one replaces: of several -arch,
/// nvcc uses the last.
void markOverridden(Command &Made);

} // namespace cudamigrate::build

#endif
