#ifndef CUDA_MIGRATE_BUILD_MODEL_STANDARDS_H
#define CUDA_MIGRATE_BUILD_MODEL_STANDARDS_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// A C++ standard that a compilation asks for.
struct Standard {
  Word Spelling; ///< The "14" of "-std=c++14".
  unsigned Year = 0;
  /// As cxx_std_14: it raises the compiler's default and never lowers it.
  bool IsMinimum = false;
};

/// 2014 for "14" and "1y". A name that is not known counts as a late standard.
unsigned yearOf(StringRef Spelling);
/// In the order in which they override each other.
std::vector<Standard> standardsOf(const Compilation &Job);
/// CMake raises a target's standard to what the targets that it links require.
/// Says why that may happen here; or empty.
std::string whyStandardMayRise(const Compilation &Job, const BuildModel &Model,
                               unsigned RequiredYear);
/// Whether \p Job names no source because it holds for all of the project's.
bool holdsForAllSources(const Compilation &Job);

} // namespace cudamigrate::build

#endif
