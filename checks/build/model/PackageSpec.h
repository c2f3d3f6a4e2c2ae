#ifndef CUDA_MIGRATE_BUILD_MODEL_PACKAGESPEC_H
#define CUDA_MIGRATE_BUILD_MODEL_PACKAGESPEC_H

#include "checks/build/ir/Command.h"
#include "checks/build/model/VersionSpecifier.h"
#include "checks/catalog/Packages.h"

namespace cudamigrate::build {

/// What one word asks pip, conda, apt or Docker for.
struct PackageSpec {
  enum Kind : std::uint8_t { Package, Image, Index, Directory };

  Kind Is = Package;
  /// What its builds for different toolkits share: "jax-plugin", "nvidia/cuda".
  std::string Stem;
  /// Null if the catalog does not know it.
  const catalog::Package *Known = nullptr;
  VersionSpecifier Versions;
  /// The CUDA major that its name, extra, local version or tag spells, or 0.
  unsigned CudaMajor = 0;
  /// In the word's text: all but markers and hashes, and the digits of the CUDA
  /// major or else of the version.
  ByteRange Whole, Deciding;
  bool IsExact = false, HasMarker = false;
  /// As with tensorflow[and-cuda] and onnxruntime-gpu.
  bool AsksForGpu = false;
  /// As with torch==2.3.0+cpu, and a marker for macOS.
  bool LacksCuda = false;
  /// Its tag has such a word, but is of the publisher's own choosing.
  bool SeemsToLackCuda = false;
  /// Only its start ties it to a known package, as with torch-dev.
  bool SeemsVariant = false;
  /// An image whose Stem follows another registry than those NVIDIA uses.
  bool IsInOtherRegistry = false;
};

/// Reads a requirement, the address of a wheel, or that of an index.
std::optional<PackageSpec> parsePackage(const Word &Each);
/// Reads the address of an index that is known by its form alone.
std::optional<PackageSpec> parseIndex(const Word &Each);
std::optional<PackageSpec> parseImage(const Word &Each);

} // namespace cudamigrate::build

#endif
