#include "checks/build/model/DependencyFit.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/LibraryBuilds.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

static Fit fitOfVersions(const PackageSpec &Spec, Release To) {
  std::vector<catalog::LibraryBuilds> Builds =
      catalog::buildsOf(Spec.Known->Library);
  // The table does not say what came before its first row.
  if (Builds.empty() || Builds.front().CudaMajor >= To.Major)
    return Fit::Open;
  const VersionSpecifier &Versions = Spec.Versions;
  std::optional<llvm::VersionTuple> Oldest =
      catalog::oldestBuild(Spec.Known->Library, To);
  if (!Oldest) {
    // Without any row for the toolkit itself, --to is newer than the table.
    bool IsOpen = !catalog::oldestBuild(catalog::ToolkitLibrary, To) ||
                  (Spec.Known->AlsoServesCpu && !Spec.AsksForGpu &&
                   !Versions.hasUpperBound());
    return IsOpen ? Fit::Open : Fit::Old;
  }
  if (!Versions.allowsAny(*Oldest, {}))
    return Fit::Old;
  if (Versions.allowsBefore(*Oldest))
    return Fit::Open;
  return llvm::any_of(Builds,
                      [&](const catalog::LibraryBuilds &Each) {
                        return Each.CudaMajor < To.Major &&
                               Versions.allowsAny(Each.Oldest, Each.Newest);
                      })
             ? Fit::New
             : Fit::OnlyNew;
}

Fit fitOf(const PackageSpec &Spec, Release To) {
  if (Spec.LacksCuda)
    return Fit::Open;
  if (!Spec.CudaMajor)
    return fitOfVersions(Spec, To);
  if (Spec.CudaMajor < To.Major)
    return Fit::Old;
  // A tag does not make a build that was never published.
  bool NeverBuilt = Spec.Known && Spec.Versions.hasUpperBound() &&
                    Spec.Known->Library != catalog::ToolkitLibrary &&
                    catalog::oldestBuild(Spec.Known->Library, To) &&
                    fitOfVersions(Spec, To) == Fit::Old;
  return NeverBuilt ? Fit::Old : Fit::OnlyNew;
}

/// Whether \p Each comes from an index without CUDA builds: that of its
/// command, or the only kind that its file names.
static bool comesWithoutCuda(const Dependency &Each,
                             ArrayRef<const Dependency *> Indexes) {
  bool Lacks = false;
  for (const Dependency *Index : Indexes) {
    if (Index->IsInCommand
            ? Index->Command != Each.Command
            : Each.IsInCommand && !llvm::is_contained(Each.Environments,
                                                      Index->Environments[0]))
      continue;
    if (!Index->Spec.LacksCuda)
      return false;
    Lacks = true;
  }
  return Lacks && !Each.Spec.AsksForGpu && Each.Spec.Known->FollowsPyTorch;
}

/// A lock file lists the toolkit's wheels that one package has brought.
static void findLockedWheels(llvm::MutableArrayRef<Dependency> OfFile,
                             Release To) {
  std::vector<Dependency *> Wheels;
  Dependency *Owner = nullptr;
  bool HasMoved = false;
  for (Dependency &Each : OfFile) {
    HasMoved |= Each.Fits == Fit::OnlyNew;
    if (!Each.Spec.IsExact || Each.IsInCommand ||
        Each.Environments[0] != OfFile.back().Environments[0])
      continue;
    if (Each.Spec.Known && Each.Spec.Known->BringsWheels) {
      if (!Owner || (Owner->Fits != Fit::Old && Each.Fits == Fit::Old))
        Owner = &Each;
    } else if (Each.Fits == Fit::Old &&
               StringRef(Each.Spec.Stem).starts_with("nvidia-") &&
               !catalog::wheelName(Each.Spec.Stem, To).empty()) {
      Wheels.push_back(&Each);
    }
  }
  if (!Owner || Wheels.size() <= limits::WarningsOfOneCause ||
      (HasMoved && Owner->Fits != Fit::Old))
    return;
  Owner->Fits = Fit::Old;
  Owner->LockedWheels = Wheels.size();
  if (!Owner->Spec.CudaMajor)
    Owner->Spec.CudaMajor = Wheels.front()->Spec.CudaMajor;
  for (Dependency *Each : Wheels)
    Each->IsLockedWheel = true;
}

void decideFits(llvm::MutableArrayRef<Dependency> OfFile, Release To) {
  std::vector<const Dependency *> Indexes;
  for (const Dependency &Each : OfFile)
    if (Each.Spec.Is == PackageSpec::Index)
      Indexes.push_back(&Each);
  for (Dependency &Each : OfFile)
    if (!Each.Spec.Known || !comesWithoutCuda(Each, Indexes))
      Each.Fits = fitOf(Each.Spec, To);
  findLockedWheels(OfFile, To);
}

} // namespace cudamigrate::build
