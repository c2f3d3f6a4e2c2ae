#include "tool/compat/Fleet.h"
#include "checks/catalog/Drivers.h"
#include "checks/catalog/Measured.h"
#include "tool/compat/FleetAbilities.h"
#include "tool/compat/Format.h"
#include "tool/compat/Pairings.h"
#include "tool/compat/PyTorchChoice.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace cudamigrate::compat {

namespace {

using catalog::PyTorchBuild;

/// Whether \p Toolkit compiles for \p Device and its driver runs the result.
bool takes(const Machine &Fleet, const Gpu &Device, Release Toolkit) {
  const std::optional<Driver> &Installed = Fleet.driverOf(Device);
  return compilesFor(Toolkit, Device) &&
         (!Installed ||
          Installed->atLeast(catalog::minimumDriver(Toolkit, Fleet.System)));
}

ArchitectureLists listArchitectures(const std::set<unsigned> &Capabilities) {
  std::vector<std::string> Nvcc, CMake, Torch;
  for (unsigned Capability : Capabilities) {
    // PTX for the newest lets later GPUs run the code too.
    bool WithPtx = Capability == *Capabilities.rbegin();
    Nvcc.push_back(text("-gencode arch=compute_{0},code=sm_{0}", Capability));
    if (WithPtx)
      Nvcc.push_back(
          text("-gencode arch=compute_{0},code=compute_{0}", Capability));
    CMake.push_back(text(WithPtx ? "{0}" : "{0}-real", Capability));
    Torch.push_back(catalog::capabilityText(Capability) +
                    (WithPtx ? "+PTX" : ""));
  }
  return {llvm::join(Nvcc, " "), llvm::join(CMake, ";"),
          llvm::join(Torch, ";")};
}

/// The newest measured whole, unless a GPU needs a later one.
Release newestToOffer(const Machine &Fleet) {
  Release Newest = catalog::newestWholeRelease();
  for (const Gpu &Device : Fleet.Gpus)
    Newest = std::max(Newest,
                      toolkitRange(*Device.Generation).Oldest.value_or(Newest));
  return Newest;
}

class FleetPlanner : FleetAbilities {
public:
  using FleetAbilities::FleetAbilities;

  FleetPlan plan(std::optional<Release> To) && {
    findServing();
    if (To)
      checkTarget(*To);
    if (To || !Plan.Serving.empty()) {
      Release Toolkit = To ? *To : Plan.Serving.front();
      Plan.Toolkit = Toolkit;
      chooseArchitectures(Toolkit);
      noteDriver(Toolkit);
    }
    for (const Gpu &Device : Fleet.Gpus)
      checkDriverOf(Device);
    noteKernelModules();
    choosePyTorch(*this, Plan);
    return std::move(Plan);
  }

private:
  template <typename... Types>
  void problem(const char *Format, Types &&...Values) {
    Plan.Problems.push_back(text(Format, std::forward<Types>(Values)...));
  }

  template <typename... Types>
  void note(const char *Format, Types &&...Values) {
    Plan.Notes.push_back(text(Format, std::forward<Types>(Values)...));
  }

  void findServing() {
    std::vector<Release> Compiling;
    for (Release Toolkit : listedToolkits())
      if (Toolkit <= newestToOffer(Fleet) && servesAll(Toolkit))
        Compiling.push_back(Toolkit);
    if (Compiling.empty())
      return explainConflict();

    llvm::copy_if(Compiling, std::back_inserter(Plan.Serving),
                  [&](Release Toolkit) { return driverRuns(Toolkit); });
    if (Plan.Serving.empty())
      problem("the oldest toolkit for these GPUs, CUDA {0}, needs driver {1} "
              "or later",
              Compiling.back(), minimumDriver(Compiling.back()));
    else if (Plan.Serving.front() != Compiling.front())
      note("with driver {0} or later these GPUs could use CUDA {1}",
           minimumDriver(Compiling.front()), Compiling.front());
  }

