#ifndef CUDA_MIGRATE_STACK_DEPENDENCYFINDING_H
#define CUDA_MIGRATE_STACK_DEPENDENCYFINDING_H

#include "checks/build/model/Dependency.h"
#include "checks/core/Finding.h"

namespace cudamigrate::stack {

/// The guess, if only its name or tag ties \p Each to a toolkit; else empty.
std::string guessAboutTag(const build::Dependency &Each, Release To);

/// A warning that says why \p Old does not serve \p To, then \p Context, then
/// which versions do.
Finding warnOfOld(const build::Dependency &Old, const Twine &Context,
                  Release To);

} // namespace cudamigrate::stack

#endif
