#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IDLESTATEMENTS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IDLESTATEMENTS_H

#include "checks/build/eval/BuildTree.h"
#include "llvm/ADT/DenseSet.h"

namespace cudamigrate::build {

/// The statements of the Python module \p Root, and of those that it imports,
/// that no finding can depend on. Most Python beside a build is arithmetic and
/// tests, whose every branch would cost more than the build itself.
///
/// A statement matters if it handles text that a check may report, or the
/// toolkit's version. So does whatever gives it a value, calls its function or
/// may leave that function before it.
llvm::DenseSet<const Node *> idleStatements(const SourceFile &Root,
                                            BuildTree &Tree);

} // namespace cudamigrate::build

#endif
