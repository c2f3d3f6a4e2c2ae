#ifndef CUDA_MIGRATE_REWRITE_OLDESTRELEASE_H
#define CUDA_MIGRATE_REWRITE_OLDESTRELEASE_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// The oldest release that must compile \p Used: --from, or a later one if a
/// guard or the age of the name already keeps older ones away.
Release oldestRelease(const SourceUnit &Unit, const Use &Used);

} // namespace cudamigrate::rewrite

#endif
