#ifndef CUDA_MIGRATE_CORE_TEXTSEARCH_H
#define CUDA_MIGRATE_CORE_TEXTSEARCH_H

#include "checks/core/LLVM.h"
#include <cstdint>
#include <vector>

namespace cudamigrate {

/// As StringRef::find(), which looks at one byte at a time. This is for whole
/// files, and for a text that every word of a build is searched for.
size_t findText(StringRef Text, StringRef Part, size_t From = 0);

inline bool containsText(StringRef Text, StringRef Part) {
  return findText(Text, Part) != StringRef::npos;
}

/// Searches for any of several texts, in one pass and in any letter case.
class AnyText {
public:
  /// The least size of a text.
  static constexpr size_t Lead = 3;

  explicit AnyText(std::vector<StringRef> Texts);

  /// Whether one occurs at an offset that \p Counts.
  bool occursIn(StringRef Text, function_ref<bool(size_t)> Counts = {}) const;

private:
  static constexpr size_t Bits = 64;

  std::vector<StringRef> Parts;
  /// By position and byte: the bits of the parts that have that byte there.
  std::uint64_t Having[Lead][256] = {};
};

} // namespace cudamigrate

#endif
