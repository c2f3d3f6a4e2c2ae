#ifndef CUDA_MIGRATE_BUILD_MODEL_REQUIREMENTS_H
#define CUDA_MIGRATE_BUILD_MODEL_REQUIREMENTS_H

#include "checks/build/model/BuildModel.h"

/// What installers' commands and files say about the packages that they name.
namespace cudamigrate::build {

/// Whether \p Line removes the packages that it names.
bool uninstalls(const Command &Line);

/// The words of \p Line that may name a package to install, or an index.
std::vector<const Word *> packagesIn(const Command &Line);

/// Whether only a guess says that \p Line installs those.
bool onlySeemsToInstall(const Command &Line);

/// Whether \p File gives the hashes of the packages that it requires.
bool pinsHashes(const SourceFile &File, const BuildModel &Model);

} // namespace cudamigrate::build

#endif
