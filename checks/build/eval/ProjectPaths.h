#ifndef CUDA_MIGRATE_BUILD_EVAL_PROJECTPATHS_H
#define CUDA_MIGRATE_BUILD_EVAL_PROJECTPATHS_H

#include "checks/build/ir/Value.h"
#include "checks/core/Workspace.h"

namespace cudamigrate::build {

/// Finds the project's files by the paths that build files spell. Thread-safe.
class ProjectPaths {
public:
  ProjectPaths(Workspace &Files, const Project &Tree);

  /// The file that \p Path names from \p Directory. An unknown start of the
  /// path stands for that directory or one above it; "**/" for any directory.
  const SourceFile *find(const Value &Path, StringRef Directory);
  /// The project's sources that \p Argument names from \p Directory.
  std::vector<std::string> sourcesOf(const Word &Argument,
                                     StringRef Directory) const;
  /// The project's sources that the words of \p Made name, in order of path.
  std::vector<std::string> sourcesOf(const Command &Made) const;

  /// The sources that \p Pattern names. Its '*' also matches '/'.
  std::vector<std::string> sources(StringRef Pattern,
                                   StringRef Directory) const;

private:
  const SourceFile *open(StringRef Directory, StringRef Path);
  const SourceFile *findAnywhere(StringRef Name, StringRef Near);

  Workspace &Files;
  const Project &Tree;
  llvm::StringMap<std::vector<StringRef>> BuildFilesByName;
};

} // namespace cudamigrate::build

#endif
