#ifndef CUDA_MIGRATE_BUILD_MODEL_CLEANING_H
#define CUDA_MIGRATE_BUILD_MODEL_CLEANING_H

#include "checks/core/Workspace.h"

namespace cudamigrate::build {

/// Whether a makefile or script of \p Tree removes the files of the directory
/// of
/// \p Path by their extension, as it may where all of them are generated.
bool mayDeleteByPattern(Workspace &Files, const Project &Tree, StringRef Path);

/// Whether one lists or removes all files of that directory, so that it would
/// take a new file at \p Path for a source or a product.
bool mayTakeEveryFile(Workspace &Files, const Project &Tree, StringRef Path);

} // namespace cudamigrate::build

#endif
