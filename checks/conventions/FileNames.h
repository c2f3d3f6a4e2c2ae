#ifndef CUDA_MIGRATE_CONVENTIONS_FILENAMES_H
#define CUDA_MIGRATE_CONVENTIONS_FILENAMES_H

#include "checks/core/LLVM.h"
#include <string>

namespace cudamigrate {

/// The guess by which the build file at \p Path got its reader. Empty if the
/// file has the name or the extension that its tool documents.
std::string guessKindOfFile(StringRef Path);

} // namespace cudamigrate

#endif
