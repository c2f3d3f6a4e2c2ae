#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_LISTEDNAMES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_LISTEDNAMES_H

#include "checks/core/SourceFile.h"

namespace cudamigrate::build {

class BuildModel;

/// Whether the Python script \p File, or another that loads it, goes through
/// all the names of \p File, and so would notice a new one.
bool namesAreListed(const SourceFile &File, const BuildModel &Model);

} // namespace cudamigrate::build

#endif
