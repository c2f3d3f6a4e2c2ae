#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/Flow.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/toolchain/Repairs.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::toolchain {

/// Whether every build only copies the flag at \p Spelled and passes it on.
static bool isOnlyPassedOn(build::Origin Spelled,
                           const build::BuildModel &Model) {
  build::Carriers Known;
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Known.size()) != Known.size();)
    for (const SourceFile *File : Model.evaluatedFiles()) {
      auto [Lang, Code] = Model.readingOf(*File);
      bool MayRead =
          File == Spelled.File || llvm::any_of(Known, [&](StringRef Carrier) {
            return build::hasName(File->text(), Carrier.split('(').first);
          });
      if (Code && MayRead &&
          !build::followFlow(*Code, *File, Lang, Spelled, Known,
                             {/*HasOtherLetters=*/true, ""}))
        return false;
    }
  return true;
}

// Safe where every release from --from on takes the successor, the text that is
// replaced is all of the flag, and the build does not look at it.
void repairNvccFlag(Finding &Found, const build::Word &Name,
                    const catalog::NvccFlag &Flag,
                    const build::BuildModel &Model) {
  std::optional<catalog::NvccFlag> Successor =
      catalog::findNvccFlag(Flag.Successor);
  if (!Successor)
    Found.ByHand = "no flag does the same; remove it, or pass it only to the "
                   "releases that take it";
  else if (!Successor->Life.usableIn(Model.options().From) ||
           !Name.isVerbatim())
    Found.ByHand = ("not every release takes '" + Flag.Successor +
                    "'; choose between the two by nvcc's version")
                       .str();
  else
    build::Proposal{
        {replaceText(*Found.File, Found.Range, Flag.Successor)},
        isOnlyPassedOn({Found.File, Found.Range}, Model)
            ? ""
            : "the build does more with this flag than pass it to nvcc"}
        .offer(Found, ("use '" + Flag.Successor + "'").str());
}

} // namespace cudamigrate::toolchain
