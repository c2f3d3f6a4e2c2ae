#ifndef CUDA_MIGRATE_CXX_CLANG_PRELUDE_H
#define CUDA_MIGRATE_CXX_CLANG_PRELUDE_H

#include "checks/core/LLVM.h"

namespace cudamigrate::cxx {

/// The declarations that stand in for the toolkit, the standard library and
/// well-known frameworks when Clang parses a unit.
StringRef preludeText();

/// The type that the framework function \p Name returns or points to, if the
/// prelude declares it with the qualifiers that it has; otherwise empty.
StringRef preludeReturnType(StringRef Name);

} // namespace cudamigrate::cxx

#endif
