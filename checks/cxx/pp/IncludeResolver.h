#ifndef CUDA_MIGRATE_CXX_PP_INCLUDERESOLVER_H
#define CUDA_MIGRATE_CXX_PP_INCLUDERESOLVER_H

#include "checks/core/Options.h"
#include "checks/core/Workspace.h"
#include "llvm/ADT/DenseMap.h"

namespace cudamigrate::cxx {

/// Finds the project file that an #include means, with or without flags.
class IncludeResolver {
public:
  IncludeResolver(Workspace &Files, const Project &Tree, Release To);

  /// The real path of the file, or empty if it lies outside the project. Looks
  /// beside the includer, then in \p Directories, then for the nearest project
  /// file whose path ends in \p Name.
  StringRef resolve(StringRef Includer, StringRef Name, bool IsAngled,
                    ArrayRef<std::string> Directories) const;

private:
  StringRef findIn(StringRef Directory, StringRef Name, bool LookOnDisk) const;
  StringRef findNearest(StringRef Includer, StringRef Name) const;

  Workspace &Files;
  Release To;
  /// The project's sources and files of unknown kinds, sorted, by name in lower
  /// case.
  llvm::StringMap<SmallVector<StringRef, 1>> ByName;
};

/// Whether \p Name is a header of C, C++ or the operating system, which defines
/// nothing of CUDA's.
bool isSystemHeader(StringRef Name);

} // namespace cudamigrate::cxx

#endif
