#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHELL_RELEASEQUERY_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHELL_RELEASEQUERY_H

#include "checks/core/LLVM.h"
#include <string>

namespace cudamigrate::build {

/// A pipeline that succeeds if \p Version, a command, says that nvcc is of the
/// release \p Major or later. It prints nothing.
std::string releaseTest(const Twine &Version, unsigned Major);

/// A pipeline that prints the major release of \p Compiler, or nothing.
std::string majorQuery(StringRef Compiler);

/// The caveat of a guard that asks an nvcc which the build may not use.
std::string askedCompilerCaveat(StringRef Asked);

} // namespace cudamigrate::build

#endif
