#ifndef CUDA_MIGRATE_TOOLCHAIN_INSTALLERS_H
#define CUDA_MIGRATE_TOOLCHAIN_INSTALLERS_H

#include "checks/build/ir/Command.h"

namespace cudamigrate::toolchain {

/// Whether \p Line runs a program, such as mkdir, to which no word is a
/// package.
bool installsNothing(const build::Command &Line);
/// Whether \p Each stands where the installer for Windows may get it as a
/// component, such as nvcc_12.4: in a list, or after its option -s.
bool mayBeComponent(const build::Command &Line, const build::Word &Each);

} // namespace cudamigrate::toolchain

#endif
