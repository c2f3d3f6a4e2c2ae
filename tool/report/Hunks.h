#ifndef CUDA_MIGRATE_REPORT_HUNKS_H
#define CUDA_MIGRATE_REPORT_HUNKS_H

#include "tool/report/EditedFiles.h"
#include "tool/report/Location.h"

namespace cudamigrate::report {

/// Neighbouring lines that a fix changes. For display only: the lines are
/// printable, and very long ones are cut to the surroundings of the edit.
struct Hunk {
  StringRef Path;
  unsigned Line = 0; ///< Of the first removed line, or where lines are added.
  std::vector<std::string> Removed;
  std::vector<std::string> Added;
};

/// The fix of \p Item, which must have one, in order of path and line.
std::vector<Hunk> hunksOf(const Finding &Item, EditedFiles &FileOf);

} // namespace cudamigrate::report

#endif
