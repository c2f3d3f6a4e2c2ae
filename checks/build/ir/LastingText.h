#ifndef CUDA_MIGRATE_BUILD_IR_LASTINGTEXT_H
#define CUDA_MIGRATE_BUILD_IR_LASTINGTEXT_H

#include "checks/core/LLVM.h"

namespace cudamigrate::build {

/// A copy of \p Text that is never freed, so that values can share it without
/// counting. Each distinct text is kept once, which bounds what a server holds.
StringRef lastingText(const Twine &Text);

} // namespace cudamigrate::build

#endif
