#ifndef CUDA_MIGRATE_BUILD_MODEL_TOOLARGUMENTS_H
#define CUDA_MIGRATE_BUILD_MODEL_TOOLARGUMENTS_H

#include "checks/build/model/BuildModel.h"
#include <optional>

/// What the arguments of build tools say, so that no check knows their syntax.
namespace cudamigrate::build {

/// CMake passes "SHELL:-isystem dir" on as two options.
void splitShellGroups(std::vector<Word> &Words);

/// The option in \p Token, without what wraps it: quotes, CMake's SHELL:, or an
/// outer option, as in -DCMAKE_CUDA_FLAGS=-arch=sm_75.
Word optionIn(Word Token);

/// Whether \p Token is \p Option of nvcc, with one dash or two, or carries it.
bool namesOption(const Word &Token, StringRef Option);

/// A variable that an argument sets: -DNAME:STRING=75, --repo_env=NAME=sm_75,
/// make NAME=75.
struct Assignment {
  std::string Name;
  Word Assigned;
  /// It has a -D, which sets a variable of CMake or a macro of a compiler.
  bool IsDefinition = false;
  bool IsForMake = false;
};
std::optional<Assignment> assignmentIn(const Command &In, const Word &Token);

} // namespace cudamigrate::build

#endif
