#ifndef CUDA_MIGRATE_BUILD_MODEL_DEPENDENCYFIT_H
#define CUDA_MIGRATE_BUILD_MODEL_DEPENDENCYFIT_H

#include "checks/build/model/Dependency.h"

namespace cudamigrate::build {

/// How \p Spec stands to \p To by itself.
Fit fitOf(const PackageSpec &Spec, Release To);

/// Sets Fits, LockedWheels and IsLockedWheel in the dependencies of one file.
void decideFits(llvm::MutableArrayRef<Dependency> OfFile, Release To);

} // namespace cudamigrate::build

#endif
