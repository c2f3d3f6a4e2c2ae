#ifndef CUDA_MIGRATE_BUILD_DIALECTS_LISTINGS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_LISTINGS_H

#include "checks/core/SourceFile.h"

/// What build files do with a source or header, by their text alone: every
/// branch of every build counts, with or without CUDA.
namespace cudamigrate::build {

struct Handling {
  /// Each statement that gets the file is known to list it, compile it or leave
  /// it alone. Otherwise it may end up anywhere, and without its neighbours.
  bool IsOnlyCompiled = true;
  /// A statement that is not known to do so gets it, or a build file that is
  /// not followed names it. A mere word that may be its directory is not
  /// enough.
  bool IsHandedOn = false;
  /// A program that gets it and is not known to compile or copy it; or empty.
  std::string Reader;
};

/// Follows the name of \p File, the patterns that match it and \p Directories,
/// which hold it, through \p Builds.
Handling handlingOf(const SourceFile &File, ArrayRef<StringRef> Directories,
                    ArrayRef<const SourceFile *> Builds);

} // namespace cudamigrate::build

#endif
