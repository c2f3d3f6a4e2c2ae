#ifndef CUDA_MIGRATE_BUILD_EVAL_REQUESTS_H
#define CUDA_MIGRATE_BUILD_EVAL_REQUESTS_H

#include "checks/build/ir/Program.h"

namespace cudamigrate::build {

/// Whether \p Condition, whose value is \p Result, has the outcome \p Side only
/// if the user names a retired family of GPUs, as in `GPU MATCHES Maxwell`. The
/// targets that follow are then the user's wish, and not the project's.
bool needsRequestForOldGpus(const Node &Condition, const Value &Result,
                            bool Side);
/// The guess on which that rests, as the name may mean something else.
std::string guessAboutRequest(const Node &Condition);

} // namespace cudamigrate::build

#endif
