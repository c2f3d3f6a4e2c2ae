#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONENVIRONMENT_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONENVIRONMENT_H

#include "checks/core/SourceFile.h"

namespace cudamigrate::build {

/// Whether \p File imports only modules that leave the environment alone, and
/// itself only reads that.
bool leavesEnvironmentAlone(const SourceFile &File);

} // namespace cudamigrate::build

#endif
