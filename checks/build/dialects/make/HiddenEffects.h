#ifndef CUDA_MIGRATE_BUILD_DIALECTS_MAKE_HIDDENEFFECTS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_MAKE_HIDDENEFFECTS_H

#include "checks/build/dialects/RunOrder.h"

/// What changes a makefile's compiler without being an assignment of its own.
namespace cudamigrate::build {

/// Whether $(eval), or an assignment to a computed name, may set \p Name.
bool mayBeSetUnseen(const RunOrder &Order, StringRef Name);

/// Whether $(shell) is known to work, and to get the POSIX shell of the
/// recipes.
bool runsPlainShell(const RunOrder &Order);

/// Whether the line \p At of a recipe shares its shell with an earlier one that
/// may change what a program's name means.
bool followsSetupInOneShell(const RunOrder &Order, size_t At);

/// The step that gives commands to a shell in which a guard's pipeline means
/// something else; null if there is none.
const RunOrder::Step *foreignShellIn(const RunOrder &Order);

} // namespace cudamigrate::build

#endif
