#include "checks/build/model/Cleaning.h"
#include "checks/build/ir/OneOf.h"
#include "checks/core/FileSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

/// \p Test is given the text and the directory of each makefile and script.
static bool anyScriptAbove(Workspace &Files, const Project &Tree,
                           StringRef Path,
                           function_ref<bool(StringRef, StringRef)> Test) {
  return llvm::any_of(Tree.Files, [&](const ProjectFile &Listed) {
    StringRef Directory = path::parent_path(Listed.Path);
    const SourceFile *Build =
        (Listed.Lang == Language::Make || Listed.Lang == Language::Shell) &&
                isWithin(Path, Directory)
            ? Files.tryOpen(Listed.Path)
            : nullptr;
    return Build && Test(Build->text(), Directory);
  });
}

static bool removes(StringRef Word) {
  return isOneOf(Word.ltrim("@-"), {"rm", "/bin/rm", "$(RM)", "${RM}", "RM"});
}

bool mayDeleteByPattern(Workspace &Files, const Project &Tree, StringRef Path) {
  std::string Pattern =
      joinPath(path::parent_path(Path), ("*" + path::extension(Path)).str());
  return anyScriptAbove(Files, Tree, Path, [&](StringRef Text, StringRef Home) {
    StringRef Spelled = pathBelow(Pattern, Home);
    return Text.contains(Spelled) &&
           llvm::any_of(llvm::split(Text, '\n'), [&](StringRef Line) {
             SmallVector<StringRef> Words;
             llvm::SplitString(Line, Words, " \t\r;");
             return llvm::is_contained(Words, Spelled) &&
                    llvm::any_of(Words, removes);
           });
  });
}

/// Whether \p Line, of a build file from which the way to a directory is \p
/// Way, takes the files of that directory whatever their extension.
static bool takesEveryFile(StringRef Line, StringRef Way) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Line, Words, " \t\r;,()`\"");
  auto Has = [&](StringRef Word) { return llvm::is_contained(Words, Word); };
  if (Line.ltrim().starts_with("#") || Line.contains("(filter ") ||
      (Has("grep") && Line.contains('|')))
    return false;
  if (Has("shell") && (Has("find") || Has("ls")) && !Line.contains('*') &&
      !Has("-name") && !Has("-iname") && !Has("-regex") &&
      !Line.contains("-type d"))
    return Line.count('$') > 1 || llvm::any_of(Words, [&](StringRef Word) {
             return Word == "." ||
                    Way.starts_with((Word.rtrim('/') + "/").str());
           });
  bool Lists = Has("wildcard");
  if (!Lists && llvm::none_of(Words, removes))
    return false;
  return llvm::any_of(Words, [&](StringRef Word) {
    Word.consume_back(".*");
    Word.consume_front("./");
    // A variable or a pattern may stand for any directory.
    return Word.consume_back("*") &&
           (Word == Way ||
            (Lists && Word.ends_with("/") &&
             (Word.starts_with("/") || Word.find_first_of("$*") != Word.npos)));
  });
}

bool mayTakeEveryFile(Workspace &Files, const Project &Tree, StringRef Path) {
  return anyScriptAbove(Files, Tree, Path, [&](StringRef Text, StringRef Home) {
    StringRef Way =
        pathBelow(Path, Home).drop_back(path::filename(Path).size());
    return llvm::any_of(llvm::split(Text, '\n'), [&](StringRef Line) {
      return takesEveryFile(Line, Way);
    });
  });
}

} // namespace cudamigrate::build
