#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONATTRIBUTES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONATTRIBUTES_H

#include "checks/catalog/Stack.h"
#include "checks/core/SourceFile.h"

namespace cudamigrate::build {

struct LostAttribute {
  catalog::Loss Lost;
  ByteRange Name;
  /// Whether the object can only be of the class that has lost it.
  bool IsEstablished = false;
  /// Whether the module tests the version in a way that may keep it from here.
  bool MayBeGuarded = false;
  /// Whether its value is used, as against called or assigned.
  bool IsRead = false;
  /// As in `from tensorrt import ResizeMode`.
  bool IsImport = false;
  /// The guess by which the module has such a test; or empty.
  std::string Guess = {};
};

/// Where \p File uses what the Python module of \p Target has lost, other than
/// under a handler of the error or a test that this version fails.
std::vector<LostAttribute>
lostAttributes(const SourceFile &File, const catalog::LibraryVersion &Target);

} // namespace cudamigrate::build

#endif
