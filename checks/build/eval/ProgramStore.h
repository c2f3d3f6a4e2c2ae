#ifndef CUDA_MIGRATE_BUILD_EVAL_PROGRAMSTORE_H
#define CUDA_MIGRATE_BUILD_EVAL_PROGRAMSTORE_H

#include "checks/build/eval/Evaluation.h"
#include "checks/build/ir/Program.h"
#include "checks/core/Finding.h"
#include "checks/core/Workspace.h"
#include <map>
#include <mutex>
#include <set>

namespace cudamigrate::build {

/// The programs of a project's build files, each read when it is first needed.
class ProgramStore {
public:
  using FileReader = Program(const SourceFile &, Language);

  ProgramStore(Workspace &Files, FileReader *Read) : Files(Files), Read(Read) {}

  /// Thread-safe. The program lasts as long as the store, unless only the
  /// evaluation of \p File as its \p Root asks for it.
  const Program &program(const SourceFile &File, Language Lang,
                         const SourceFile *Root = nullptr);
  /// Frees such a program once that evaluation is over. A program takes dozens
  /// of times the size of its file. Thread-safe.
  void release(const SourceFile &Root, Language Lang);

  /// Makes a file part of the build, and notes under Skipped what of it could
  /// not be read. Not thread-safe. An evaluation that is discarded, or made for
  /// another toolkit, thus leaves no trace.
  void adopt(const SourceFile &File, Language Lang);
  void adopt(const Evaluation &Run);
  /// Of the files that were adopted; Language::Other for the rest.
  Language languageOf(const SourceFile &File) const;
  std::pair<Language, const Program *> readingOf(const SourceFile &File);
  bool hasRead(StringRef Path) const;

  std::vector<SkippedFile> Skipped;

private:
  struct Entry {
    std::mutex Lock;
    std::optional<Program> Made;
    bool IsShared = false;
    /// Why part of the file was not read, or empty. Nothing until it is read.
    std::optional<std::string> Gap;
  };

  Entry &entryOf(const SourceFile &File, Language Lang);

  Workspace &Files;
  FileReader *Read;
  std::mutex ProgramsLock;
  std::map<std::pair<const SourceFile *, Language>, Entry> Programs;
  std::map<const SourceFile *, std::set<Language>> Adopted;
};

} // namespace cudamigrate::build

#endif
