#ifndef CUDA_MIGRATE_BUILD_MODEL_OWNLIBRARIES_H
#define CUDA_MIGRATE_BUILD_MODEL_OWNLIBRARIES_H

#include "checks/build/model/BuildModel.h"
#include "llvm/Support/VersionTuple.h"

namespace cudamigrate::build {

/// A library of the toolkit that the project fetches for itself.
struct OwnLibrary {
  StringRef Library; ///< As in the catalog.
  const SourceFile *Where = nullptr;
  std::string Directory; ///< It serves the sources below this one.
  /// Whether every build with --to takes it in place of the toolkit's.
  bool IsCertain = false;
  llvm::VersionTuple Version; ///< Empty if it is not known.
  /// Empty unless only a name says that it is this library.
  std::string Guess = {};
};

/// Those that build files download, and the submodules of the repository.
std::vector<OwnLibrary> ownLibrariesOf(const BuildModel &Model,
                                       Workspace &Files, const Project &Tree);

} // namespace cudamigrate::build

#endif
