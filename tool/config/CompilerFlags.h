#ifndef CUDA_MIGRATE_CONFIG_COMPILERFLAGS_H
#define CUDA_MIGRATE_CONFIG_COMPILERFLAGS_H

#include "checks/core/Options.h"
#include "llvm/Support/Error.h"

namespace cudamigrate::config {

/// Picks what the preprocessor sees out of the arguments of nvcc or of a host
/// compiler, run in \p Directory. Fails if an options file cannot be read.
Expected<CompileFlags> parseCompileFlags(ArrayRef<std::string> Arguments,
                                         StringRef Directory);

} // namespace cudamigrate::config

#endif
