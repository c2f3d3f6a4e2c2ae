#ifndef CUDA_MIGRATE_BUILD_MODEL_SEARCHES_H
#define CUDA_MIGRATE_BUILD_MODEL_SEARCHES_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// Whether a search for a library stops the build if it finds none.
bool isRequiredSearch(const Command &Search);
/// Whether what \p Search finds is linked, and has no other use.
bool isOnlyLinked(const Command &Search, const BuildModel &Model);
/// Whether the build asks if \p Search found anything, and goes on if not.
bool isSearchTested(const Command &Search, const BuildModel &Model);

} // namespace cudamigrate::build

#endif
