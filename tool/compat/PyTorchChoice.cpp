#include "tool/compat/PyTorchChoice.h"
#include "tool/compat/Format.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::compat {

using catalog::PyTorchBuild;

/// As the architecture lists do, it leaves out what the toolkit has dropped.
static bool coversFleet(const PyTorchBuild &Build, const Machine &Fleet,
                        const FleetPlan &Plan) {
  return llvm::all_of(Fleet.Gpus, [&](const Gpu &Device) {
    return (Plan.Architectures && !compilesFor(*Plan.Toolkit, Device)) ||
           llvm::any_of(Build.Capabilities, [&](unsigned Target) {
             return catalog::machineCodeRuns({Target, 0}, Device.capability());
           });
  });
}

void choosePyTorch(const FleetAbilities &Can, FleetPlan &Plan) {
  const Machine &Fleet = Can.Fleet;
  auto Note = [&](const char *Format, const auto &...Values) {
    Plan.Notes.push_back(text(Format, Values...));
  };
  if (llvm::any_of(Fleet.Gpus, [](const Gpu &Device) {
        return Device.Generation->Embedded;
      }))
    return Note("PyTorch builds for Jetson are not known");

  // A driver that is too old for the toolkit is a problem already.
  bool HeedsDriver = !Plan.Toolkit || Can.driverRuns(*Plan.Toolkit);
  if (Plan.Toolkit && !Plan.Architectures && !Fleet.Gpus.empty())
    return;
  std::vector<std::string> Unconfirmed;
  for (const PyTorchBuild &Build : catalog::pyTorchBuilds()) {
    if (Plan.PyTorch && Build.Version < Plan.PyTorch->Version)
      break;
    if ((HeedsDriver && !Can.driverRuns(Build.Toolkit)) ||
        (Plan.Toolkit && Build.Toolkit.Major > Plan.Toolkit->Major))
      continue;
    if (Build.Capabilities.empty() && Build.Toolkit <= Plan.Toolkit &&
        Can.servesAll(Build.Toolkit))
      Unconfirmed.push_back(text("{0} {1}", Build.Version, wheelTag(Build)));
    if (Build.Capabilities.empty() || !coversFleet(Build, Fleet, Plan))
      continue;
    if (Plan.PyTorch && Build.Toolkit.Major < Plan.PyTorch->Toolkit.Major)
      break;
    Plan.PyTorch = &Build;
    // Otherwise the same version for an older toolkit would suit better.
    if (Build.Toolkit <= Plan.Toolkit && Can.driverHasAllOf(Build.Toolkit))
      break;
  }
  if (Plan.PyTorch && Plan.Toolkit &&
      Plan.PyTorch->Toolkit.Major != Plan.Toolkit->Major)
    Note("extensions for PyTorch {0} {1} must be built with CUDA {2}",
         Plan.PyTorch->Version, wheelTag(*Plan.PyTorch),
         Plan.PyTorch->Toolkit.Major);
  if (!Unconfirmed.empty())
    Note("whether PyTorch {0} covers these GPUs is not known",
         llvm::join(Unconfirmed, " or "));
  if (Plan.PyTorch && Fleet.System == OperatingSystem::Windows)
    Note("the architectures of PyTorch's Windows wheels are not known; the "
         "build was chosen by its Linux wheel");
}

std::string wheelTag(const catalog::PyTorchBuild &Build) {
  return text("cu{0}{1}", Build.Toolkit.Major, Build.Toolkit.Minor);
}

std::string pipCommand(const catalog::PyTorchBuild &Build) {
  return text("pip install \"torch=={0}.*\" --index-url "
              "https://download.pytorch.org/whl/{1}",
              Build.Version, wheelTag(Build));
}

} // namespace cudamigrate::compat
