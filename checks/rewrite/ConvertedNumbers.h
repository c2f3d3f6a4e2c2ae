#ifndef CUDA_MIGRATE_REWRITE_CONVERTEDNUMBERS_H
#define CUDA_MIGRATE_REWRITE_CONVERTEDNUMBERS_H

#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/Patch.h"

/// A number that becomes a value of an enumeration may be any enumerator, even
/// one that the library no longer gives.
namespace cudamigrate::rewrite {

/// Whether some code of the project casts to \p Type or to another name of it.
bool isCastTo(cxx::SourceIndex &Index, StringRef Type);

/// Whether raw bytes, or C, which needs no cast, may give a number to the
/// variable or parameter \p Declared of \p Unit.
bool mayBeGivenNumber(const SourceUnit &Unit, const cxx::Declaration &Declared);

} // namespace cudamigrate::rewrite

#endif
