#include "checks/catalog/Toolchain.h"
#include "checks/core/Check.h"
#include "checks/toolchain/Launches.h"
#include "checks/toolchain/NvccDefaults.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate {

using namespace toolchain;

namespace {

constexpr StringLiteral StubOption = "-static-global-template-stub";

/// The option is the evidence, whatever its program or variable is called.
bool showsSeparateCompilation(const build::Command &Line) {
  // To gzip, -dc means something else.
  if (Line.Shape == build::Form::Run && Line.Program != build::Tool::Nvcc &&
      !Line.Words.empty() && Line.Words[0].isKnown() && Line.Sources.empty())
    return false;
  build::Compilation Whole{&Line, /*ByNvcc=*/true, {}, {}, {}};
  for (const build::Word &Each : Line.Words)
    if (Each.isLive())
      Whole.Words.push_back(&Each);
  return Whole.isSeparable();
}

bool anyIsSeparable(const build::BuildModel &Model) {
  return Model.memo().get<bool>("any is separable", [&] {
    return llvm::any_of(Model.commands(), showsSeparateCompilation);
  });
}

bool getsStaticStubs(StringRef Source, const build::BuildModel &Model) {
  auto IsSeparable = std::mem_fn(&build::Compilation::isSeparable);
  auto Jobs = nvccCompilationsOf(Source, Model);
  // Without a rule for this file, any sign of separate compilation counts.
  return (Jobs.empty() ? !anyIsSeparable(Model)
                       : llvm::none_of(Jobs, IsSeparable)) &&
         !switchesOff(StubOption, Source, Model);
}

} // namespace

Findings checkKernelTemplate(const cxx::SourceUnit &Unit,
                             const build::BuildModel &Model) {
  catalog::Property Default =
      catalog::compilerProperty("static-template-stubs", Unit.options().To);
  if (!Default)
    return {};
  Findings Found;
  for (const cxx::Kernel &Declared : kernelsDefinedElsewhere(Unit)) {
    if (!Declared.IsTemplate)
      continue;
    cxx::KernelUsers Users = usersOf(Declared, Unit);
    llvm::erase_if(Users.Launching, [&](StringRef Source) {
      return !getsStaticStubs(Source, Model);
    });
    if (Users.Launching.empty())
      continue;
    StringRef Name = Unit.tokens().text(Declared.Name);
    Found.push_back(reportLaunch(
        Declared, Unit, Users, Model,
        {StubOption, "move the definition into the header"},
        "template '" + Name + "' without seeing its definition; since CUDA " +
            Default.Since.str() +
            " that fails to link unless nvcc gets -rdc=true"));
  }
  return Found;
}

} // namespace cudamigrate