  void explainConflict() {
    auto First = [](const Gpu &Device) {
      return toolkitRange(*Device.Generation).Oldest.value_or(Release{});
    };
    auto Last = [this](const Gpu &Device) {
      return toolkitRange(*Device.Generation)
          .Newest.value_or(newestToOffer(Fleet));
    };
    const Gpu *Old = &Fleet.Gpus.front();
    const Gpu *New = Old;
    for (const Gpu &Device : Fleet.Gpus) {
      Old = Last(Device) < Last(*Old) ? &Device : Old;
      New = First(Device) > First(*New) ? &Device : New;
    }
    problem("no toolkit serves all: {0} needs CUDA {1} or older and {2} needs "
            "{3} or newer; build once for each",
            Old->Name, Last(*Old), New->Name, First(*New));
  }

  void checkTarget(Release To) {
    for (const Gpu &Device : Fleet.Gpus)
      if (!compilesFor(To, Device))
        problem("CUDA {0} does not compile for {1}, which takes {2}", To,
                Device.Name, describe(toolkitRange(*Device.Generation)));
    for (const Driver &Installed : Drivers)
      if (!Installed.atLeast(minimumDriver(To)))
        problem("CUDA {0} needs driver {1} or later, not {2}", To,
                minimumDriver(To), Installed.str());
    if (!driverRuns(To) && Fleet.System == OperatingSystem::Linux &&
        llvm::any_of(Fleet.Gpus, [&](const Gpu &Device) {
          return compilesFor(To, Device) && !takes(Fleet, Device, To);
        })) {
      Plan.Notes.push_back(forwardCompatibility(To));
      Plan.Sources.emplace_back("forward");
    }
    if (To > catalog::newestReleaseWithArchitectures())
      note("architectures are measured up to CUDA {0}; whether {1} dropped any "
           "is not known",
           catalog::newestReleaseWithArchitectures(), To);
  }

  void chooseArchitectures(Release Toolkit) {
    std::set<unsigned> Capabilities;
    for (const Gpu &Device : Fleet.Gpus)
      if (compilesFor(Toolkit, Device))
        Capabilities.insert(Device.capability());
    if (!Capabilities.empty())
      Plan.Architectures = listArchitectures(Capabilities);
  }

  void noteDriver(Release Toolkit) {
    for (const Driver &Installed : Drivers)
      if (Installed.atLeast(minimumDriver(Toolkit)) &&
          Installed.branch() < driverBranch(Toolkit))
        note("driver {0} runs machine code from CUDA {1} through minor-version "
             "compatibility, but cannot compile its PTX",
             Installed.str(), Toolkit);

    bool IsLinux = Fleet.System == OperatingSystem::Linux;
    for (const catalog::DriverRelease &Entry : catalog::driverReleases()) {
      if (Entry.Toolkit > Toolkit)
        continue;
      if (!(IsLinux ? Entry.BundledOnLinux : Entry.BundledOnWindows))
        note("CUDA {0} does not bundle a driver on {1}; install it separately",
             Toolkit, IsLinux ? "Linux" : "Windows");
      break;
    }
  }

