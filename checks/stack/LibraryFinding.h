#ifndef CUDA_MIGRATE_STACK_LIBRARYFINDING_H
#define CUDA_MIGRATE_STACK_LIBRARYFINDING_H

#include "checks/catalog/Stack.h"
#include "checks/core/Check.h"
#include "checks/core/Options.h"

/// What the checks of cuDNN's and TensorRT's names share, in any language.
namespace cudamigrate::stack {

/// An error at \p Range. The message is \p Fault, when and why it applies, and
/// then \p Advice.
Finding libraryFinding(const SourceFile &File, ByteRange Range,
                       const catalog::Loss &Lost, const Options &Opts,
                       const Twine &Fault, StringRef Advice);
/// The same for a use of what is lost, with the catalog's advice.
Finding libraryFinding(const SourceFile &File, ByteRange Range,
                       const catalog::Loss &Lost, const Options &Opts);

/// Whether each version that a toolkit from --from to --to may come with, and
/// that has the old name, has \p Word in the same scope too.
bool isThereThroughout(const catalog::Loss &Lost, StringRef Word,
                       const Options &Opts);

} // namespace cudamigrate::stack

#endif
