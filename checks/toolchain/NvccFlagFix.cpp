#include "checks/build/dialects/Editor.h"
#include "checks/toolchain/PassedOn.h"
#include "checks/toolchain/Repairs.h"

namespace cudamigrate::toolchain {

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
        isWordOnlyPassedOn({Found.File, Found.Range}, Model)
            ? ""
            : "the build does more with this flag than pass it to nvcc"}
        .offer(Found, ("use '" + Flag.Successor + "'").str());
}

} // namespace cudamigrate::toolchain
