#ifndef CUDA_MIGRATE_REWRITE_KEPTPATCHES_H
#define CUDA_MIGRATE_REWRITE_KEPTPATCHES_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// A patch file that the build may apply, and that has a line which one of \p
/// Edits changes or parts from the next; null if there is none.
const SourceFile *patchBrokenBy(cxx::SourceIndex &Index, ArrayRef<Edit> Edits);

} // namespace cudamigrate::rewrite

#endif
