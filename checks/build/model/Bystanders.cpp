#include "checks/build/model/Bystanders.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/script/ImportScanner.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/core/ReadingFile.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

/// Whether \p Name, which may be a script to run, is on a line that is no
/// comment.
static bool namesInCode(StringRef Text, StringRef Name) {
  for (size_t At = findText(Text, Name); At != StringRef::npos;
       At = findText(Text, Name, At + 1))
    if (!Text.slice(Text.rfind('\n', At) + 1, At).ltrim().starts_with("#"))
      return true;
  return false;
}

static llvm::StringSet<> modulesBeside(ArrayRef<StringRef> Scanned,
                                       Workspace &Files, const Project &Tree) {
  llvm::SetVector<StringRef> Involved(Scanned.begin(), Scanned.end());
  llvm::StringMap<std::vector<StringRef>> Importers;
  llvm::StringMap<size_t> ModuleBytes;
  size_t AllBytes = 0;
  for (const ProjectFile &File : Tree.Files) {
    if (!isBuildFile(File.Lang))
      continue;
    ReadingFile Reading(File.Path);
    llvm::consumeError(Files.peek(File.Path, [&](StringRef Text) {
      AllBytes += Text.size();
      if (File.Lang != Language::Python || isEntry(File.Path))
        return;
      ModuleBytes[File.Path] = Text.size();
      // Evaluation follows only `from a.b import`, which leads to a/b.py.
      forEachImport(Text, [&](StringRef Name) {
        std::string Module = Name.rsplit('.').first.ltrim('.').str();
        std::replace(Module.begin(), Module.end(), '.', '/');
        if (Name.contains('.'))
          Importers[Module + ".py"].push_back(File.Path);
      });
      if (llvm::any_of(Scanned, [&](StringRef Path) {
            return !isProse(Path) && namesInCode(Text, path::filename(Path));
          }))
        Involved.insert(File.Path);
    }));
  }
  for (size_t I = 0; I < Involved.size(); ++I)
    for (StringRef End = Involved[I]; !End.empty(); End = End.split('/').second)
      if (auto Found = Importers.find(End); Found != Importers.end())
        Involved.insert(Found->second.begin(), Found->second.end());

  llvm::StringSet<> Bystanders;
  size_t Bytes = 0;
  for (const auto &Each : ModuleBytes)
    if (!Involved.contains(Each.getKey())) {
      Bystanders.insert(Each.getKey());
      Bytes += Each.getValue();
    }
  return 2 * Bytes > AllBytes ? Bystanders : llvm::StringSet<>();
}

/// Whether a project in \p Lang often has a build of its own for each program.
static bool hasManyRoots(Language Lang) {
  return Lang == Language::Make || Lang == Language::MSBuild;
}

/// Whether \p Path can have a finding through a root that does not name it: as
/// an include whose name is computed, or by handing an architecture over.
static bool mayMatterUnnamed(StringRef Path, Workspace &Files) {
  Language Lang = languageOf(Path);
  if (isProse(Path))
    return false;
  if (!isBuildFile(Lang) || (hasManyRoots(Lang) && !isEntry(Path)))
    return true;
  const SourceFile *File = Files.tryOpen(Path);
  return !File || namesRetiredArchitecture(File->text());
}

static llvm::StringSet<> rootsBeside(ArrayRef<StringRef> Scanned,
                                     Workspace &Files, const Project &Tree) {
  if (llvm::any_of(Scanned, [&](StringRef Path) {
        return mayMatterUnnamed(Path, Files);
      }))
    return {};
  // A root may get to a scanned file through another root.
  llvm::SetVector<StringRef> Names;
  for (StringRef Path : Scanned)
    if (!isProse(Path))
      Names.insert(path::filename(Path));
  size_t Entries = 0;
  for (const ProjectFile &File : Tree.Files) {
    Entries += isEntry(File.Path);
    if (File.Lang == Language::Make && isEntry(File.Path))
      Names.insert(path::filename(File.Path));
  }
  llvm::StringSet<> Bystanders;
  for (const ProjectFile &File : Tree.Files) {
    if (!hasManyRoots(File.Lang) || llvm::is_contained(Scanned, File.Path))
      continue;
    ReadingFile Reading(File.Path);
    bool NamesOne = false;
    llvm::consumeError(Files.peek(File.Path, [&](StringRef Text) {
      NamesOne = llvm::any_of(
          Names, [&](StringRef Name) { return namesInCode(Text, Name); });
    }));
    // Any root may include this file.
    if (NamesOne && !isEntry(File.Path))
      return {};
    if (!NamesOne && isEntry(File.Path))
      Bystanders.insert(File.Path);
  }
  return 2 * Bystanders.size() > Entries ? Bystanders : llvm::StringSet<>();
}

llvm::StringSet<> bystandersOf(ArrayRef<StringRef> Scanned, Workspace &Files,
                               const Project &Tree) {
  llvm::StringSet<> All = modulesBeside(Scanned, Files, Tree);
  for (const auto &Each : rootsBeside(Scanned, Files, Tree))
    All.insert(Each.getKey());
  return All;
}

} // namespace cudamigrate::build
