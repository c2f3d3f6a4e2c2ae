#ifndef CUDA_MIGRATE_TOOLCHAIN_LOSINGINCLUDES_H
#define CUDA_MIGRATE_TOOLCHAIN_LOSINGINCLUDES_H

#include "checks/cxx/SourceIndex.h"

namespace cudamigrate::toolchain {

/// Whether the project may compile an #include that brought in \p Name under an
/// earlier release, and does not under --to, with none beside it that does. If
/// not, no unit has lost the name.
bool anyIncludeMayLose(cxx::SourceIndex &Index, StringRef Name);

} // namespace cudamigrate::toolchain

#endif
