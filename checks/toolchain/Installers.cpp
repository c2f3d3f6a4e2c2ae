#include "checks/toolchain/Installers.h"
#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/catalog/Rules.h"

namespace cudamigrate::toolchain {

bool installsNothing(const build::Command &Line) {
  return Line.Shape == build::Form::Run &&
         catalog::ruleLists("inert-command", Line.Name);
}

bool mayBeComponent(const build::Command &Line, const build::Word &Each) {
  const build::Word *First = Line.Words.data();
  return Line.Shape != build::Form::Run || &Each == First ||
         std::any_of(First + 1, &Each, [](const build::Word &Before) {
           return namesOption(Before, "-s") ||
                  !build::variableIn(Before.Text).empty();
         });
}

} // namespace cudamigrate::toolchain
