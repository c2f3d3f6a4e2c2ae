#ifndef CUDA_MIGRATE_CLI_SHAREDHEADERS_H
#define CUDA_MIGRATE_CLI_SHAREDHEADERS_H

#include "checks/core/Workspace.h"
#include "tool/fix/FileChange.h"

namespace cudamigrate::cli {

/// An empty compatibility header for each package in which \p Files create
/// several, in the directory that holds them all.
fix::Changes
sharedHeaders(const fix::Changes &Files, Workspace &Projects,
              function_ref<bool(const std::string &Path)> MayCreate);

} // namespace cudamigrate::cli

#endif
