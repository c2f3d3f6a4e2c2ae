#ifndef CUDA_MIGRATE_BUILD_IR_VARIABLENAMES_H
#define CUDA_MIGRATE_BUILD_IR_VARIABLENAMES_H

#include "checks/core/LLVM.h"
#include <string>

/// How a variable's name carries its scope, since builds compute names as text.
namespace cudamigrate::build {

/// Starts the name of a variable in the cache or the environment.
inline constexpr StringLiteral GlobalPrefix = "@";
/// Starts the name of a variable of the calling function or directory.
inline constexpr StringLiteral CallerPrefix = "^";
/// Starts the name of a property of the directory, which outlives a call.
inline constexpr StringLiteral DirectoryPrefix = "directory ";

inline std::string globalName(const Twine &Name) {
  return (GlobalPrefix + Name).str();
}
/// The name as a build file spells it.
inline StringRef plainName(StringRef Name) { return Name.ltrim("@^"); }
/// Whether a reader made the variable up. The blank keeps users' names apart.
inline bool isMadeUp(StringRef Name) { return Name.contains(' '); }

} // namespace cudamigrate::build

#endif
