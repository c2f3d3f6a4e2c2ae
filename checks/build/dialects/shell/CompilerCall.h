#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHELL_COMPILERCALL_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHELL_COMPILERCALL_H

#include "checks/build/dialects/RunOrder.h"

/// How a recipe or a script spells its call of nvcc, so that a guard can ask
/// that very compiler.
namespace cudamigrate::build {

struct CompilerCall {
  /// The word that names it, after the NAME=value words that it is run with.
  std::string Text;
  /// The variables in Text.
  std::vector<StringRef> Reads;
  /// The end of that word in the statement that was searched.
  unsigned End = 0;
  /// Unless it is a plain program, which the line runs only so, and with
  /// nothing before it that may change what it means.
  bool IsUncertain = false;
  /// The variable that only its name marks as nvcc, if Text ends in one.
  StringRef Guessed = {};
};

/// The call in the words of \p Line. Where the compiler's variable is one of
/// \p Avoided, gives the call in that variable's value.
std::optional<CompilerCall> findCompiler(const RunOrder &Order,
                                         const RunOrder::Step &Line,
                                         const llvm::StringSet<> &Avoided = {});

/// Whether a command \p Program is known not to change what later ones mean.
bool leavesShellAsItIs(StringRef Program);

/// The first variable that is assigned a compiler; empty if none is.
StringRef findCompilerVariable(const RunOrder &Order,
                               const llvm::StringSet<> &Avoided);

/// Why no guard can ask \p Call; empty if one can.
std::string obstacleIn(const RunOrder &Order, const CompilerCall &Call);

} // namespace cudamigrate::build

#endif
