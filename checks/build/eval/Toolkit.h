#ifndef CUDA_MIGRATE_BUILD_EVAL_TOOLKIT_H
#define CUDA_MIGRATE_BUILD_EVAL_TOOLKIT_H

#include "checks/build/ir/Value.h"

/// How build files ask for the toolkit's version.
namespace cudamigrate::build {

class Evaluator;
class Narrator;

/// Whether a variable or function with this name holds the toolkit's version
/// or a part of it: CUDA_VERSION, nvcc_major, torch.version.cuda.
bool namesToolkitVersion(StringRef Name);
/// Likewise for anything else that toolkitTraits() marks.
bool mayDependOnToolkit(StringRef Name);
/// What a variable called \p Name holds under --to if the build does not
/// tell, marked Guessed unless a tool defines it; otherwise nothing.
std::optional<Value> presumedValue(StringRef Name, Evaluator &Run);
/// \p Held as the value of the variable or function \p Name. One that holds
/// the toolkit's version has that of --to wherever we cannot tell. A version
/// that is spelled out is a pin, and what depends on an older one is not
/// meant for --to.
Value interpretByName(StringRef Name, Value Held, Evaluator &Run);
/// FromToolkit if what has this name seems to depend on the toolkit's version.
Traits toolkitTraits(StringRef Name, Narrator &Story);

} // namespace cudamigrate::build

#endif
