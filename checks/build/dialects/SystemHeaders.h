#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SYSTEMHEADERS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SYSTEMHEADERS_H

#include "checks/build/ir/Program.h"

namespace cudamigrate::build {

/// Whether \p File, which is read as \p Lang and has \p Places, has its tool's
/// keyword for a directory of system headers. A target does not keep that.
bool marksSystemHeaders(const SourceFile &File, Language Lang,
                        const Layout &Places);

} // namespace cudamigrate::build

#endif
