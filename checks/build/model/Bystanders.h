#ifndef CUDA_MIGRATE_BUILD_MODEL_BYSTANDERS_H
#define CUDA_MIGRATE_BUILD_MODEL_BYSTANDERS_H

#include "checks/core/Workspace.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// The build files of \p Tree that do not lead to any of the real paths
/// \p Scanned: Python modules that start no build, and the makefiles and Visual
/// Studio projects of other programs. A kind is left out only where it is most
/// of the build, as a finding has the whole evaluated again.
llvm::StringSet<> bystandersOf(ArrayRef<StringRef> Scanned, Workspace &Files,
                               const Project &Tree);

} // namespace cudamigrate::build

#endif
