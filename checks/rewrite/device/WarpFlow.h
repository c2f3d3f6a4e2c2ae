#ifndef CUDA_MIGRATE_REWRITE_DEVICE_WARPFLOW_H
#define CUDA_MIGRATE_REWRITE_DEVICE_WARPFLOW_H

#include "checks/rewrite/device/Routines.h"

/// Which lanes of a warp reach a place in device code, and when.
namespace cudamigrate::rewrite {

/// Whether it is proved that the lanes that have not exited reach \p Place all
/// or none. Whatever is not understood counts against it.
bool isReachedByWholeWarps(RoutineIndex &Routines, Spot Place);

/// A loop that may run before \p Place, with no barrier in between, and that
/// ends by an atomic operation or a volatile read. The compiler lets the lanes
/// that leave such a loop run ahead, as the others might be waiting for them.
Expected<std::optional<Spot>> pollingLoopBefore(RoutineIndex &Routines,
                                                Spot Place, Trace *Reasons);

} // namespace cudamigrate::rewrite

#endif
