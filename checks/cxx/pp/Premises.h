#ifndef CUDA_MIGRATE_CXX_PP_PREMISES_H
#define CUDA_MIGRATE_CXX_PP_PREMISES_H

#include "checks/cxx/pp/PredefinedMacros.h"

namespace cudamigrate::cxx {

/// What a reading of a unit takes for granted beyond its sources and flags.
class Premises {
public:
  virtual ~Premises() = default;

  /// What \p Name is in the unit of \p Main, which leaves it unknown.
  virtual PredefinedMacro macro(StringRef Name, const SourceFile &Main) = 0;
  /// The header \p Name as the build writes it, or null. All premises of a
  /// project give the same.
  virtual const SourceFile *generatedHeader(StringRef Name,
                                            const SourceFile &Includer) = 0;
};

} // namespace cudamigrate::cxx

#endif
