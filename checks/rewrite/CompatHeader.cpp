#include "checks/rewrite/CompatHeader.h"
#include "checks/catalog/Rules.h"
#include "checks/core/FileSystem.h"
#include "checks/core/TextSearch.h"
#include "checks/rewrite/Dependents.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

namespace path = llvm::sys::path;

/// A word of CompatHeaderPreamble, by which the index finds renamed headers.
static constexpr StringLiteral PreambleWord = "toolkits";

static bool hasPreamble(StringRef Text) {
  return containsText(Text, "this project build with CUDA toolkits on");
}

bool isCompatHeader(const SourceFile &File) {
  return File.language() == Language::Header &&
         (hasPreamble(File.text()) ||
          (path::filename(File.path()) == CompatHeaderName &&
           hasEarlierHelpers(&File)));
}

bool takesHelpers(const SourceFile &File) {
  return path::filename(File.path()) == CompatHeaderName ||
         isCompatHeader(File);
}

StringRef packageOf(const Project &Tree, StringRef Path) {
  StringRef Innermost = Tree.Root;
  auto Consider = [&](StringRef File) {
    StringRef Directory = path::parent_path(File);
    if (Directory.size() > Innermost.size() && isWithin(Path, Directory) &&
        catalog::ruleLists("package-file", path::filename(File)))
      Innermost = Directory;
  };
  for (const ProjectFile &File : Tree.Files)
    Consider(File.Path);
  llvm::for_each(Tree.OtherFiles, Consider);
  return Innermost;
}

std::string relativeName(StringRef Path, const SourceFile &Includer) {
  std::string Upwards;
  StringRef Above = path::parent_path(Includer.path());
  for (; !isWithin(Path, Above); Above = path::parent_path(Above))
    Upwards += "../";
  return Upwards + pathBelow(Path, Above).str();
}

static std::string findCompatHeader(cxx::SourceIndex &Index,
                                    const SourceFile &User) {
  if (!Index.options().CompatHeader.empty())
    return Index.options().CompatHeader;
  for (const SourceFile *Included : filesIncludedBy(Index, User))
    if (takesHelpers(*Included))
      return Included->path().str();
  std::string Beside =
      joinPath(path::parent_path(User.path()), CompatHeaderName);
  SmallVector<StringRef> Existing;
  for (const SourceFile *File : Index.filesMentioning(PreambleWord))
    if (isCompatHeader(*File))
      Existing.push_back(File->path());
  for (const ProjectFile &File : Index.project().Files)
    if (path::filename(File.Path) == CompatHeaderName)
      Existing.push_back(File.Path);
  llvm::erase_if(Existing, [&](StringRef Path) {
    return packageOf(Index.project(), Path) !=
           packageOf(Index.project(), User.path());
  });
  if (Existing.empty() || Index.workspace().tryOpen(Beside))
    return Beside;
  auto Distance = [&](StringRef Path) {
    return StringRef(relativeName(Path, User)).count('/');
  };
  return llvm::min_element(Existing,
                           [&](StringRef A, StringRef B) {
                             return Distance(A) < Distance(B);
                           })
      ->str();
}

std::string compatHeaderFor(cxx::SourceIndex &Index, const SourceFile &User) {
  return Index.rememberAs<std::string>(
      "compatibility header of " + User.path(),
      [&] { return findCompatHeader(Index, User); });
}

bool hasEarlierHelpers(const SourceFile *Header) {
  return Header && Header->text().contains("Lets this directory build");
}

} // namespace cudamigrate::rewrite
