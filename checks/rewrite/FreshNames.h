#ifndef CUDA_MIGRATE_REWRITE_FRESHNAMES_H
#define CUDA_MIGRATE_REWRITE_FRESHNAMES_H

#include "checks/rewrite/Patch.h"

/// Names for what a fix declares.
namespace cudamigrate::rewrite {

/// Whether a new local of \p Function may not be called \p Name.
bool isTakenWithin(const SourceUnit &Unit, TokenRange Function, StringRef Name);

/// \p Wanted, with a number after it if \p IsTaken says so.
std::string firstFree(const Twine &Wanted,
                      function_ref<bool(StringRef)> IsTaken);

/// The name that was wanted where firstFree() gave \p Name.
inline StringRef withoutNumber(StringRef Name) {
  return Name.rtrim("0123456789");
}

} // namespace cudamigrate::rewrite

#endif
