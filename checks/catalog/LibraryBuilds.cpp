#include "checks/catalog/LibraryBuilds.h"
#include "checks/catalog/Catalog.h"
#include "checks/catalog/HardwareTable.h"
#include "checks/core/Sorting.h"
#include <map>
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view LibraryBuilds, TorchBuilds;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

static llvm::VersionTuple libraryVersion(StringRef Field) {
  llvm::VersionTuple Version;
  return Version.tryParse(Field) ? llvm::VersionTuple() : Version;
}

static PyTorchBuild readPyTorchBuild(Row Fields) {
  PyTorchBuild Build{hardware::release(Fields[0]),
                     hardware::release(Fields[1]),
                     {},
                     Fields[3]};
  for (StringRef Capability : hardware::list(Fields[2]))
    Build.Capabilities.push_back(hardware::number(Capability));
  return Build;
}

ArrayRef<PyTorchBuild> pyTorchBuilds() {
  static const auto All =
      hardware::readAll(embedded::TorchBuilds, readPyTorchBuild);
  return All;
}

static std::vector<LibraryBuilds> buildsOfPyTorch() {
  std::map<unsigned, LibraryBuilds> ByMajor;
  for (const PyTorchBuild &Each : pyTorchBuilds()) {
    // The table has only single builds for toolkits before the catalog's.
    if (Each.Toolkit.Major < releases().front().Major)
      continue;
    llvm::VersionTuple Version(Each.Version.Major, Each.Version.Minor);
    bool GoesOn = Each.Version == pyTorchBuilds().front().Version;
    auto [Entry, IsNewest] = ByMajor.try_emplace(Each.Toolkit.Major);
    llvm::VersionTuple Newest =
        IsNewest && !GoesOn ? Version : Entry->second.Newest;
    Entry->second = {Each.Toolkit.Major, Version, Newest, Each.Version.str()};
  }
  return valuesOf(ByMajor);
}

std::vector<LibraryBuilds> buildsOf(StringRef Library) {
  if (Library.equals_insensitive("PyTorch"))
    return buildsOfPyTorch();
  std::vector<LibraryBuilds> All;
  Table(embedded::LibraryBuilds).forEachRow([&](Row Fields) {
    if (Fields[0].equals_insensitive(Library))
      All.push_back({hardware::number(Fields[1]), libraryVersion(Fields[2]),
                     libraryVersion(Fields[3]), Fields[2].str()});
  });
  return All;
}

std::optional<llvm::VersionTuple> oldestBuild(StringRef Library,
                                              Release Toolkit) {
  for (const LibraryBuilds &Each : buildsOf(Library))
    if (Each.CudaMajor == Toolkit.Major)
      return Each.Oldest;
  return std::nullopt;
}

} // namespace cudamigrate::catalog
