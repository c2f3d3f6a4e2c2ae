#ifndef CUDA_MIGRATE_REWRITE_OVERLOADGUARDS_H
#define CUDA_MIGRATE_REWRITE_OVERLOADGUARDS_H

#include "checks/catalog/Overloads.h"
#include "checks/core/Finding.h"
#include "checks/cxx/SourceUnit.h"

namespace cudamigrate::rewrite {

/// Keeps the project's \p Definition where the toolkit lacks \p Added.
/// Not safe, as the toolkit's definition may give another result.
void repairOverloadClash(const cxx::SourceUnit &Unit,
                         cxx::TokenRange Definition,
                         const catalog::AddedOverload &Added, Release Since,
                         Finding &Found);

} // namespace cudamigrate::rewrite

#endif
