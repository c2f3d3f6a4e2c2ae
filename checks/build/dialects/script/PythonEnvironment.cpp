#include "checks/build/dialects/script/PythonEnvironment.h"
#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/build/dialects/script/PythonLines.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "checks/core/FileSystem.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace {
class EnvironmentUses : PythonLines {
public:
  using PythonLines::PythonLines;

  bool onlyRead(StringRef Directory) const {
    if (ImportedNames(Text, Tokens).anyOrigin([&](StringRef Origin) {
          StringRef Module = Origin.split('.').first;
          // Python looks beside the script first.
          std::string Own = joinPath(Directory, Module);
          return !catalog::ruleLists("inert-module", Module) ||
                 llvm::sys::fs::exists(Own + ".py") ||
                 llvm::sys::fs::exists(Own + "/__init__.py");
        }))
      return false;
    for (Run Line : code())
      for (size_t At = 0; At < Line.size(); ++At) {
        if (Line[At].Is != ScriptToken::Name)
          continue;
        StringRef Word = word(Line[At]);
        bool IsRead = is(Line, At + 2, "get") || is(Line, At - 3, "in") ||
                      (is(Line, At + 1, "[") && is(Line, At + 3, "]") &&
                       !assignsAt(Line, At + 4) && !is(Line, 0, "del"));
        if (Word.starts_with("environ")
                ? !IsRead
                : isOneOf(Word, {"env", "executable", "putenv", "unsetenv",
                                 "exec", "eval", "__import__", "symlink"}))
          return false;
      }
    return true;
  }
};
} // namespace

bool leavesEnvironmentAlone(const SourceFile &File) {
  return EnvironmentUses(File).onlyRead(
      llvm::sys::path::parent_path(File.path()));
}

} // namespace cudamigrate::build
