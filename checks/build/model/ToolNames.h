#ifndef CUDA_MIGRATE_BUILD_MODEL_TOOLNAMES_H
#define CUDA_MIGRATE_BUILD_MODEL_TOOLNAMES_H

#include "checks/build/ir/Command.h"

namespace cudamigrate::build {

/// Whether a tool defines the function or keyword \p Name, but for another
/// language than that of \p In. There it is a name like any other.
bool isBorrowed(const Command &In, StringRef Name);
/// As catalog::findBuildName(), but null for a name that is borrowed.
const catalog::BuildName *toolNameIn(const Command &In, StringRef Name);
/// The name of \p Call without its module or object.
StringRef functionOf(const Command &Call);
/// Whether \p Call is a function of its own build tool that makes a target or
/// takes a compiler's options.
bool isToolFunction(const Command &Call);

} // namespace cudamigrate::build

#endif
