#ifndef CUDA_MIGRATE_BUILD_EVAL_EVALUATION_H
#define CUDA_MIGRATE_BUILD_EVAL_EVALUATION_H

#include "checks/build/ir/Command.h"
#include "checks/build/ir/VersionLogic.h"
#include "checks/core/Trace.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudamigrate::build {

/// What the evaluation of one file, with all that it includes, has found.
struct Evaluation {
  /// A job, matrix row, stage or configuration. The first is the whole file.
  struct Scope {
    size_t Parent = 0;
    std::string Title;
    /// The pins in it that are directories of a toolkit.
    std::vector<Pin> Directories;
    std::optional<Release> Toolkit;
    /// Whether only names say that it pins that toolkit.
    bool IsGuessed = true;
    /// Those names: its own, and that of a variable.
    std::string Name, Variable;
    Convention VariableGuess = Convention::ToolkitVersion;
  };

  const SourceFile *Root = nullptr;
  /// What it was read as, which the name of a script does not tell.
  Language Lang = Language::Other;
  std::vector<Command> Commands;
  std::vector<Pin> Pins;
  std::vector<GeneratedHeader> Headers;
  VersionLogic Logic;
  /// Whether it passes over a branch for another toolkit, or a file of a glob.
  bool LeavesOut = false;
  /// Whether it passes over statements that no finding depends on.
  bool SkipsIdle = false;
  /// Whether some run stops with an error because of the toolkit.
  bool RefusesToolkit = false;
  std::vector<Scope> Scopes;
  /// The scope of each command.
  std::vector<size_t> CommandScopes;
  /// The files that Root includes, or would under another toolkit.
  llvm::SmallPtrSet<const SourceFile *, 4> Reached;
  /// Every file that it needed read, and as what.
  llvm::SetVector<std::pair<const SourceFile *, Language>> Readings;
  /// The limits that cut it short, each with the file that was being run.
  std::vector<std::pair<const SourceFile *, std::string>> Cuts;
  /// What it has to say about the line of --trace.
  std::vector<Trace::Note> Story;
};

} // namespace cudamigrate::build

#endif
