#include "tool/cli/UntrackedHeaders.h"
#include "checks/core/FileSystem.h"
#include "checks/core/GitDirectory.h"
#include "checks/cxx/pp/Tokens.h"
#include "checks/rewrite/CompatHeader.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <set>

namespace cudamigrate::cli {

/// A fix names the header by its path from the file that includes it.
static std::set<std::string> includedCompatHeaders(ScanDriver &Tree) {
  std::set<std::string> Headers;
  Workspace Files(Tree.targets().vec());
  for (const std::string &Path : Files.discover().Paths) {
    const SourceFile *File =
        isSource(languageOf(Path)) ? Files.tryOpen(Path) : nullptr;
    if (!File)
      continue;
    cxx::TokenStream Tokens(*File, cxx::TokenStream::Extent::DirectivesOnly);
    for (const cxx::Directive &Line : Tokens.directives()) {
      auto Included = Tokens.includedName(Line);
      if (!Included || Included->IsAngled)
        continue;
      const SourceFile *Header = Files.tryOpen(realPath(
          joinPath(llvm::sys::path::parent_path(Path), Included->Name)));
      if (Header && rewrite::takesHelpers(*Header))
        Headers.insert(Header->path().str());
    }
  }
  return Headers;
}

static bool isLeftOutOfCommit(StringRef Path, StringRef WorkingDirectory) {
  StringRef Root = enclosingRepository(Path);
  if (Root.empty())
    return false;
  // `git commit FILE` commits an index of its own, without other added files.
  std::string Index;
  if (Root == enclosingRepository(WorkingDirectory))
    Index = llvm::sys::Process::GetEnv("GIT_INDEX_FILE").value_or("");
  auto Tracked =
      llvm::expectedToOptional(GitDirectory(Root).trackedFiles(Index));
  return Tracked && llvm::none_of(*Tracked, [&](const TrackedFile &Each) {
           return Each.Path == pathBelow(Path, Root);
         });
}

bool noteUntrackedHeaders(ScanDriver &Tree, report::Run &Run) {
  if (!llvm::sys::Process::GetEnv("PRE_COMMIT"))
    return false;
  bool HasAny = false;
  for (const std::string &Header : includedCompatHeaders(Tree)) {
    if (!isLeftOutOfCommit(Header, Run.WorkingDirectory))
      continue;
    HasAny = true;
    Run.Notices.push_back("'" +
                          report::relativePath(Header, Run.WorkingDirectory) +
                          "' is not tracked, and the fixed code needs it; "
                          "add it with 'git add' and commit it too");
  }
  return HasAny;
}

} // namespace cudamigrate::cli
