#ifndef CUDA_MIGRATE_BUILD_DIALECTS_FLOW_H
#define CUDA_MIGRATE_BUILD_DIALECTS_FLOW_H

#include "checks/build/ir/Program.h"
#include <set>

/// Follows a text that a fix changes through the variables of a build, in every
/// branch. The text may be copied, split, joined, looped over, tested for being
/// empty or for a word without digits, printed, and given to commands. The
/// words of those commands are for the caller to judge.
namespace cudamigrate::build {

/// The variables that may hold the text. "f(" stands for the result of a
/// function, and "f(2" or "f(name" for its argument.
using Carriers = std::set<std::string>;

/// The word by which a file refers to \p Carrier; empty if there is none.
StringRef spellingOfCarrier(StringRef Carrier);

/// What a fix changes in the text, beyond its numbers.
struct TextChange {
  /// A test for a word can then tell the old text from the new one.
  bool HasOtherLetters = false;
  /// A number that may be new in it, and that no filter may take out again.
  std::string Added;
};

/// Adds to \p Known the variables that \p Code makes of them, or of the text at
/// \p Spelled. Returns whether it does nothing else with them than is allowed.
bool followFlow(const Program &Code, const SourceFile &File, Language Lang,
                ArrayRef<Origin> Spelled, Carriers &Known,
                const TextChange &What = {});

} // namespace cudamigrate::build

#endif
