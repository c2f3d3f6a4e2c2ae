#ifndef CUDA_MIGRATE_CONFIG_CONFIGDUMP_H
#define CUDA_MIGRATE_CONFIG_CONFIGDUMP_H

#include "tool/config/Settings.h"
#include "llvm/Support/raw_ostream.h"

namespace cudamigrate::config {

/// Writes \p InForce as a configuration file.
void writeConfigFile(const Configuration &InForce,
                     ArrayRef<std::string> ExcludePatterns,
                     const Vocabulary &Known, llvm::raw_ostream &Out);

} // namespace cudamigrate::config

#endif
