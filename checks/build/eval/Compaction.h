#ifndef CUDA_MIGRATE_BUILD_EVAL_COMPACTION_H
#define CUDA_MIGRATE_BUILD_EVAL_COMPACTION_H

#include "checks/build/ir/Value.h"

/// Keeps a value that many conditions have changed from doubling with each. In
/// a list every element stays; which of them come together is forgotten.
/// \p Separator parts the elements of a list that is held as text.
namespace cudamigrate::build {

/// Each large choice becomes its distinct elements, each of which may be
/// absent.
Value withLargeChoicesSpread(Value Whole, StringRef Separator);
/// Likewise for all choices together, where that makes \p Whole smaller.
Value withoutOptionalRepeats(Value Whole, StringRef Separator);
/// A single word with more spellings than can be followed, such as a directory
/// that is named after every switch, becomes unknown from its first choice to
/// its last. Not if a check may want a part of it.
Value withCountlessWordForgotten(Value Whole, StringRef Name);
/// Whether \p Whole is large, has countless alternatives, and has nothing that
/// a check may want.
bool isClutter(const Value &Whole);

} // namespace cudamigrate::build

#endif
