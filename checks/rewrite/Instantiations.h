#ifndef CUDA_MIGRATE_REWRITE_INSTANTIATIONS_H
#define CUDA_MIGRATE_REWRITE_INSTANTIATIONS_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether \p Going may be what instantiates a variable of the project whose
/// initializer has an effect, which runs even if \p Going never does.
bool mayInstantiateEffect(const SourceUnit &Unit, TokenRange Going);

} // namespace cudamigrate::rewrite

#endif
