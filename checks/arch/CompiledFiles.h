#ifndef CUDA_MIGRATE_ARCH_COMPILEDFILES_H
#define CUDA_MIGRATE_ARCH_COMPILEDFILES_H

#include "checks/arch/Entries.h"
#include "checks/cxx/SourceIndex.h"

namespace cudamigrate::arch {

/// The project's sources, and what they include under any other suffix.
std::vector<StringRef> compiledFiles(cxx::SourceIndex &Index);

/// A header counts for every command, and so does any other text that is no
/// source, a source that another includes, or if the sources of none are known.
bool mayBeCompiledFor(const build::BuildModel &Build, cxx::SourceIndex &Index,
                      const SourceFile &File, const Entry &Going);

} // namespace cudamigrate::arch

#endif
