#include "tool/config/CompileCommands.h"
#include "checks/core/FileSystem.h"
#include "tool/config/CompilerFlags.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"

namespace cudamigrate::config {

Expected<CompileDatabase> loadCompileDatabase(StringRef Path) {
  namespace tooling = clang::tooling;
  std::string File = llvm::sys::fs::is_directory(Path)
                         ? joinPath(Path, "compile_commands.json")
                         : Path.str();
  Expected<std::string> Text = readText(File, /*MaxMebibytes=*/1024);
  if (!Text)
    return llvm::createFileError(File, Text.takeError());
  std::string Problem;
  std::unique_ptr<tooling::JSONCompilationDatabase> Json =
      tooling::JSONCompilationDatabase::loadFromBuffer(
          *Text, Problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!Json)
    return llvm::createStringError("'" + File +
                                   "' is not a compile database: " + Problem);

  CompileDatabase Database;
  for (const tooling::CompileCommand &Command : Json->getAllCompileCommands()) {
    std::string Directory = realPath(Command.Directory);
    Expected<CompileFlags> Flags =
        parseCompileFlags(Command.CommandLine, Directory);
    if (!Flags)
      return llvm::createFileError(File, Flags.takeError());
    const std::string &Source = Command.Filename;
    Database[realPath(Source.starts_with('/') ? Source
                                              : joinPath(Directory, Source))]
        .push_back(std::move(*Flags));
  }
  return Database;
}

} // namespace cudamigrate::config
