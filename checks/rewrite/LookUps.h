#ifndef CUDA_MIGRATE_REWRITE_LOOKUPS_H
#define CUDA_MIGRATE_REWRITE_LOOKUPS_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether a class of Thrust may be all that leads the look-up of a call there.
/// An object can reach any call of its unit, through templates and `auto`.
bool mayLeadLookUp(const SourceUnit &Unit);

/// Whether the project has a stand-in for the class \p Name outside its
/// library's namespace, as earlier versions wrote it.
bool hasGlobalStandIn(const SourceUnit &Unit, StringRef Name);

} // namespace cudamigrate::rewrite

#endif
