#ifndef CUDA_MIGRATE_CORE_TEXTSEARCH_H
#define CUDA_MIGRATE_CORE_TEXTSEARCH_H

#include "checks/core/LLVM.h"

namespace cudamigrate {

/// As StringRef::find(), which looks at one byte at a time. This is for whole
/// files, and for a text that every word of a build is searched for.
size_t findText(StringRef Text, StringRef Part, size_t From = 0);

inline bool containsText(StringRef Text, StringRef Part) {
  return findText(Text, Part) != StringRef::npos;
}

} // namespace cudamigrate

#endif
