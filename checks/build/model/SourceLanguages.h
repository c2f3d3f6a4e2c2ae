#ifndef CUDA_MIGRATE_BUILD_MODEL_SOURCELANGUAGES_H
#define CUDA_MIGRATE_BUILD_MODEL_SOURCELANGUAGES_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// For a build that gives C or C++ sources the language CUDA: its targets with
/// a standard for CUDA, as if nvcc compiled all of those sources.
std::vector<Compilation> compilationsByLanguage(const BuildModel &Model);

} // namespace cudamigrate::build

#endif
