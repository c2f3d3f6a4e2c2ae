#ifndef CUDA_MIGRATE_REWRITE_PRECONDITIONS_H
#define CUDA_MIGRATE_REWRITE_PRECONDITIONS_H

#include "checks/rewrite/Patch.h"

/// What every safe fix of a source has to establish, whatever its recipe.
namespace cudamigrate::rewrite {

/// Why \p Edits are not known to be safe; empty if all of this holds:
/// - Each spelling, anywhere in the project, of the names \p Retired and of the
///   toolkit's names that they write is a plain use.
/// - No macro replaces any other word that they write.
/// - The build gives the files that change only to commands that we know.
/// - Code that they add meets only warning options that it is known to pass.
std::string doubtAboutEdits(const SourceUnit &Unit, ArrayRef<Edit> Edits,
                            ArrayRef<catalog::Symbol> Retired);

} // namespace cudamigrate::rewrite

#endif
