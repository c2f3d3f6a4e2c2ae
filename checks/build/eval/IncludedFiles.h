#ifndef CUDA_MIGRATE_BUILD_EVAL_INCLUDEDFILES_H
#define CUDA_MIGRATE_BUILD_EVAL_INCLUDEDFILES_H

#include "checks/build/eval/BuildTree.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudamigrate::build {

class Evaluator;

/// Runs the root file, and the files and directories that it brings in.
class IncludedFiles {
public:
  IncludedFiles(Evaluator &Run, BuildTree &Tree, const SourceFile &Root);

  void runRoot();
  /// For Op::Include and Op::Subdirectory.
  Value include(const Node &Code);
  /// A file that several spellings of a path lead to is run once, as with a
  /// directory that has a default.
  Value includeEach(const Node &Code);
  /// Keeps \p Body until every variable has its last value.
  Value postpone(const Node &Body);
  /// Code that another toolkit would run still tells that its variables are the
  /// project's own and not the user's, and that its files are not entry points.
  void passOver(const Node &Dead);

  /// What relative paths are relative to.
  StringRef directory() const { return Directory; }
  BuildTree &tree() const { return Tree; }
  const Node &bodyOf(const SourceFile &File);

private:
  const SourceFile *find(const Node &Code);
  const SourceFile *find(const Value &Path);
  /// Whether one of \p Paths is \p File. If they \p MustExist, a variable at
  /// the start of one that is not found has to be set, and so counts as
  /// unknown.
  bool leadsTo(const Value &Paths, const SourceFile &File, bool MustExist);
  void runFile(const SourceFile &File);
  void runDirectory(const SourceFile &File);
  void runPostponed();

  Evaluator &Run;
  BuildTree &Tree;
  const SourceFile &Root;
  const SourceFile *Current;
  StringRef Directory;
  llvm::SmallPtrSet<const SourceFile *, 8> Loaded, Running;
  std::vector<std::pair<const Node *, Traits>> Postponed;
};

} // namespace cudamigrate::build

#endif
