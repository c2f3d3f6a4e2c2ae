#ifndef CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_COMMENTS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_COMMENTS_H

#include "checks/core/LLVM.h"
#include <string>

/// The comments of a format without a reader, which formatOfFile() names.
namespace cudamigrate::build {

/// \p Text with blanks for the comments of \p Format, and for the line feeds
/// that lines are joined over. An unknown format has the commonest marks.
std::string withoutComments(StringRef Text, StringRef Format);

/// Whether \p Format is unknown, and \p Line starts as comments do in others.
bool mayBeComment(StringRef Line, StringRef Format);

} // namespace cudamigrate::build

#endif
