#ifndef CUDA_MIGRATE_CATALOG_BUILDNAMES_H
#define CUDA_MIGRATE_CATALOG_BUILDNAMES_H

#include "checks/core/LLVM.h"
#include <cstdint>

/// The names in build files whose meaning a tool defines.
namespace cudamigrate::catalog {

/// What a variable, property or keyword argument holds.
enum class Content : std::uint8_t {
  Other,
  CudaSources,
  Options,
  Definitions,
  IncludeDirectories,
  SearchPath,      ///< Include directories for every compiler.
  ToolkitRoot,     ///< The toolkit's directory, or one directly below it.
  ToolkitInclude,  ///< Its include directory alone.
  ToolkitIncludes, ///< Those that CMake works out from nvcc.
  Libraries,
  Cccl, ///< A CMake target that brings Thrust, CUB and libcu++.
  Standard,
  Features, ///< cxx_std_17
  Separable,
  HostCompiler,
  Toolset,
  SharedLibrary, ///< A function that makes one.
  Executable,    ///< Likewise.
  Architectures,
  ArchitecturePairs,  ///< compute_75,sm_75
  CMakeArchitectures, ///< 75-real
  TorchArchitectures, ///< 7.5+PTX
  Version,            ///< 13.0
  FullVersion,        ///< 13.0.88
  Major,
  Minor,
};

enum class Compiler : std::uint8_t { Any, Nvcc, Host, Linker };

struct BuildName {
  StringRef Name;
  Content Holds = Content::Other;
  Compiler For = Compiler::Any;
  /// Whether the tool reads it without a build file's asking.
  bool IsReadByTool = false;
};

ArrayRef<BuildName> buildNames();
/// Null if no tool defines it in this very spelling.
const BuildName *findBuildName(StringRef Name);
Content contentOf(StringRef Name);
/// Whether an installer puts the toolkit in \p Path, as in
/// /usr/local/cuda-12.4.
bool isToolkitDirectory(StringRef Path);

} // namespace cudamigrate::catalog

#endif
