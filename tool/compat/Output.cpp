#include "tool/compat/Output.h"
#include "checks/catalog/LibraryBuilds.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::compat {

static std::set<StringRef> driverSources() {
  std::set<StringRef> Keys{catalog::minimumDriverSource()};
  for (const catalog::DriverRelease &Entry : catalog::driverReleases())
    Keys.insert(Entry.Source);
  return Keys;
}

std::set<StringRef> sourcesOf(const Machine &Fleet, const FleetPlan &Plan) {
  std::set<StringRef> Keys = driverSources();
  for (const Gpu &Device : Fleet.Gpus) {
    if (!Device.Source.empty())
      Keys.insert(Device.Source);
    Keys.insert(Device.Generation->Sources.begin(),
                Device.Generation->Sources.end());
  }
  if (Plan.PyTorch)
    Keys.insert(Plan.PyTorch->Source);
  for (const PartialBuild &Build : Plan.Builds)
    if (Build.PyTorch)
      Keys.insert(Build.PyTorch->Source);
  Keys.insert(Plan.Sources.begin(), Plan.Sources.end());
  return Keys;
}

std::set<StringRef> sourcesOfTables() {
  std::set<StringRef> Keys = driverSources();
  for (const catalog::GpuGeneration &Generation : catalog::gpuGenerations())
    Keys.insert(Generation.Sources.begin(), Generation.Sources.end());
  for (const catalog::GpuProduct &Product : catalog::gpuProducts())
    Keys.insert(Product.Source);
  for (const catalog::PyTorchBuild &Build : catalog::pyTorchBuilds())
    Keys.insert(Build.Source);
  return Keys;
}

bool allFit(ArrayRef<FileAudit> Files) {
  return llvm::all_of(Files, [](const FileAudit &File) {
    return File.Unreadable.empty() && !File.DriverFit &&
           llvm::all_of(File.Fits,
                        [](const Fit &Answer) { return Answer.fits(); });
  });
}

} // namespace cudamigrate::compat
