#ifndef CUDA_MIGRATE_REWRITE_MACROSASIDE_H
#define CUDA_MIGRATE_REWRITE_MACROSASIDE_H

#include "checks/core/Finding.h"
#include "checks/cxx/SourceUnit.h"

namespace cudamigrate::rewrite {

/// Sets the macro that is defined at \p Name aside around \p Includes.
/// Not safe, as those headers no longer see the macro.
void repairMacroClash(const cxx::SourceUnit &Unit, cxx::TokenIndex Name,
                      ArrayRef<cxx::ExternalInclude> Includes, Finding &Found);

} // namespace cudamigrate::rewrite

#endif
