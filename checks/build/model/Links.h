#ifndef CUDA_MIGRATE_BUILD_MODEL_LINKS_H
#define CUDA_MIGRATE_BUILD_MODEL_LINKS_H

#include "checks/build/model/BuildModel.h"

/// How a build links libraries.
namespace cudamigrate::build {

/// How a word names a library.
enum class LinkForm : std::uint8_t {
  None,
  Flag,         ///< -lname, cargo:rustc-link-lib=name
  Bare,         ///< In a list of libraries.
  Module,       ///< Among the modules of Meson's dependency().
  File,         ///< libname.so, name64_1.lib
  Target,       ///< CUDA::name
  FindVariable, ///< ${CUDA_name_LIBRARY}
  Search,       ///< find_library(... name)
};

LinkForm linkFormOf(StringRef Library, const Command &In, const Word &Each);
} // namespace cudamigrate::build

#endif
