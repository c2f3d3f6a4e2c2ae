#ifndef CUDA_MIGRATE_BUILD_EVAL_PROVENCOMPILERS_H
#define CUDA_MIGRATE_BUILD_EVAL_PROVENCOMPILERS_H

#include "checks/build/ir/Command.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// The names of the unknown programs that \p Commands ask for their version
/// or targets, and either give one of nvcc's own options or found in a search
/// for nvcc. The answer of such a program is no guess, whatever it is called.
llvm::StringSet<> programsShownToBeNvcc(ArrayRef<Command> Commands);

} // namespace cudamigrate::build

#endif
