#ifndef CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_PLAINTEXT_H
#define CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_PLAINTEXT_H

#include "checks/build/ir/Value.h"

/// What is code in a file whose format is not known.
namespace cudamigrate::build {

/// The code cells of \p Source if it is a notebook; nothing if it is a
/// package's metadata or a generated script of a web page; otherwise all of it.
Value codeOf(const Value &Source, StringRef Extension);

/// \p Text with blanks for what common formats take as comments, and for the
/// line feeds that they join lines over.
std::string withoutComments(StringRef Text, StringRef Extension);

} // namespace cudamigrate::build

#endif
