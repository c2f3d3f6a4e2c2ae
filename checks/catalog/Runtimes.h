#ifndef CUDA_MIGRATE_CATALOG_RUNTIMES_H
#define CUDA_MIGRATE_CATALOG_RUNTIMES_H

#include "checks/core/Release.h"
#include <vector>

// The names under which the toolkit's runtime libraries are loaded.

namespace cudamigrate::catalog {

struct RuntimeLibrary {
  /// "cublas" for libcublas.so.12 and cublas64_12.dll. The first names them
  /// all.
  std::vector<StringRef> Names;
  std::vector<StringRef> FunctionPrefixes;
  /// From the version in its file name to the first CUDA major that has it.
  std::vector<std::pair<unsigned, unsigned>> Majors;
};

ArrayRef<RuntimeLibrary> runtimeLibraries();

} // namespace cudamigrate::catalog

#endif
