#ifndef CUDA_MIGRATE_REWRITE_POSIXNAMES_H
#define CUDA_MIGRATE_REWRITE_POSIXNAMES_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Refuses \p Edits, or marks them for review, if \p File has a name of the
/// system headers that NVTX 3 includes and NVTX 2 did not.
void vetForPosixNames(Patch &Edits, const SourceFile &File);

/// Whether a system header that NVTX 3 includes declares \p Name.
bool isPosixName(StringRef Name);

} // namespace cudamigrate::rewrite

#endif
