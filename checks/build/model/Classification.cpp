#include "checks/build/model/Classification.h"
#include "checks/build/model/Overrides.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"

namespace cudamigrate::build {

using catalog::Content;

static Product productOfCall(Command &Call) {
  StringRef Function = StringRef(Call.Name).substr(Call.Name.rfind('.') + 1);
  for (auto [Known, Guess, Makes] :
       {std::tuple(Content::SharedLibrary, Convention::MakesSharedLibrary,
                   Product::SharedLibrary),
        std::tuple(Content::Executable, Convention::MakesExecutable,
                   Product::Executable)})
    if (catalog::contentOf(Function) == Known || Call.guess(Call.Name, Guess))
      return Makes;
  return Product::Unknown;
}

void classify(Command &Made) {
  if (Made.Shape != Form::Run)
    splitShellGroups(Made.Words);
  if (Made.Shape == Form::Call)
    Made.Makes = productOfCall(Made);
  if (Made.Shape == Form::Call && Made.Root->language() == Language::Python)
    Made.guess(Made.Name, Convention::InstallingCall);
  const Word *Last = nullptr;
  for (Word &Each : Made.Words) {
    Each.Holds = Last && Last->Key == Each.Key ? Last->Holds
                                               : catalog::contentOf(Each.Key);
    Last = &Each;
  }
  markOverridden(Made);
  // Python has no such function, so there the name is the project's.
  if (catalog::ruleLists("other-vendor-command", Made.Name) &&
      (Made.Shape == Form::Run ||
       (Made.Shape == Form::Call && Made.Root->language() == Language::CMake)))
    Made.Marks |= Made.HasUnseenVariants ? SeemsOtherPlatform : OtherPlatform;
}

} // namespace cudamigrate::build
