#ifndef CUDA_MIGRATE_ARCH_LAUNCHBOUNDS_H
#define CUDA_MIGRATE_ARCH_LAUNCHBOUNDS_H

#include "checks/arch/SourceBranches.h"

namespace cudamigrate::arch {

inline constexpr StringLiteral BoundsAttribute = "__launch_bounds__";

/// ptxas warns of bounds that ask for more than a multiprocessor holds.
std::optional<UnreadySource> judgeBounds(const SourceFile &File, unsigned New);

} // namespace cudamigrate::arch

#endif
