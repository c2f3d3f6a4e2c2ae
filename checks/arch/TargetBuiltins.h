#ifndef CUDA_MIGRATE_ARCH_TARGETBUILTINS_H
#define CUDA_MIGRATE_ARCH_TARGETBUILTINS_H

#include "checks/arch/SourceBranches.h"

namespace cudamigrate::arch {

/// A source may define for the device what the toolkit lacks for an old target.
std::optional<UnreadySource> judgeDefinitions(const SourceFile &File,
                                              unsigned Old, unsigned New);

} // namespace cudamigrate::arch

#endif
