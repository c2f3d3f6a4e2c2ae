#ifndef CUDA_MIGRATE_BUILD_DIALECTS_POSITIONS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_POSITIONS_H

#include "checks/build/dialects/Holders.h"

namespace cudamigrate::build {

/// Whether \p Code may pick an item of \p List, or of a copy of it, by a
/// position other than the first or the last, cut the list at one, or walk
/// another list in step with it. Cutting off the last item counts only if
/// \p MayLeaveNothing.
bool isReadByPosition(const Program &Code, ListOfItem List,
                      bool MayLeaveNothing);

} // namespace cudamigrate::build

#endif
