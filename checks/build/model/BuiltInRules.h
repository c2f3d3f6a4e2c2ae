#ifndef CUDA_MIGRATE_BUILD_MODEL_BUILTINRULES_H
#define CUDA_MIGRATE_BUILD_MODEL_BUILTINRULES_H

#include "checks/build/eval/BuildTree.h"
#include "checks/build/model/Compilation.h"
#include "checks/core/Workspace.h"

namespace cudamigrate::build {

/// What a build tool compiles by itself, although no command names it.
std::vector<Compilation> builtInCompilations(ArrayRef<Command> Commands,
                                             const Project &Tree,
                                             BuildTree &Read);

} // namespace cudamigrate::build

#endif
