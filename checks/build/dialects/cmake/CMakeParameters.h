#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPARAMETERS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPARAMETERS_H

#include "checks/build/ir/Layout.h"

namespace cudamigrate::build {

class BuildModel;

/// Whether \p Call runs a function or macro of the project that takes the
/// argument \p Position, or a later one, by its place.
bool isBoundByPosition(const Layout::Statement &Call, size_t Position,
                       const BuildModel &Model);

} // namespace cudamigrate::build

#endif
