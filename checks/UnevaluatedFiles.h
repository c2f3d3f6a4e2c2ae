#ifndef CUDA_MIGRATE_UNEVALUATEDFILES_H
#define CUDA_MIGRATE_UNEVALUATEDFILES_H

#include "checks/BlindSpots.h"
#include "checks/core/Check.h"
#include "checks/core/Options.h"
#include "checks/core/Workspace.h"

/// Files in a format without a reader, which are searched for literal flags.
namespace cudamigrate {

struct SearchedFile {
  Findings Found;
  /// That it was not evaluated, and any limit that it reached.
  std::vector<SkippedFile> Skipped;
};

/// Nothing unless \p Path has flags for a compiler of CUDA or an old package;
/// then its findings, none of which is an error. The file is checked by itself,
/// and says nothing about how the project's other files are built. \p Spots is
/// shown the file.
std::optional<SearchedFile> checkUnevaluated(StringRef Path,
                                             cxx::SourceIndex &Index,
                                             BlindSpotFinder &Spots);

} // namespace cudamigrate

#endif
