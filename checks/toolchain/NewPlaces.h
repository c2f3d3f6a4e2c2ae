#ifndef CUDA_MIGRATE_TOOLCHAIN_NEWPLACES_H
#define CUDA_MIGRATE_TOOLCHAIN_NEWPLACES_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::toolchain {

/// Whether \p File spells a text that \p Fits as the way to a new directory.
/// That directory's bare name, \p Leaf, counts only if a path is made of it.
bool spellsNewPlace(const SourceFile &File, StringRef Leaf,
                    const build::BuildModel &Model,
                    function_ref<bool(StringRef)> Fits);

} // namespace cudamigrate::toolchain

#endif
