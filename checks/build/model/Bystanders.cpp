#include "checks/build/model/Bystanders.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/core/ReadingFile.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

/// Shows \p Visit "a/b.py" for each `from a.b import`, which is the only import
/// that evaluation follows.
static void forEachFollowedImport(StringRef Text,
                                  function_ref<void(StringRef)> Visit) {
  constexpr StringLiteral Keyword = "from";
  for (size_t At = findText(Text, Keyword); At != StringRef::npos;
       At = findText(Text, Keyword, At + 1)) {
    std::string Path =
        Text.drop_front(At + Keyword.size())
            .ltrim(" \t\r\n\\.")
            .take_while([](char C) { return isIdentifierByte(C) || C == '.'; })
            .str();
    std::replace(Path.begin(), Path.end(), '.', '/');
    Visit(Path + ".py");
  }
}

/// Whether \p Name, which may be a script to run, is on a line that is no
/// comment.
static bool namesInCode(StringRef Text, StringRef Name) {
  for (size_t At = findText(Text, Name); At != StringRef::npos;
       At = findText(Text, Name, At + 1))
    if (!Text.slice(Text.rfind('\n', At) + 1, At).ltrim().starts_with("#"))
      return true;
  return false;
}

llvm::StringSet<> bystandersOf(ArrayRef<StringRef> Scanned, Workspace &Files,
                               const Project &Tree) {
  namespace path = llvm::sys::path;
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
      forEachFollowedImport(
          Text, [&](StringRef End) { Importers[End].push_back(File.Path); });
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

} // namespace cudamigrate::build
