#ifndef CUDA_MIGRATE_BUILD_MODEL_BYSTANDERS_H
#define CUDA_MIGRATE_BUILD_MODEL_BYSTANDERS_H

#include "checks/core/Workspace.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// The Python modules of \p Tree that start no build, and that neither import
/// nor name any of the real paths \p Scanned, directly or through others. Empty
/// unless they are most of the build files' bytes.
llvm::StringSet<> bystandersOf(ArrayRef<StringRef> Scanned, Workspace &Files,
                               const Project &Tree);

} // namespace cudamigrate::build

#endif
