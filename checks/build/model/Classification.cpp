#include "checks/build/model/Classification.h"
#include "checks/build/model/Overrides.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"

namespace cudamigrate::build {

using catalog::Content;

static Product productOfCall(Command &Call) {
  const catalog::BuildName *Function = toolNameIn(Call, functionOf(Call));
  for (auto [Known, Guess, Makes] :
       {std::tuple(Content::SharedLibrary, Convention::MakesSharedLibrary,
                   Product::SharedLibrary),
        std::tuple(Content::Executable, Convention::MakesExecutable,
                   Product::Executable)})
    if ((Function && Function->Holds == Known) || Call.guess(Call.Name, Guess))
      return Makes;
  return Product::Unknown;
}

static Content contentOfKey(const Command &Made, StringRef Key) {
  Content Holds = catalog::contentOf(Key);
  // BuildMacros tells of a definition that only seems to reach a compiler.
  return Holds == Content::Other || Holds == Content::Definitions ||
                 !isBorrowed(Made, Key)
             ? Holds
             : Content::Other;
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
                                               : contentOfKey(Made, Each.Key);
    Last = &Each;
  }
  markOverridden(Made);
  StringRef Foreign = catalog::ruleValue("other-vendor-command", Made.Name);
  if (Made.Shape == Form::Run
          ? Foreign == "program"
          : Foreign == "function" && Made.Shape == Form::Call &&
                Made.Root->language() == Language::CMake)
    Made.Marks |= Made.HasUnseenVariants ? SeemsOtherPlatform : OtherPlatform;
}

} // namespace cudamigrate::build
