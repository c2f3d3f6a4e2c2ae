#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHAREDFILES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHAREDFILES_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// Why a makefile or a script should not gain code of its own language. Both
/// are empty if nothing else is known to read it.
struct OtherReading {
  /// The other language, or a parser of settings, is seen to read it.
  std::string Obstacle;
  /// It holds only settings, and a line that is not understood names it.
  std::string Caveat;
};

const OtherReading &otherReadingOf(const SourceFile &File,
                                   const BuildModel &Model);

} // namespace cudamigrate::build

#endif
