#ifndef CUDA_MIGRATE_CATALOG_LIBRARYBUILDS_H
#define CUDA_MIGRATE_CATALOG_LIBRARYBUILDS_H

#include "checks/core/Release.h"
#include "llvm/Support/VersionTuple.h"

/// Which versions of the libraries around the toolkit are built for which CUDA
/// major. A library is named as in stack/library-builds.tsv, in any letter
/// case: "cuDNN", "tensorrt", "PyTorch".
namespace cudamigrate::catalog {

struct PyTorchBuild {
  Release Version; ///< Of PyTorch.
  Release Toolkit;
  /// Machine code in the Linux x86-64 wheel. Empty if not known.
  std::vector<unsigned> Capabilities;
  StringRef Source; ///< A key for sourceText().
};

/// Newest PyTorch first, then newest toolkit first.
ArrayRef<PyTorchBuild> pyTorchBuilds();

struct LibraryBuilds {
  unsigned CudaMajor = 0;
  llvm::VersionTuple Oldest;
  /// Includes the versions that begin with it. Empty while the builds go on.
  llvm::VersionTuple Newest;
  /// With the zero of "25.08".
  std::string OldestSpelled;
};

/// Oldest CUDA major first.
std::vector<LibraryBuilds> buildsOf(StringRef Library);

/// The oldest version of \p Library that is known to be built for the major
/// release of \p Toolkit.
std::optional<llvm::VersionTuple> oldestBuild(StringRef Library,
                                              Release Toolkit);

} // namespace cudamigrate::catalog

#endif
