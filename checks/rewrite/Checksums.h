#ifndef CUDA_MIGRATE_REWRITE_CHECKSUMS_H
#define CUDA_MIGRATE_REWRITE_CHECKSUMS_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// A file that a tool may act on, and that has the checksum of one that \p
/// Edits change; null if there is none.
const SourceFile *checksumBrokenBy(cxx::SourceIndex &Index,
                                   ArrayRef<Edit> Edits);

} // namespace cudamigrate::rewrite

#endif
