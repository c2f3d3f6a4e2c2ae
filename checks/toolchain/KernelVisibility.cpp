#include "checks/catalog/Toolchain.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/toolchain/Exports.h"
#include "checks/toolchain/Launches.h"
#include "checks/toolchain/Visibility.h"

namespace cudamigrate {

using namespace toolchain;

Findings checkKernelVisibility(const cxx::SourceUnit &Unit,
                               const build::BuildModel &Model) {
  catalog::Property Default =
      catalog::compilerProperty("hidden-kernels", Unit.options().To);
  if (!Default)
    return {};
  std::vector<cxx::Kernel> Kernels = kernelsDefinedElsewhere(Unit);
  if (Kernels.empty() || !hasSharedLibrary(Model))
    return {};

  Findings Found;
  for (const cxx::Kernel &Declared : Kernels) {
    cxx::KernelUsers Users = usersOf(Declared, Unit);
    OutsideUsers Outside = usersOutsideLibrary(Users.Launching, Users.Defining,
                                               Model, Unit.index().project(),
                                               Unit.traceOf(Declared.Name));
    Users.Launching = Outside.Sources;
    StringRef Undefined;
    if (Users.Launching.empty() ||
        isExported(Unit.tokens(), Declared.Name, Unit.index(), Undefined))
      continue;
    StringRef Name = Unit.tokens().text(Declared.Name);
    Found.push_back(reportLaunch(
        Declared, Unit, Users, Model,
        {VisibilityOption, "export a host function that launches it"},
        "'" + Name + "' from outside its shared library; since CUDA " +
            Default.Since.str() +
            " kernels are hidden there, so that fails to link"));
    if (!Outside.Doubt.empty())
      castDoubt(Found.back(), Outside.Doubt);
    else if (!Undefined.empty())
      castGuess(Found.back(),
                describeGuess(Undefined, Convention::ExportMacro));
  }
  return Found;
}

} // namespace cudamigrate
