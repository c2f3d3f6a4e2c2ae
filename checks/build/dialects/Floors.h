#ifndef CUDA_MIGRATE_BUILD_DIALECTS_FLOORS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_FLOORS_H

#include "checks/build/dialects/Holders.h"

namespace cudamigrate::build {

/// The variable that an item must reach for a loop over \p List to do anything
/// with it; empty if there is none.
std::string floorOf(const Program &Code, ListOfItem List);

} // namespace cudamigrate::build

#endif
