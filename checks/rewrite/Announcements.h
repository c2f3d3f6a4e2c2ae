#ifndef CUDA_MIGRATE_REWRITE_ANNOUNCEMENTS_H
#define CUDA_MIGRATE_REWRITE_ANNOUNCEMENTS_H

#include "checks/core/Finding.h"
#include "checks/cxx/SourceUnit.h"

namespace cudamigrate::rewrite {

/// Replaces the declaration of the class \p Name at \p At by its header.
/// Not safe, as the code gets another declaration than it had.
void repairAnnouncement(const cxx::SourceUnit &Unit, cxx::TokenIndex At,
                        StringRef Name, Finding &Found);

} // namespace cudamigrate::rewrite

#endif
