#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHELL_INSTALLERS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHELL_INSTALLERS_H

#include "checks/build/dialects/RunOrder.h"

/// The commands that may change which toolkit a script has.
namespace cudamigrate::build {

/// Whether \p Line is known to do no more to the compiler than its recorded
/// assignments say.
bool leavesToolkitAlone(const RunOrder &Order, const RunOrder::Step &Line);

/// Whether \p Line seems to put the compiler in its place, which is spelled
/// with the variables \p Needed. If so, gives the guess that says it, or "".
std::optional<std::string>
seemsToInstallToolkit(const RunOrder::Step &Line,
                      const llvm::StringSet<> &Needed);

} // namespace cudamigrate::build

#endif
