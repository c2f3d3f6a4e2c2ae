#ifndef CUDA_MIGRATE_REWRITE_OCCURRENCES_H
#define CUDA_MIGRATE_REWRITE_OCCURRENCES_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether \p Test holds for a token \p Word of any source of the project.
bool anyOccurrence(cxx::SourceIndex &Index, StringRef Word,
                   function_ref<bool(const TokenStream &, TokenIndex)> Test);

} // namespace cudamigrate::rewrite

#endif
