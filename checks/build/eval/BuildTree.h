#ifndef CUDA_MIGRATE_BUILD_EVAL_BUILDTREE_H
#define CUDA_MIGRATE_BUILD_EVAL_BUILDTREE_H

#include "checks/build/eval/Evaluation.h"
#include "checks/build/ir/Program.h"
#include "checks/core/Finding.h"
#include "checks/core/Workspace.h"
#include <map>
#include <mutex>

namespace cudamigrate::build {

/// A project's files as build files name them, each read once. Evaluations on
/// several threads can share it.
class BuildTree {
public:
  using FileReader = Program(const SourceFile &, Language);

  BuildTree(Workspace &Files, const Project &Tree, FileReader *Read);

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

  const Program &program(const SourceFile &File, Language Lang);

  /// Makes a file part of the build, and notes under Skipped what of it could
  /// not be read. Not thread-safe. An evaluation that is discarded, or made for
  /// another toolkit, thus leaves no trace.
  void adopt(const SourceFile &File, Language Lang);
  void adopt(const Evaluation &Run);
  /// Of the files that were adopted.
  std::pair<Language, const Program *> readingOf(const SourceFile &File) const;
  bool hasRead(StringRef Path) const;

  std::vector<SkippedFile> Skipped;

private:
  const SourceFile *open(StringRef Directory, StringRef Path);
  const SourceFile *findAnywhere(StringRef Name, StringRef Near);

  Workspace &Files;
  const Project &Tree;
  FileReader *Read;
  llvm::StringMap<std::vector<StringRef>> BuildFilesByName;
  std::mutex ProgramsLock;
  std::map<std::pair<const SourceFile *, Language>,
           std::pair<std::once_flag, Program>>
      Programs;
  std::map<const SourceFile *, std::map<Language, const Program *>> Adopted;
};

} // namespace cudamigrate::build

#endif
