#ifndef CUDA_MIGRATE_ARCH_SOURCEBRANCHES_H
#define CUDA_MIGRATE_ARCH_SOURCEBRANCHES_H

#include "checks/arch/Entries.h"
#include "checks/cxx/SourceIndex.h"

namespace cudamigrate::arch {

/// A source whose uses of __CUDA_ARCH__, or whose launch bounds, are not known
/// to mean the same for a target and for the one that takes its place.
struct UnreadySource {
  const SourceFile *File = nullptr;
  /// The build fails for the new target. Otherwise it may, or may differ.
  bool Stops = false;
  /// What the file does, to be followed by the new target's name.
  std::string Fault;
};

/// Asks the project's sources whether a fix may bring in a new target.
class SourceBranches {
public:
  SourceBranches(const build::BuildModel &Build, cxx::SourceIndex &Index)
      : Build(Build), Index(Index) {}

  /// The worst that may be compiled for \p Going, if that becomes \p New.
  std::optional<UnreadySource> unreadyFor(const Entry &Going,
                                          unsigned New) const;

private:
  const build::BuildModel &Build;
  cxx::SourceIndex &Index;
};

} // namespace cudamigrate::arch

#endif
