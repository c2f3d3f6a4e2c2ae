#ifndef CUDA_MIGRATE_BUILD_MODEL_PASSEDMACROS_H
#define CUDA_MIGRATE_BUILD_MODEL_PASSEDMACROS_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// Whether a command that some build can run passes -D for \p Macro. Of a
/// \p Source whose command lines are known, only those count, and one without
/// the toolkit not beside one with it.
bool passesMacro(const BuildModel &Model, StringRef Macro, StringRef Source,
                 StringRef ProjectRoot);

} // namespace cudamigrate::build

#endif
