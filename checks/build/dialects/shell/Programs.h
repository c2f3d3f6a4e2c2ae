#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHELL_PROGRAMS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHELL_PROGRAMS_H

#include "checks/build/ir/Value.h"
#include "llvm/ADT/StringSet.h"
#include <optional>

/// What the programs on command lines are.
namespace cudamigrate::build {

/// The compiler whose own file name \p Path has.
Tool compilerCalled(StringRef Path);
/// For a \p Path that has a compiler's name from \p Begin on: nothing if that
/// only ends a longer word; the guess if the program only seems to wrap that
/// compiler; otherwise empty.
std::optional<std::string> guessAboutCompiler(StringRef Path, size_t Begin);
/// The compiler that build tools keep in a variable such as $(CXX).
Tool compilerInVariable(StringRef Reference);
/// Adds to \p HoldNvcc each variable of \p Script that stands in for nvcc where
/// the user sets it, as ${GPUCC} does after `GPUCC ?= nvcc`.
void noteStandIns(const Value &Script, llvm::StringSet<> &HoldNvcc);

/// Sets the Name, Program and Makes of a command line from its words. \p IsOwn
/// tells whether a path leads to a file of the project.
void identifyProgram(Command &Line, const llvm::StringSet<> &HoldNvcc,
                     function_ref<bool(StringRef)> IsOwn);

/// Whether \p Path leads elsewhere than to the system's programs, as ./test.
bool isOutsideSystem(StringRef Path);
/// The name of the program at \p Path. A relative path leads into the project,
/// so it is kept whole, and matches no known name.
StringRef programCalled(StringRef Path);

/// Whether \p Program only runs the command that follows it.
bool isLauncher(StringRef Program);
/// Whether \p Program starts a build that reads settings from the environment.
bool startsBuild(StringRef Program);

} // namespace cudamigrate::build

#endif
