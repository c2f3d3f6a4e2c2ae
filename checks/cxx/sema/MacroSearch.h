#ifndef CUDA_MIGRATE_CXX_SEMA_MACROSEARCH_H
#define CUDA_MIGRATE_CXX_SEMA_MACROSEARCH_H

#include "checks/cxx/SourceIndex.h"
#include "checks/cxx/pp/MacroExpander.h"

/// Finds a macro by its name. Every definition counts, in any branch.
namespace cudamigrate::cxx {

SmallVector<MacroDefinition, 2>
definitionsInFile(SourceIndex &Index, const SourceFile &File, StringRef Name);

/// The definitions of \p Name in the project.
SmallVector<MacroDefinition, 2> allDefinitionsOf(SourceIndex &Index,
                                                 StringRef Name);

} // namespace cudamigrate::cxx

#endif
