#include "checks/build/dialects/script/PythonAttributes.h"
#include "checks/build/dialects/script/PythonModuleUses.h"
#include "checks/core/Check.h"
#include "checks/core/ReadingFile.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/rewrite/Patch.h"
#include "checks/stack/LibraryFinding.h"
#include "checks/stack/OwnModules.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

using catalog::LibraryVersion;

static void renameAttribute(const build::LostAttribute &Use,
                            const build::BuildModel &Model, Finding &Found) {
  StringRef New = catalog::renameOf(Use.Lost.Old);
  if (New.empty() || !Use.IsEstablished)
    return;
  if (!stack::isThereThroughout(Use.Lost, New, Model.options())) {
    Found.ByHand = ("use '" + New + "' by hand: older versions lack it").str();
    return;
  }
  // A new `from` import would also need every use of the name changed.
  if (Use.IsImport) {
    Found.ByHand = ("import '" + New + "', and rename its uses").str();
    return;
  }
  bool ChangesType =
      Use.IsRead && Use.Lost.Old.Kind == catalog::EntityKind::Field;
  Found.ByHand.clear();
  Found.Repair = Fix{ChangesType ? Safety::Unsafe : Safety::Safe,
                     ("use '" + New +
                      (ChangesType ? "', whose value has no 'h' and 'w'" : "'"))
                         .str(),
                     {replaceText(*Found.File, Use.Name, New)}};
  if (const SourceFile *User =
          build::otherUserOfAttribute(Use.Lost.Old.word(), Model))
    rewrite::markForReview(*Found.Repair,
                           "'" + llvm::sys::path::filename(User->path()) +
                               "' has something of its own by the old name");
}

static void checkModule(const SourceFile &File, const LibraryVersion &Target,
                        const build::BuildModel &Model, Findings &Found) {
  ReadingFile Reading(File.path());
  StringRef Library = Target.library().Name;
  for (const build::LostAttribute &Use : build::lostAttributes(File, Target)) {
    Finding &New = Found.emplace_back(
        stack::libraryFinding(File, Use.Name, Use.Lost, Model.options()));
    if (!Use.IsEstablished)
      lowerByDoubt(New,
                   "it could not be established that the object is one of " +
                       Library + "'s");
    else if (Use.MayBeGuarded)
      lowerByDoubt(New, "a test of the version may keep " + Target.str() +
                            " from this line" +
                            (Use.Guess.empty() ? "" : "; ") + Use.Guess);
    renameAttribute(Use, Model, New);
  }
}

Findings checkLibraryPython(const build::BuildModel &Model,
                            cxx::SourceIndex &Index) {
  std::vector<LibraryVersion> Targets;
  for (const catalog::StackLibrary &Library : catalog::stackLibraries()) {
    bool HasModule = false;
    catalog::forEachEntity(
        (Library.Key + ".").str(),
        [&](const catalog::Entity &Each) { HasModule |= Each.isPython(); });
    if (HasModule)
      Targets.push_back(LibraryVersion::target(Library, Index.options()));
  }
  Findings Found;
  for (const auto &[Path, Lang] : Index.project().Files)
    for (const LibraryVersion &Target : Targets) {
      StringRef Module = Target.library().Key;
      bool Mentions = false;
      if (Lang == Language::Python)
        llvm::consumeError(Index.workspace().peek(Path, [&](StringRef Text) {
          Mentions = cxx::containsWord(Text, Module);
        }));
      if (const SourceFile *File =
              Mentions ? Index.workspace().tryOpen(Path) : nullptr;
          File && !stack::isOwnModule(Module, *File, Index.project()))
        checkModule(*File, Target, Model, Found);
    }
  return Found;
}

} // namespace cudamigrate
