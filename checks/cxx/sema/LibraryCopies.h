#ifndef CUDA_MIGRATE_CXX_SEMA_LIBRARYCOPIES_H
#define CUDA_MIGRATE_CXX_SEMA_LIBRARYCOPIES_H

#include "checks/cxx/SourceIndex.h"

namespace cudamigrate::cxx {

/// The library of the toolkit's header of which \p File is a copy; or empty.
/// Its path must end as that header's. A name without a directory, such as
/// mma.h, may be anyone's, so that file must also declare what the library has.
StringRef libraryCopiedBy(SourceIndex &Index, const SourceFile &File);

} // namespace cudamigrate::cxx

#endif
