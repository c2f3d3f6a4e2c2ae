#ifndef CUDA_MIGRATE_TOOL_COMPAT_PYTORCHCHOICE_H
#define CUDA_MIGRATE_TOOL_COMPAT_PYTORCHCHOICE_H

#include "tool/compat/Fleet.h"
#include "tool/compat/FleetAbilities.h"

namespace cudamigrate::compat {

/// Gives \p Plan, whose toolkit and architectures are chosen, the newest build
/// of PyTorch that suits it, and notes on that.
void choosePyTorch(const FleetAbilities &Can, FleetPlan &Plan);

/// "cu126".
std::string wheelTag(const catalog::PyTorchBuild &Build);
std::string pipCommand(const catalog::PyTorchBuild &Build);

} // namespace cudamigrate::compat

#endif
