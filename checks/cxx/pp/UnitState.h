#ifndef CUDA_MIGRATE_CXX_PP_UNITSTATE_H
#define CUDA_MIGRATE_CXX_PP_UNITSTATE_H

#include "checks/cxx/SourceIndex.h"
#include "checks/cxx/pp/MacroTable.h"
#include "checks/cxx/pp/PredefinedMacros.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::cxx {

/// One reading of a file.
struct FileReading {
  /// How the text from an offset on is reached.
  using Region = std::pair<unsigned, Reach>;

  ArrayRef<Region> Regions;
  const FileReading *Earlier = nullptr;
};

/// What the preprocessing of a unit has gathered so far. It is quick to copy,
/// as its tables only point to records that copies share.
struct UnitState {
  explicit UnitState(PredefinedMacros Predefined)
      : Predefined(std::move(Predefined)) {
    startArena();
  }

  /// Leaves the records so far to be shared.
  void startArena() {
    Arenas.push_back(std::make_shared<llvm::BumpPtrAllocator>());
  }
  /// Where new records go.
  llvm::BumpPtrAllocator &arena() { return *Arenas.back(); }
  /// About how much memory it does not share.
  size_t bytes() const {
    return Arenas.back()->getTotalMemory() + Macros.bytes() +
           Readings.getMemorySize() + Files.size() * sizeof(void *) +
           External.size() * sizeof(ExternalInclude);
  }

  MacroTable Macros;
  PredefinedMacros Predefined;
  /// The latest of each file.
  llvm::DenseMap<const SourceFile *, const FileReading *> Readings;
  std::vector<const SourceFile *> Files;
  std::vector<ExternalInclude> External;
  std::vector<const Assumption *> ToolkitIncludes;
  std::vector<const Assumption *> OtherVendorIncludes;
  llvm::SmallSetVector<StringRef, 2> GuessedOff;
  llvm::SmallSetVector<const Limit *, 2> Limits;
  bool PresumedHeader = false;
  size_t DirectivesRead = 0;

  /// What the build and the premises said of macros, which they may not say of
  /// another main file.
  llvm::MapVector<StringRef, bool> DefinedByBuild;
  llvm::MapVector<StringRef, PredefinedMacro> GrantedMacros;

private:
  std::vector<std::shared_ptr<llvm::BumpPtrAllocator>> Arenas;
};

} // namespace cudamigrate::cxx

#endif
