#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_RECEIVER_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_RECEIVER_H

#include "checks/core/LLVM.h"

namespace cudamigrate::build {

/// What Python's readers call a method's first parameter, however the project
/// spells it, and what they call any other variable of that spelling.
inline constexpr StringLiteral Self = "self", OtherSelf = "(self)";

/// The readers' name for the variable \p Name.
inline StringRef canonicalName(StringRef Name, bool IsReceiver) {
  if (IsReceiver)
    return Self;
  return Name == Self ? StringRef(OtherSelf) : Name;
}

/// Whether the canonical \p Path is an attribute of a method's object.
inline bool isOfReceiver(StringRef Path) {
  return Path.consume_front(Self) && Path.starts_with(".");
}

} // namespace cudamigrate::build

#endif
