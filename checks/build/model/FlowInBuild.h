#ifndef CUDA_MIGRATE_BUILD_MODEL_FLOWINBUILD_H
#define CUDA_MIGRATE_BUILD_MODEL_FLOWINBUILD_H

#include "checks/build/dialects/Flow.h"
#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// Follows \p Known, and the text at \p Spelled, through \p Files until no
/// variable is added. Returns the first file that does more with them than
/// followFlow() allows; else null.
const SourceFile *followFlowThrough(ArrayRef<const SourceFile *> Files,
                                    const BuildModel &Model,
                                    ArrayRef<Origin> Spelled, Carriers &Known,
                                    const TextChange &What);

} // namespace cudamigrate::build

#endif
