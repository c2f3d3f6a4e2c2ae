#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEQUERIES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEQUERIES_H

#include "checks/build/dialects/cmake/CMakeCall.h"

/// The commands that ask what the machine has: a package, a file or a flag.
namespace cudamigrate::build {

Node lowerFindPackage(const CMakeCommand &Call);
/// find_path() and find_file() of a header, in directories that the call names.
Node lowerFindHeader(const CMakeCommand &Call);
Node lowerFindProgram(const CMakeCommand &Call);
/// check_compiler_flag() and its kin, unless the project has its own. Whether
/// nvcc takes a flag depends on its version.
Node lowerFlagCheck(const CMakeCommand &Call);
/// A command that only its name makes such a check.
Node lowerLikelyFlagCheck(const CMakeCommand &Call);

} // namespace cudamigrate::build

#endif
