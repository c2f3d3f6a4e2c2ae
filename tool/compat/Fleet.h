#ifndef CUDA_MIGRATE_TOOL_COMPAT_FLEET_H
#define CUDA_MIGRATE_TOOL_COMPAT_FLEET_H

#include "checks/catalog/LibraryBuilds.h"
#include "tool/compat/Hardware.h"

namespace cudamigrate::compat {

/// The targets to build, as each build system spells them.
struct ArchitectureLists {
  std::string Nvcc, CMake, Torch;
};

/// One of several builds, where one cannot serve the whole fleet.
struct PartialBuild {
  std::vector<std::string> Gpus;
  Release Toolkit;
  ArchitectureLists Architectures;
  const catalog::PyTorchBuild *PyTorch = nullptr;
};

/// What a set of GPUs can build with and run.
struct FleetPlan {
  /// The toolkits that serve every GPU, on the installed driver if one is
  /// given. Newest first, up to the newest measured.
  std::vector<Release> Serving;
  /// The release that the driver and architectures are given for: the one asked
  /// for, or else the newest that serves.
  std::optional<Release> Toolkit;
  /// For the GPUs that Toolkit compiles for, if there are any.
  std::optional<ArchitectureLists> Architectures;
  const catalog::PyTorchBuild *PyTorch = nullptr;
  /// Newest toolkit first. Empty unless it takes several to serve the fleet.
  std::vector<PartialBuild> Builds;
  /// The keys of the documents behind the notes.
  std::vector<StringRef> Sources;
  /// Sentences. The fleet fits if there is no problem.
  std::vector<std::string> Problems, Notes;
};

FleetPlan planFleet(const Machine &Fleet, std::optional<Release> To);

} // namespace cudamigrate::compat

#endif
