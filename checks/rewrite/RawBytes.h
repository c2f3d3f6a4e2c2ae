#ifndef CUDA_MIGRATE_REWRITE_RAWBYTES_H
#define CUDA_MIGRATE_REWRITE_RAWBYTES_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether the project may fill a value of the toolkit's \p Type without regard
/// to that type, as from a file or a message that an older release wrote.
bool mayComeFromBytes(cxx::SourceIndex &Index, StringRef Type);

} // namespace cudamigrate::rewrite

#endif
