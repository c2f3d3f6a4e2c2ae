#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKECOMMANDS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKECOMMANDS_H

#include "checks/build/dialects/cmake/CMakeCall.h"

namespace cudamigrate::build {

/// The made-up variable with what a directory gives to each of its targets.
inline std::string directoryProperty(StringRef Property) {
  return (DirectoryPrefix + Property).str();
}
/// Whether find_package(Package) enables the CUDA language, as PyTorch's does.
inline bool packageEnablesCuda(StringRef Package) {
  return Package == "Torch" || Package == "Caffe2";
}

/// The meaning of a command that opens no block.
Node lowerCommand(const CMakeCommand &Call);

/// Before a flag or a header, these name a variable with the toolkit's answer.
inline constexpr StringLiteral TakesFlag = "takes ", FindsHeader = "finds ";

} // namespace cudamigrate::build

#endif
