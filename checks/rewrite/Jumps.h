#ifndef CUDA_MIGRATE_REWRITE_JUMPS_H
#define CUDA_MIGRATE_REWRITE_JUMPS_H

#include "checks/rewrite/Patch.h"

/// C++ forbids a jump past a declaration with an initializer.
namespace cudamigrate::rewrite {

/// Whether \p Code may jump to a label: it has a `goto`, itself or in a macro,
/// or a label, to which a macro from elsewhere may lead.
bool mayHaveGoto(const SourceUnit &Unit, TokenRange Code);

/// Whether \p Code has a label of a switch that starts before it.
bool mayBeSwitchedInto(const SourceUnit &Unit, TokenRange Code);

} // namespace cudamigrate::rewrite

#endif
