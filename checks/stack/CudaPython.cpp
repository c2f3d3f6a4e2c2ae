#include "checks/build/dialects/script/PythonImports.h"
#include "checks/build/dialects/script/PythonModuleUses.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/core/Check.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/stack/OwnModules.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

static Finding warnOfImport(const build::MovedImport &Import,
                            const SourceFile &File,
                            const build::BuildModel &Model) {
  const catalog::MovedModule &Module = *Import.Module;
  Finding Found = toolchain::findingAt(
      {&File, Import.Name}, Severity::Warning, Module.Name,
      "'" + Module.Name + "' was removed in cuda-python " +
          Module.Removed.str() + "; use '" + Module.Successor + "'");
  Found.Library = "cuda-python";
  build::Proposal Made = Import.Fallback;
  // The old module is then no longer loaded, and a patch of it has no effect.
  if (auto [User, NeedsItLoaded] = build::otherUserOfModule(Module.Name, Model);
      User && !Made.Edits.empty() && Made.Caveat.empty()) {
    StringRef Name = llvm::sys::path::filename(User->path());
    Made.Caveat =
        ("'" + Name + "' does more with the module than read from it").str();
    if (NeedsItLoaded)
      Made = build::Proposal::refusal(
          "'" + Name +
          "' reaches the module by its old name, so port that too");
  }
  if (!Import.Guess.empty()) {
    toolchain::castDoubt(Found, Import.Guess);
    if (Made.Caveat.empty())
      Made.Caveat = "check whether the condition already rules this out";
  }
  Made.offer(Found, "import '" + Module.Successor +
                        "', and the old name only if that fails");
  return Found;
}

Findings checkCudaPython(const build::BuildModel &Model,
                         cxx::SourceIndex &Index) {
  std::vector<const catalog::MovedModule *> Gone;
  for (const catalog::MovedModule &Each : catalog::movedModules())
    if (Each.Removed <= Model.options().To)
      Gone.push_back(&Each);
  Findings Found;
  for (const SourceFile *File : Model.evaluatedFiles()) {
    if (Gone.empty() || Model.languageOf(*File) != Language::Python ||
        !build::mayImportMovedModule(File->text()))
      continue;
    for (const build::MovedImport &Each : build::movedImports(*File, Gone))
      if (!stack::isOwnModule(Each.Module->Name, *File, Index.project()))
        Found.push_back(warnOfImport(Each, *File, Model));
  }
  return Found;
}

} // namespace cudamigrate
