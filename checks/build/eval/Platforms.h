#ifndef CUDA_MIGRATE_BUILD_EVAL_PLATFORMS_H
#define CUDA_MIGRATE_BUILD_EVAL_PLATFORMS_H

#include "checks/build/ir/Program.h"

namespace cudamigrate::build {

/// OtherPlatform or SeemsOtherPlatform, if no CUDA build runs \p Body, the
/// branch for the outcome \p Side of \p Condition. \p Body may be null.
Traits platformOf(const Node &Condition, bool Side, const Node *Body);

/// For a branch that is SeemsOtherPlatform: the guess, or empty.
std::string guessAboutPlatform(const Node &Condition);

} // namespace cudamigrate::build

#endif
