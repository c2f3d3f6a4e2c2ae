#ifndef CUDA_MIGRATE_BUILD_MODEL_CONDITIONS_H
#define CUDA_MIGRATE_BUILD_MODEL_CONDITIONS_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// Whether \p File has an `if` that \p Fits, with a text in its condition that
/// \p IsAsked.
bool hasCondition(const SourceFile &File, const BuildModel &Model,
                  function_ref<bool(StringRef)> IsAsked,
                  function_ref<bool(const Node &)> Fits);
/// A name that \p Fits in a condition around \p At; or empty.
std::string conditionAround(Origin At, const BuildModel &Model,
                            function_ref<bool(StringRef)> Fits);

} // namespace cudamigrate::build

#endif
