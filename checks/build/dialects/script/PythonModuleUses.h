#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONMODULEUSES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONMODULEUSES_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// A file that does more with a module than import it and read its public
/// attributes, and so may be able to tell it from its successor.
struct ModuleUser {
  const SourceFile *File = nullptr;
  /// It reaches the module through its package, and fails unless that is
  /// loaded.
  bool NeedsItLoaded = false;
};

/// The worst among the project's Python files, for the dotted name \p Module.
ModuleUser otherUserOfModule(StringRef Module, const BuildModel &Model);

/// A Python file that has the name \p Attribute other than to read it from an
/// object, as a fake does; null if there is none.
const SourceFile *otherUserOfAttribute(StringRef Attribute,
                                       const BuildModel &Model);

} // namespace cudamigrate::build

#endif
