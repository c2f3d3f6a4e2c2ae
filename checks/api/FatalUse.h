#ifndef CUDA_MIGRATE_API_FATALUSE_H
#define CUDA_MIGRATE_API_FATALUSE_H

#include "checks/build/model/FatalDeprecations.h"
#include "checks/cxx/SourceUnit.h"

namespace cudamigrate::api {

/// Tells which uses of deprecated names a build turns into errors.
class FatalUses {
public:
  explicit FatalUses(const build::BuildModel &Model) : Model(Model) {}

  /// The worst that any unit makes of \p Used.
  build::Rejection judge(const cxx::SourceUnit &Unit, const cxx::Use &Used);

private:
  build::Rejection judgeAt(const cxx::SourceUnit &Unit, cxx::TokenIndex At,
                           const catalog::Symbol &Symbol);
  const build::Rejection &ofSource(StringRef Main, build::CodeSide Side) const;

  const build::BuildModel &Model;
};

} // namespace cudamigrate::api

#endif
