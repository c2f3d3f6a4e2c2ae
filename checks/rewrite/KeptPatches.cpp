#include "checks/rewrite/KeptPatches.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/core/FileSystem.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/OtherTexts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

namespace path = llvm::sys::path;

/// Whether a build file or a quilt series names \p Path, or a pattern for it.
/// A patch that is only written, as by --diff, does not count.
static bool mayBeApplied(cxx::SourceIndex &Index, StringRef Path) {
  StringRef Name = path::filename(Path), Extension = path::extension(Path);
  auto Reads = [&](StringRef Line) {
    StringRef Input = Line.split('>').first;
    return hasWholeName(Input, Name) ||
           hasWholeName(Input, ("-i" + Name).str()) ||
           build::hasPatternFor(Line, Extension);
  };
  return llvm::is_contained(Index.project().OtherFiles,
                            joinPath(path::parent_path(Path), "series")) ||
         llvm::any_of(cxx::otherTextsWith(Index, Extension.drop_front()),
                      [&](const SourceFile *Build) {
                        return Build->path() != Path &&
                               llvm::any_of(llvm::split(Build->text(), '\n'),
                                            Reads);
                      });
}

static ArrayRef<const SourceFile *> keptPatches(cxx::SourceIndex &Index) {
  using Files = std::vector<const SourceFile *>;
  return Index.rememberAs<Files>("kept patches", [&] {
    Files Found;
    for (StringRef Path : Index.project().OtherFiles)
      if ((Path.ends_with(".patch") || Path.ends_with(".diff")) &&
          mayBeApplied(Index, Path))
        if (const SourceFile *File = Index.workspace().tryOpen(Path))
          Found.push_back(File);
    return Found;
  });
}

/// Whether a hunk of \p Diff for a file called \p Name has one of \p Lines.
static bool expectsAnyOf(StringRef Diff, StringRef Name, StringRef Lines) {
  bool IsForFile = false;
  for (StringRef Line : llvm::split(Diff, '\n')) {
    if (Line.consume_front("+++ ")) {
      IsForFile = path::filename(Line.split('\t').first.trim()) == Name;
    } else if (StringRef Code = Line.substr(1).trim();
               IsForFile && !Code.empty() &&
               StringRef(" +-").contains(Line[0]) &&
               llvm::any_of(llvm::split(Lines, '\n'), [&](StringRef Each) {
                 return Each.trim() == Code;
               })) {
      return true;
    }
  }
  return false;
}

const SourceFile *patchBrokenBy(cxx::SourceIndex &Index, ArrayRef<Edit> Edits) {
  for (const SourceFile *Diff : keptPatches(Index))
    for (const Edit &Each : Edits)
      if (const SourceFile *File = Index.workspace().tryOpen(Each.Path);
          File && !File->text().empty() &&
          expectsAnyOf(
              Diff->text(), path::filename(Each.Path),
              File->text().slice(File->lineAround(Each.Range.Begin).Begin,
                                 File->text().find('\n', Each.Range.End))))
        return Diff;
  return nullptr;
}

} // namespace cudamigrate::rewrite
