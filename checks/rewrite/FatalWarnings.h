#ifndef CUDA_MIGRATE_REWRITE_FATALWARNINGS_H
#define CUDA_MIGRATE_REWRITE_FATALWARNINGS_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// A warning that may be an error in the units of \p File, by an option or a
/// pragma, and that new code, or only the call of a helper, is not known to
/// pass; or empty.
StringRef untriedWarningIn(cxx::SourceIndex &Index, const SourceFile &File,
                           bool IsOnlyCall);

} // namespace cudamigrate::rewrite

#endif
