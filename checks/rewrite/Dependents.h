#ifndef CUDA_MIGRATE_REWRITE_DEPENDENTS_H
#define CUDA_MIGRATE_REWRITE_DEPENDENTS_H

#include "checks/rewrite/Patch.h"

/// Which other files an edit can reach. Every #include counts, in any branch,
/// since another build may take it.
namespace cudamigrate::rewrite {

/// \p File and the project files that it includes, directly or not.
std::vector<const SourceFile *> filesIncludedBy(cxx::SourceIndex &Index,
                                                const SourceFile &File);
/// \p File and the files that include it, directly or not.
std::vector<const SourceFile *> filesIncluding(cxx::SourceIndex &Index,
                                               const SourceFile &File);
/// The files of every unit that holds the file of \p Unit.
std::vector<const SourceFile *> filesCompiledWith(const SourceUnit &Unit);

/// Whether one of filesCompiledWith() passes \p Test, which stands for \p
/// Question and is put to each file only once.
bool anyCompiledWith(const SourceUnit &Unit, const Twine &Question,
                     function_ref<bool(const SourceFile &)> Test);

} // namespace cudamigrate::rewrite

#endif
