#ifndef CUDA_MIGRATE_CXX_OTHERVENDORS_H
#define CUDA_MIGRATE_CXX_OTHERVENDORS_H

#include "checks/cxx/pp/TranslationUnit.h"

namespace cudamigrate::cxx {

/// What the sources themselves show about code for another vendor's toolkit.
/// Thread-safe.
class OtherVendors {
public:
  explicit OtherVendors(SourceIndex &Index) : Index(Index) {}

  /// Whether whatever reaches \p Where, in \p File, also includes a header of
  /// such a toolkit or uses its API.
  bool areNeededAt(const TranslationUnit &Unit, const SourceFile &File,
                   const Reach &Where);
  /// Whether a file has such code where \p Switch is as \p IsOn says, and code
  /// for CUDA in a branch that excludes it. That holds whatever the switch is
  /// called; the name only tells which switches are worth the search.
  /// If one of \p Near shows it, the rest of the project is not read.
  bool areChosenBy(StringRef Switch, bool IsOn,
                   ArrayRef<const SourceFile *> Near = {});

private:
  /// The offsets of those includes and uses in \p File.
  ArrayRef<unsigned> signsIn(const SourceFile &File);

  SourceIndex &Index;
  SharedMap<Lazy<std::vector<unsigned>>> Signs;
};

} // namespace cudamigrate::cxx

#endif
