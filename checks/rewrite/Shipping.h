#ifndef CUDA_MIGRATE_REWRITE_SHIPPING_H
#define CUDA_MIGRATE_REWRITE_SHIPPING_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether \p File may be installed, copied or compiled at run time, so that it
/// cannot count on a new file at \p Companion. Errs towards yes. Without
/// one, only what a build is seen to hand on counts.
bool leavesTheTree(cxx::SourceIndex &Index, const SourceFile &File,
                   StringRef Companion = "");

/// Whether the project is an extension that PyTorch also builds for ROCm, where
/// it translates the sources unasked.
bool isTranslatedByTorch(cxx::SourceIndex &Index);

/// A program that the build gives \p File, and that is not known to compile or
/// copy it; or empty.
std::string programThatReads(cxx::SourceIndex &Index, const SourceFile &File);

} // namespace cudamigrate::rewrite

#endif
