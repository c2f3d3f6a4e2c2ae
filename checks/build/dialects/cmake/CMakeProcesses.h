#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPROCESSES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPROCESSES_H

#include "checks/build/dialects/cmake/CMakeCall.h"

/// The commands that run programs.
namespace cudamigrate::build {

/// Each COMMAND of execute_process or add_custom_command, in a pipe or not.
Node lowerCommandLines(const CMakeCommand &Call, Op Between);
Node lowerExecuteProcess(const CMakeCommand &Call);

} // namespace cudamigrate::build

#endif
