#ifndef CUDA_MIGRATE_REWRITE_QUALIFIEDCALLS_H
#define CUDA_MIGRATE_REWRITE_QUALIFIEDCALLS_H

#include "checks/core/Finding.h"
#include "checks/cxx/SourceUnit.h"

namespace cudamigrate::rewrite {

/// Puts \p Namespace before the call of \p Name.
/// Not safe, as the call may have meant another function.
void repairUnqualifiedCall(const cxx::SourceUnit &Unit, cxx::TokenIndex Name,
                           StringRef Namespace, Finding &Found);

} // namespace cudamigrate::rewrite

#endif
