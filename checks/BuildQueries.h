#ifndef CUDA_MIGRATE_BUILDQUERIES_H
#define CUDA_MIGRATE_BUILDQUERIES_H

#include "checks/build/model/BuildModel.h"
#include "checks/cxx/SourceIndex.h"

namespace cudamigrate {

/// Spares a scan of sources the evaluation of the build, which is slow, where
/// the bytes of the build files already give the answer. Thread-safe.
class BuildQueries {
public:
  BuildQueries(cxx::SourceIndex &Index, const build::BuildModel &Build)
      : Index(Index), Build(Build) {}

  /// Tells that the build will be evaluated in any case.
  void expectEvaluation() { WillEvaluate = true; }

  /// As cxx::ScanContext::BuildDefines.
  bool defines(StringRef Macro, StringRef Main);
  /// Whether a build file may include \p Path.
  bool mayInclude(StringRef Path);

private:
  bool anyBuildFileHas(StringRef Text);

  cxx::SourceIndex &Index;
  const build::BuildModel &Build;
  cxx::SharedMap<cxx::Lazy<bool>> IsSpelled;
  bool WillEvaluate = false;
};

} // namespace cudamigrate

#endif
