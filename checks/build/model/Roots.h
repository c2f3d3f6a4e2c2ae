#ifndef CUDA_MIGRATE_BUILD_MODEL_ROOTS_H
#define CUDA_MIGRATE_BUILD_MODEL_ROOTS_H

#include "checks/build/eval/BuildTree.h"
#include "checks/build/eval/Evaluation.h"
#include "checks/core/Options.h"

namespace cudamigrate::build {

/// Evaluates each build file of \p Tree that no other includes, in an order
/// that depends only on the project. What belongs to an older toolkit that is
/// pinned beside a newer one comes back marked Pinned. The real paths
/// \p LeftOut are read only where another file includes them.
std::vector<Evaluation> evaluateRoots(Workspace &Files, const Project &Tree,
                                      BuildTree &Read, const Options &Opts,
                                      const llvm::StringSet<> &LeftOut);

/// The directory of the build of \p Root, which may add \p Directory from
/// outside its own.
StringRef topOf(const SourceFile &Root, StringRef Directory);

} // namespace cudamigrate::build

#endif
