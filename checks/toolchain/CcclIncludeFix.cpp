#include "checks/build/dialects/DirectoryUses.h"
#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/Flow.h"
#include "checks/build/dialects/Positions.h"
#include "checks/core/TextSearch.h"
#include "checks/toolchain/Repairs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudamigrate::toolchain {

/// Whether some compiler of the build is asked to warn of a missing directory.
static bool objectsToMissingDirectory(const build::BuildModel &Model) {
  return llvm::any_of(Model.commands(), [](const build::Command &Command) {
    return llvm::any_of(Command.Words, [](const build::Word &Each) {
      StringRef Flag = Each.Text;
      return Flag.contains("-Weverything") ||
             (Flag.contains("missing-include-dirs") && !Flag.contains("-Wno-"));
    });
  });
}

/// The statement that gives the text at \p At to a variable; or null.
static const build::Layout::Statement *
assignmentAt(const SourceFile &File, unsigned At,
             const build::BuildModel &Model) {
  const build::Program *Own = Model.readingOf(File).Read;
  const build::Layout::Statement *Holder =
      Own ? Own->Places.statementAt(At) : nullptr;
  return Holder && Holder->assigns() && !Holder->Name.empty() ? Holder
                                                              : nullptr;
}

/// Whether \p Test holds for \p Home, or for another file of its builds, that
/// has \p Name.
static bool anyFileNaming(
    StringRef Name, const SourceFile &Home, const build::BuildModel &Model,
    function_ref<bool(const build::Program &, const SourceFile &)> Test) {
  llvm::SetVector<const SourceFile *> Readers;
  Readers.insert(&Home);
  llvm::SmallPtrSet<const SourceFile *, 4> Roots;
  for (const build::Command &Each : Model.commands()) {
    if (!Each.Root || !Roots.insert(Each.Root).second)
      continue;
    std::vector<const SourceFile *> Files = Model.filesReadFrom(*Each.Root);
    Files.push_back(Each.Root);
    if (llvm::is_contained(Files, &Home))
      Readers.insert(Files.begin(), Files.end());
  }
  return llvm::any_of(Readers, [&](const SourceFile *Each) {
    const build::Program *Code = containsText(Each->text(), Name)
                                     ? Model.readingOf(*Each).Read
                                     : nullptr;
    return Code && Test(*Code, *Each);
  });
}

/// Whether the option of \p Found is in a variable of which a path is made.
static bool becomesPath(const Finding &Found, const build::BuildModel &Model) {
  const auto *Holder = assignmentAt(*Found.File, Found.Range.Begin, Model);
  return Holder &&
         anyFileNaming(Holder->Name, *Found.File, Model,
                       [&](const build::Program &Code, const SourceFile &File) {
                         return build::isReadAsOnePath(Code, File,
                                                       Holder->Name);
                       });
}

/// Whether \p Made puts a second option into the word of \p Option, and nothing
/// splits that word before the compiler gets it.
static bool joinsOptions(const build::Proposal &Made, const build::Word &Option,
                         const Finding &Found, const build::BuildModel &Model) {
  const SourceFile &File = *Found.File;
  const build::Program *Own = Model.readingOf(File).Read;
  const build::Layout::Item *Longer =
      Own && Made.Edits.size() == 1
          ? build::wordLengthenedAt(Own->Places, File, Found.Range.Begin,
                                    Made.Edits[0].Range.Begin)
          : nullptr;
  if (!Longer)
    return false;
  if (Longer->Whole == Longer->Text || build::keepsItemsWhole(Option.Key))
    return true;
  const auto *Holder = assignmentAt(File, Found.Range.Begin, Model);
  if (!Holder)
    return Option.Key.empty();
  return anyFileNaming(Holder->Name, File, Model,
                       [&](const build::Program &Code, const SourceFile &) {
                         return build::isPassedAsOneWord(Code, Holder->Name);
                       });
}

/// Whether the build goes through the list that has \p Directory, and may look
/// at each on the disk.
static bool mayVisit(const build::Word &Directory, const Finding &Found,
                     const build::BuildModel &Model) {
  const auto *Holder = assignmentAt(*Found.File, Found.Range.Begin, Model);
  build::ListOfItem List{Holder ? StringRef(Holder->Name) : "",
                         Directory.origin()};
  return anyFileNaming(List.Name, *Found.File, Model,
                       [&](const build::Program &Code, const SourceFile &) {
                         return build::mayVisitEachItem(Code, List);
                       });
}

/// Whether the build only copies and passes on the text of \p Found.
static bool isOnlyPassedOn(const Finding &Found,
                           const build::BuildModel &Model) {
  build::Carriers Known;
  build::Origin Spelled{Found.File, Found.Range};
  const auto *Holder = assignmentAt(*Found.File, Found.Range.Begin, Model);
  if (Holder)
    Known.insert(Holder->Name);
  return !Holder ||
         !anyFileNaming(
             Holder->Name, *Found.File, Model,
             [&](const build::Program &Code, const SourceFile &File) {
               return !build::followFlow(Code, File, Model.languageOf(File),
                                         Spelled, Known);
             });
}

/// Whether an item more would move those that the build takes by position.
static bool movesItems(const Finding &Found, const build::BuildModel &Model) {
  const auto *Holder = assignmentAt(*Found.File, Found.Range.Begin, Model);
  return Holder &&
         anyFileNaming(Holder->Name, *Found.File, Model,
                       [&](const build::Program &Code, const SourceFile &) {
                         return build::isReadByPosition(
                             Code, {Holder->Name, {Found.File, Found.Range}},
                             false);
                       });
}

// Safe where older toolkits, which lack the directory, are not given it or are
// given it with no flag that objects, and where it is added only below the
// toolkit's own directory.
void repairCcclInclude(Finding &Found, const build::Word &Directory,
                       const build::Word *Option, StringRef Subdirectory,
                       const build::BuildModel &Model) {
  if (Option && becomesPath(Found, Model)) {
    Found.ByHand = "a path is made of this option; add the directory where the "
                   "compiler is run";
    return;
  }
  if (movesItems(Found, Model)) {
    Found.ByHand = "the list is read by position; add the directory where the "
                   "compiler is run";
    return;
  }
  build::Subdirectory Added;
  Added.At = Found.Range.Begin;
  if (Option)
    Added.Option =
        StringRef(Option->Text).starts_with("-I") ? "-I" : "-isystem";
  Added.Tail = Directory.origin(StringRef(Directory.Text).rfind("include"));
  Added.Name = Subdirectory;
  Added.MustExist =
      objectsToMissingDirectory(Model) || mayVisit(Directory, Found, Model);
  build::Proposal Made =
      build::Editor::of(*Found.File, Model)->addSubdirectory(Added);
  if (Option && joinsOptions(Made, *Option, Found, Model)) {
    Found.ByHand = "this text is passed on as one word; give the compiler the "
                   "directory in a second one";
    return;
  }
  if (!Made.Edits.empty() && Made.Caveat.empty() && !Added.MustExist &&
      !isOnlyPassedOn(Found, Model))
    Made.Caveat =
        "the build does more with this list than pass it to a compiler";
  Made.offer(Found, "also search the toolkit's 'include/" + Subdirectory + "'");
}

} // namespace cudamigrate::toolchain
