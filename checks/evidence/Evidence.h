#ifndef CUDA_MIGRATE_EVIDENCE_EVIDENCE_H
#define CUDA_MIGRATE_EVIDENCE_EVIDENCE_H

#include "checks/build/model/BuildMacros.h"
#include "checks/build/model/Footprint.h"
#include "checks/build/model/OwnLibraries.h"
#include "checks/cxx/OtherVendors.h"

namespace cudamigrate::evidence {

/// Asks the rest of a project whether a CUDA build reaches a finding in one of
/// its sources. The build is evaluated only once there is such a finding.
/// Thread-safe.
class Evidence {
public:
  Evidence(cxx::SourceIndex &Index, const build::BuildModel &Build)
      : Index(Index), Build(Build), Vendors(Index) {}

  /// Drops those of \p Found, in \p File, that no such build reaches, and makes
  /// warnings of those that are in doubt.
  void weigh(const SourceFile &File, std::vector<Finding> &Found);

private:
  struct BuildFacts {
    build::Footprint Sources;
    build::BuildMacros Macros;
    std::vector<build::OwnLibrary> Libraries;
  };

  cxx::SourceIndex &Index;
  const build::BuildModel &Build;
  cxx::OtherVendors Vendors;
  cxx::Lazy<BuildFacts> Facts;
};

} // namespace cudamigrate::evidence

#endif
