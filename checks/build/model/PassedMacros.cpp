#include "checks/build/model/PassedMacros.h"
#include "checks/build/model/Defines.h"
#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/ToolNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudamigrate::build {

namespace {
struct PassedMacros {
  explicit PassedMacros(const BuildModel &Model) {
    for (const Command &Made : Model.commands())
      for (const Define &Each : definesOf(Made)) {
        Macros.insert(Each.name());
        if (!Each.Key.empty() && isBorrowed(Made, Each.Key))
          continue;
        SureMacros.insert(Each.name());
        if (Made.Sources.empty())
          LooseMacros.insert(Each.name());
      }
  }

  /// What any command may define; the same without the keys of another tool;
  /// and of those, what a command without known sources defines.
  llvm::StringSet<> Macros, SureMacros, LooseMacros;
};
} // namespace

static bool usesToolkit(const Compilation &Job,
                        const ToolkitDirectories &Toolkit, bool TrustsNames) {
  return Job.ByNvcc ||
         llvm::any_of(includeDirectoriesOf(Job, Toolkit),
                      [&](const IncludeDirectory &Each) {
                        return Each.Is != IncludeDirectory::Other &&
                               (TrustsNames ||
                                Each.Is != IncludeDirectory::ToolkitByName);
                      });
}

/// Whether \p Macro reaches the source that \p Jobs compile.
static bool reaches(StringRef Macro, ArrayRef<const Compilation *> Jobs,
                    const BuildModel &Model, StringRef ProjectRoot,
                    bool TrustsNames) {
  // What a CPU build defines in the toolkit's place does not serve the others.
  llvm::SmallPtrSet<const Command *, 2> WithoutToolkit;
  if (Jobs.size() > 1 &&
      !llvm::all_of(Jobs, std::mem_fn(&Compilation::ByNvcc))) {
    ToolkitDirectories Toolkit(Model, ProjectRoot);
    for (const Compilation *Job : Jobs)
      if (!usesToolkit(*Job, Toolkit, TrustsNames))
        WithoutToolkit.insert(Job->Command);
    if (WithoutToolkit.size() == Jobs.size())
      WithoutToolkit.clear();
  }
  if (llvm::none_of(Jobs, std::mem_fn(&Compilation::isTarget)))
    return llvm::any_of(Jobs, [&](const Compilation *Job) {
      return !WithoutToolkit.contains(Job->Command) &&
             defines(Job->Words, Macro);
    });
  // A target also has what it inherits from others.
  return WithoutToolkit.empty() ||
         llvm::any_of(Model.commands(), [&](const Command &Made) {
           return Made.Shape == Form::Target &&
                  !WithoutToolkit.contains(&Made) &&
                  llvm::any_of(definesOf(Made), [&](const Define &Each) {
                    return Each.name() == Macro;
                  });
         });
}

bool passesMacro(const BuildModel &Model, StringRef Macro, StringRef Source,
                 StringRef ProjectRoot) {
  const auto &Known = Model.memo().get<PassedMacros>(
      "passed macros", [&] { return PassedMacros(Model); });
  // Only a fix asks about all sources, and a guess makes it take more care.
  if (!(Source.empty() ? Known.Macros : Known.SureMacros).contains(Macro))
    return false;
  std::vector<const Compilation *> Jobs = Model.compilationsOf(Source);
  if (Jobs.empty() || Known.LooseMacros.contains(Macro))
    return true;

  if (!reaches(Macro, Jobs, Model, ProjectRoot, /*TrustsNames=*/true))
    return false;
  // A definition drops findings, so it must not rest on a guess.
  llvm::erase_if(Jobs,
                 [](const Compilation *Job) { return !Job->guess().empty(); });
  return Jobs.empty() ||
         reaches(Macro, Jobs, Model, ProjectRoot, /*TrustsNames=*/false);
}

} // namespace cudamigrate::build
