#ifndef CUDA_MIGRATE_REWRITE_WRITES_H
#define CUDA_MIGRATE_REWRITE_WRITES_H

#include "checks/cxx/pp/Condition.h"
#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether the parameter that takes \p Argument lets the callee change it.
/// Unknown if it is not a whole argument of a function of the project.
cxx::Truth calleeMayWrite(const SourceUnit &Unit, TokenRange Argument);

/// Whether the '=' or '{' before \p Value binds a reference that can write.
bool bindsReference(const TokenStream &Tokens, TokenRange Value);

/// Whether a reference, even a const one, may outlast the expression \p Access
/// and refer to it, so that a copy of its value cannot take its place.
bool mayBeReferredTo(const TokenStream &Tokens, TokenRange Access);

/// Whether the expression \p Access is assigned to, or code is given the means
/// to.
bool mayBeWritten(const SourceUnit &Unit, TokenRange Access);

/// Whether \p Access is an argument of a callee that is not known only to read
/// it.
bool isGivenToUnknown(const SourceUnit &Unit, TokenRange Access);

} // namespace cudamigrate::rewrite

#endif
