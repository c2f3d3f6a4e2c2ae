#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPROPERTIES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPROPERTIES_H

#include "checks/build/dialects/cmake/CMakeCall.h"

/// The commands that set or get the properties of targets and directories.
namespace cudamigrate::build {

Node lowerSetProperties(const CMakeCommand &Call);
Node lowerPropertyCommand(const CMakeCommand &Call);
Node lowerTargetCommand(const CMakeCommand &Call, StringRef Property);
Node lowerDirectoryCommand(const CMakeCommand &Call, StringRef Property);

} // namespace cudamigrate::build

#endif
