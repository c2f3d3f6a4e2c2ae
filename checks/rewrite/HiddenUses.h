#ifndef CUDA_MIGRATE_REWRITE_HIDDENUSES_H
#define CUDA_MIGRATE_REWRITE_HIDDENUSES_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether \p Going may be the last to read a name in a way that LastReads.h
/// does not see: a local through a macro, or a private member. Tokens that
/// other fixes take away, as \p GoesToo tells, are no readers.
bool hidesLastRead(const SourceUnit &Unit, TokenRange Going,
                   function_ref<bool(TokenIndex)> GoesToo);

} // namespace cudamigrate::rewrite

#endif
