#ifndef CUDA_MIGRATE_BUILD_DIALECTS_UNREADUSES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_UNREADUSES_H

#include "checks/build/ir/Layout.h"
#include "checks/core/Language.h"
#include "checks/core/SourceFile.h"

namespace cudamigrate::build {

/// Whether each spelling of \p Variable in \p File is in a comment, or in a
/// statement of which the reader's program has all that it does with it.
bool areAllUsesRead(const Layout &Places, const SourceFile &File, Language Lang,
                    StringRef Variable);

} // namespace cudamigrate::build

#endif
