#ifndef CUDA_MIGRATE_CONFIG_COMPILECOMMANDS_H
#define CUDA_MIGRATE_CONFIG_COMPILECOMMANDS_H

#include "checks/core/Options.h"

namespace cudamigrate::config {

/// As Options::Database.
using CompileDatabase = llvm::StringMap<std::vector<CompileFlags>>;

/// Reads the compile_commands.json that \p Path names or holds.
Expected<CompileDatabase> loadCompileDatabase(StringRef Path);

} // namespace cudamigrate::config

#endif
