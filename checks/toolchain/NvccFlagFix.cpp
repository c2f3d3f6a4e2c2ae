#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/model/BuildModel.h"
#include "checks/toolchain/PassedOn.h"
#include "checks/toolchain/Repairs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::toolchain {

/// Whether another file than \p Home spells \p Flag and passes it to no tool
/// of the build, as one does that searches a log for it.
static bool isLookedForElsewhere(StringRef Flag, const SourceFile &Home,
                                 const build::BuildModel &Model) {
  auto Spells = [&](StringRef Line) {
    return Line.contains(Flag) && !Line.ltrim().starts_with("#");
  };
  auto LooksFor = [&](const SourceFile *File) {
    if (File == &Home || llvm::none_of(llvm::split(File->text(), '\n'), Spells))
      return false;
    bool IsPassed = false;
    Model.forEachLiveWordFrom(
        *File, [&](const build::Command &In, const build::Word &Each) {
          IsPassed |= (In.Shape != build::Form::Run ||
                       In.presumedProgram() != build::Tool::Unknown) &&
                      StringRef(Each.Text).contains(Flag);
        });
    return !IsPassed;
  };
  for (Language Lang :
       {Language::CMake, Language::Make, Language::Python, Language::Shell})
    if (llvm::any_of(Model.filesIn(Lang), LooksFor))
      return true;
  return false;
}

/// A script or makefile that gives \p Flag to grep; or null.
static const SourceFile *fileThatGreps(StringRef Flag,
                                       const build::BuildModel &Model) {
  for (Language Lang : {Language::Make, Language::Shell})
    for (const SourceFile *File : Model.filesIn(Lang))
      if (build::grepsFor(File->text(), Flag))
        return File;
  return nullptr;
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
  else if (const SourceFile *Searcher =
               fileThatGreps(Found.File->text(Found.Range).ltrim('-'), Model))
    Found.ByHand = ("'" + llvm::sys::path::filename(Searcher->path()) +
                    "' searches for this flag; use '" + Flag.Successor +
                    "' in both places")
                       .str();
  else
    build::Proposal{
        {replaceText(*Found.File, Found.Range, Flag.Successor)},
        isWordOnlyPassedOn({Found.File, Found.Range}, Model) &&
                !isLookedForElsewhere(Found.File->text(Found.Range).ltrim('-'),
                                      *Found.File, Model)
            ? ""
            : "the build does more with this flag than pass it to nvcc"}
        .offer(Found, ("use '" + Flag.Successor + "'").str());
}

} // namespace cudamigrate::toolchain
