#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_TRANSLATORS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_TRANSLATORS_H

#include "checks/core/SourceFile.h"

namespace cudamigrate::build {

/// Whether the Python \p Script may make another text of \p File.
bool mayTranslate(const SourceFile &Script, const SourceFile &File);

} // namespace cudamigrate::build

#endif
