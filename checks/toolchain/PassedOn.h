#ifndef CUDA_MIGRATE_TOOLCHAIN_PASSEDON_H
#define CUDA_MIGRATE_TOOLCHAIN_PASSEDON_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::toolchain {

/// Whether every build only copies the word at \p Spelled and passes it on, so
/// that a fix may change its letters.
bool isWordOnlyPassedOn(build::Origin Spelled, const build::BuildModel &Model);

} // namespace cudamigrate::toolchain

#endif
