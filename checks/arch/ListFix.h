#ifndef CUDA_MIGRATE_ARCH_LISTFIX_H
#define CUDA_MIGRATE_ARCH_LISTFIX_H

#include "checks/arch/Coverage.h"
#include "checks/arch/OtherReaders.h"
#include "checks/arch/SourceBranches.h"

namespace cudamigrate::arch {

/// Writes the fixes for a project's lists of architectures. A fix is safe if
/// - each toolkit from --from on that accepts a dropped architecture keeps the
///   text as it is, behind a guard that the file's editor could establish;
/// - the others get a list that serves each GPU which the old one served, and
///   which they support;
/// - no item moves in a list that is read by position;
/// - the numbers that change go nowhere but into options for targets;
/// - each source reads the same for a dropped target and for its replacement;
///   and
/// - no number in that list is there only to keep it from being empty.
/// Only a file whose language has no guards loses a target for an old toolkit.
class ListFixer {
public:
  /// \p All is mentionsIn(Build), and must outlive the fixer.
  ListFixer(const build::BuildModel &Build, cxx::SourceIndex &Index,
            ArrayRef<Mention> All);

  /// Gives \p Found a fix for the whole list that holds \p Fault, or else says
  /// why there is none. Threads may do so at once for different files.
  void repair(Finding &Found, const Mention &Fault);

private:
  bool isAtFault(const Entry &Each) const;
  /// The entries of the statement of \p Fault, and of those next to it that
  /// need the same guard.
  ArrayRef<Entry> groupOf(const Mention &Fault) const;
  StringRef obstacleIn(ArrayRef<Entry> Group) const;
  /// Why the build needs an entry that changes as it is; empty if it does not.
  /// Only a list that \p HasOtherReader can be needed for its values.
  std::string dependenceOn(ArrayRef<Entry> Group, bool HasOtherReader);
  /// Why a source may not mean the same for a new target; empty if all do.
  std::string doubtAboutSources(ArrayRef<Entry> Group);
  build::GuardRequest requestFor(ArrayRef<Entry> Group);
  /// A fix that leaves the items to the build's own lower bound, if it has one.
  build::Proposal raiseFloor(const build::Editor &In,
                             const build::GuardRequest &Request);
  std::vector<build::Change> changesOf(ArrayRef<Entry> Group, Release Under);
  const llvm::DenseMap<const Entry *, Fate> &fates(Release Under) const {
    return Plans.at(Under);
  }

  const build::BuildModel &Build;
  cxx::SourceIndex &Index;
  const Release From, To;
  SourceBranches Branches;
  OtherReaders Readers;
  std::vector<std::unique_ptr<build::Editor>> Editors;
  std::vector<Entry> Entries;
  std::map<Release, llvm::DenseMap<const Entry *, Fate>> Plans;
};

} // namespace cudamigrate::arch

#endif
