#ifndef CUDA_MIGRATE_BUILD_MODEL_LOOSEPACKAGES_H
#define CUDA_MIGRATE_BUILD_MODEL_LOOSEPACKAGES_H

#include "checks/build/model/PackageSpec.h"

namespace cudamigrate::build {

/// The first word of \p Text, which no reader understands, that asks for a
/// package or image of the catalog in a build older than \p To; or empty.
std::string firstOldPackage(StringRef Text, Release To);

} // namespace cudamigrate::build

#endif
