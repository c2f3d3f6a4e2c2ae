#ifndef CUDA_MIGRATE_BUILD_EVAL_PROVENCOMPILERS_H
#define CUDA_MIGRATE_BUILD_EVAL_PROVENCOMPILERS_H

#include "checks/build/ir/Command.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// The ${VARIABLE} that \p Line fills, if it is a find_program() that spells no
/// other name than nvcc's.
std::optional<std::string> variableFoundAsNvcc(const Command &Line);

/// The names of the unknown programs that \p Commands ask for their version
/// or targets, and give one of nvcc's own options. The answer of such a program
/// is no guess, whatever it is called.
llvm::StringSet<> programsShownToBeNvcc(ArrayRef<Command> Commands);

} // namespace cudamigrate::build

#endif
