#ifndef CUDA_MIGRATE_BUILD_MODEL_DEFINES_H
#define CUDA_MIGRATE_BUILD_MODEL_DEFINES_H

#include "checks/build/ir/Command.h"

namespace cudamigrate::build {

/// A macro that a compiler's options define.
struct Define {
  StringRef Text; ///< NAME or NAME=VALUE.
  Traits Marks = 0;
  StringRef Key; ///< If only that, and no option, makes it a macro.

  StringRef name() const { return Text.take_front(Text.find_first_of("=(")); }
  /// Its value, if that is a number.
  std::optional<std::int64_t> number() const;
};

std::vector<Define> definesIn(ArrayRef<const Word *> Words);
/// In the live words of \p Made.
std::vector<Define> definesOf(const Command &Made);
bool defines(ArrayRef<const Word *> Words, StringRef Macro);

} // namespace cudamigrate::build

#endif
