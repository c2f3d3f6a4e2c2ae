#ifndef CUDA_MIGRATE_BUILD_EVAL_PROGRAMSTORE_H
#define CUDA_MIGRATE_BUILD_EVAL_PROGRAMSTORE_H

#include "checks/build/eval/Evaluation.h"
#include "checks/build/ir/Program.h"
#include "checks/core/Finding.h"
#include "checks/core/Workspace.h"
#include <map>
#include <mutex>

namespace cudamigrate::build {

/// The programs of a project's build files, each read once.
class ProgramStore {
public:
  using FileReader = Program(const SourceFile &, Language);

  ProgramStore(Workspace &Files, FileReader *Read) : Files(Files), Read(Read) {}

  /// Thread-safe.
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
  Workspace &Files;
  FileReader *Read;
  std::mutex ProgramsLock;
  std::map<std::pair<const SourceFile *, Language>,
           std::pair<std::once_flag, Program>>
      Programs;
  std::map<const SourceFile *, std::map<Language, const Program *>> Adopted;
};

} // namespace cudamigrate::build

#endif
