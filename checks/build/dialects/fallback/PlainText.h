#ifndef CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_PLAINTEXT_H
#define CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_PLAINTEXT_H

#include "checks/build/ir/Value.h"

/// What is code in a file whose format is not known.
namespace cudamigrate::build {

/// The code cells of \p Source if it is a notebook; nothing if it is a
/// package's metadata or the search index of a web page; otherwise all of it.
Value codeOf(const Value &Source, StringRef Extension);

/// \p Text with blanks for the comments of \p Format, and for the line feeds
/// that lines are joined over. An unknown format has the commonest marks.
std::string withoutComments(StringRef Text, StringRef Format);

} // namespace cudamigrate::build

#endif
