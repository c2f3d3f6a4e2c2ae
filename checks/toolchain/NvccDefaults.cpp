#include "checks/toolchain/NvccDefaults.h"
#include "checks/build/model/ToolArguments.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::toolchain {

std::vector<const build::Compilation *>
nvccCompilationsOf(StringRef Source, const build::BuildModel &Model) {
  std::vector<const build::Compilation *> Jobs = Model.compilationsOf(Source);
  llvm::erase_if(Jobs, [](const auto *Job) { return !Job->ByNvcc; });
  return Jobs;
}

bool switchesOff(StringRef Option, StringRef Source,
                 const build::BuildModel &Model) {
  auto Jobs = nvccCompilationsOf(Source, Model);
  // A target inherits options, and nvcc reads some from the environment.
  bool MayInherit =
      llvm::all_of(Jobs, std::mem_fn(&build::Compilation::isTarget));
  bool IsOff = false;
  Model.forEachLiveWordWith(
      Option, [&](const build::Command &In, const build::Word &Each) {
        IsOff |= (MayInherit || In.Shape == build::Form::Setting) &&
                 namesOption(Each, Option) &&
                 !StringRef(Each.Text).contains("=true");
      });
  return IsOff || llvm::any_of(Jobs, [&](const build::Compilation *Job) {
           return llvm::any_of(
               Job->valuesOf({Option, ("-" + Option).str()}),
               [](const build::Word &Value) { return Value.Text != "true"; });
         });
}

} // namespace cudamigrate::toolchain
