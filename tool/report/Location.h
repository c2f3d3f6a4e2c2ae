#ifndef CUDA_MIGRATE_REPORT_LOCATION_H
#define CUDA_MIGRATE_REPORT_LOCATION_H

#include "tool/report/Report.h"
#include "llvm/ADT/StringMap.h"

namespace cudamigrate::report {

/// relativePath(), worked out once for each file.
class PathNames {
public:
  explicit PathNames(const Run &Scan) : Directory(Scan.WorkingDirectory) {}

  StringRef operator()(StringRef Path);
  StringRef operator()(const Finding &Item) {
    return (*this)(Item.File->path());
  }

private:
  StringRef Directory;
  llvm::StringMap<std::string> Known;
};

/// As SourceFile::position(), but the column counts Unicode code points. A
/// byte that is not valid UTF-8 counts as one.
Position codePointPosition(const SourceFile &File, unsigned Offset);

/// The part of a line that a report shows: all of it, unless it is so long
/// that only the surroundings of \p Offset are of use.
ByteRange shownPartOfLine(const SourceFile &File, unsigned Offset);

} // namespace cudamigrate::report

#endif
