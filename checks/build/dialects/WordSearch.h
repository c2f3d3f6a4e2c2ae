#ifndef CUDA_MIGRATE_BUILD_DIALECTS_WORDSEARCH_H
#define CUDA_MIGRATE_BUILD_DIALECTS_WORDSEARCH_H

#include "checks/core/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudamigrate::build {

/// Whether \p Text has \p Name as a word, and what follows it \p Fits.
bool hasName(StringRef Text, StringRef Name,
             function_ref<bool(StringRef)> Fits = {});
/// Whether a line of the script \p Text has \p Name after a grep.
bool grepsFor(StringRef Text, StringRef Name);

/// Whether \p Text, which follows a name, assigns to that.
bool startsAssignment(StringRef Text);

/// Whether \p Text has a wildcard or a variable before \p Extension, or a
/// string that is only that.
bool hasPatternFor(StringRef Text, StringRef Extension);

} // namespace cudamigrate::build

#endif
