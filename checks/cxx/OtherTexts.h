#ifndef CUDA_MIGRATE_CXX_OTHERTEXTS_H
#define CUDA_MIGRATE_CXX_OTHERTEXTS_H

#include "checks/cxx/SourceIndex.h"

namespace cudamigrate::cxx {

/// Whether \p Path is an image or the like, in which no word means anything.
bool holdsOnlyNumbers(StringRef Path);

/// The files other than sources that have \p Word and that a tool may act on:
/// build files, those that a tool reads by itself, and any that a build file
/// names, except documents.
ArrayRef<const SourceFile *> otherTextsWith(SourceIndex &Index, StringRef Word);

/// Those that have the file name \p Name.
std::vector<const SourceFile *> otherTextsNaming(SourceIndex &Index,
                                                 StringRef Name);

} // namespace cudamigrate::cxx

#endif
