#ifndef CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_PLAINTEXT_H
#define CUDA_MIGRATE_BUILD_DIALECTS_FALLBACK_PLAINTEXT_H

#include "checks/build/ir/Value.h"

/// What is code in a file whose format is not known.
namespace cudamigrate::build {

/// The extension, or a name that a tool defines, in lower case. A template has
/// the format of what is made from it.
std::string formatOfFile(StringRef Path);

bool isPatch(StringRef Extension);

/// The code cells of a notebook; the lines that a patch adds; nothing of a
/// package's metadata or the search index of a web page; otherwise all.
Value codeOf(const Value &Source, StringRef Extension);

} // namespace cudamigrate::build

#endif