  void checkDriverOf(const Gpu &Device) {
    if (Device.Generation->Embedded)
      return note("{0} takes its driver from JetPack, which may allow fewer "
                  "toolkits than compile for it; which ones is not known",
                  Device.Name);
    const std::optional<Driver> &Installed = Fleet.driverOf(Device);
    if (Installed) {
      std::string Mismatch = driverMismatch(Device, *Installed);
      if (!Mismatch.empty())
        Plan.Problems.push_back(Mismatch);
    }
    if (!Plan.Toolkit || !compilesFor(*Plan.Toolkit, Device))
      return;
    Release Toolkit = *Plan.Toolkit;

    std::optional<unsigned> First = firstDriver(*Device.Generation);
    std::optional<Driver> Minimum = Driver::parse(minimumDriver(Toolkit));
    if (!Installed && First && Minimum && Minimum->branch() < *First)
      note("{0} itself needs driver {1} or later", Device.Name, *First);

    std::optional<unsigned> Last = Device.Generation->LastDriver;
    if (Last && driverBranch(Toolkit) > Last)
      note("the last driver for {0}, {1}, goes with CUDA {2}: it runs machine "
           "code from {3} through minor-version compatibility, but cannot "
           "compile its PTX",
           Device.Name, *Last, toolkitOfBranch(*Last).value_or(Release{}),
           Toolkit);
    for (const Gpu &Other : Fleet.Gpus)
      if (Last && firstDriver(*Other.Generation) > Last)
        note("no one driver supports both {0} and {1}, so they cannot share a "
             "machine",
             Device.Name, Other.Name);
  }

  void noteKernelModules() {
    auto Needing = [this](StringRef Kind) {
      return llvm::find_if(Fleet.Gpus, [Kind](const Gpu &Device) {
        return kernelModulesFor(Device) == Kind;
      });
    };
    auto Old = Needing("proprietary"), New = Needing("open");
    if (Fleet.System != OperatingSystem::Linux || Old == Fleet.Gpus.end() ||
        New == Fleet.Gpus.end())
      return;
    note("{0} needs the proprietary kernel modules and {1} the open ones, so "
         "they cannot share a machine",
         Old->Name, New->Name);
    Plan.Sources.emplace_back("kernel-modules");
  }

  FleetPlan Plan;
};

/// Gives \p First to the GPUs that take it, and to the rest as few and as new
/// toolkits as will do. Empty if some GPU takes none.
std::vector<PartialBuild> splitBuilds(Machine Rest,
                                      std::optional<Release> First) {
  std::vector<PartialBuild> Builds;
  auto Build = [&](Release Toolkit) {
    Machine Served{{}, Rest.Installed, Rest.System};
    auto Takes = [&](const Gpu &Device) {
      return takes(Rest, Device, Toolkit);
    };
    llvm::copy_if(Rest.Gpus, std::back_inserter(Served.Gpus), Takes);
    llvm::erase_if(Rest.Gpus, Takes);
    if (FleetPlan Plan = FleetPlanner(Served).plan(Toolkit);
        Plan.Architectures) {
      Builds.push_back({{}, Toolkit, *Plan.Architectures, Plan.PyTorch});
      for (const Gpu &Device : Served.Gpus)
        Builds.back().Gpus.push_back(Device.label());
    }
  };
  Release Newest = newestToOffer(Rest);
  if (First)
    Build(*First);
  for (Release Toolkit : listedToolkits())
    if (!Rest.Gpus.empty() && Toolkit <= Newest)
      Build(FleetPlanner(Rest).plan({}).Toolkit.value_or(Toolkit));
  llvm::sort(Builds, [](const PartialBuild &A, const PartialBuild &B) {
    return A.Toolkit > B.Toolkit;
  });
  return Rest.Gpus.empty() ? Builds : std::vector<PartialBuild>();
}

} // namespace

FleetPlan planFleet(const Machine &Fleet, std::optional<Release> To) {
  FleetPlan Plan = FleetPlanner(Fleet).plan(To);
  if (std::vector<PartialBuild> Builds = splitBuilds(Fleet, To);
      Builds.size() > 1)
    Plan.Builds = std::move(Builds);
  std::vector<std::string> LeftOut;
  for (const Gpu &Device : Fleet.Gpus)
    if (Plan.Builds.empty() && Plan.Architectures &&
        !compilesFor(*Plan.Toolkit, Device))
      LeftOut.push_back(Device.Name);
  if (!LeftOut.empty())
    Plan.Notes.push_back("the architecture lists leave out " +
                         llvm::join(LeftOut, ", "));
  return Plan;
}

} // namespace cudamigrate::compat
