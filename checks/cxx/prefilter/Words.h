#ifndef CUDA_MIGRATE_CXX_PREFILTER_WORDS_H
#define CUDA_MIGRATE_CXX_PREFILTER_WORDS_H

#include "checks/core/LLVM.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/bit.h"
#include <bitset>
#include <cstring>
#include <vector>

namespace cudamigrate::cxx {

inline bool isWordChar(char C) { return clang::isAsciiIdentifierContinue(C); }

/// The offset of the next whole \p Word from \p From on, or npos.
size_t findWord(StringRef Text, StringRef Word, size_t From = 0);
/// Whether \p Word stands in \p Text, other than as part of a longer word.
bool containsWord(StringRef Text, StringRef Word);

/// A bit for each of the first 64 bytes of \p Text that belongs to a word.
std::uint64_t wordBits(StringRef Text);

/// Shows \p Visit each word of \p Text. This is the inner loop of a scan, so it
/// finds the edges of words 64 bytes at a time.
template <typename Visitor> void forEachWord(StringRef Text, Visitor Visit) {
  const char *Begin = nullptr;
  for (size_t Offset = 0; Offset <= Text.size(); Offset += 64) {
    std::uint64_t InWord = wordBits(Text.drop_front(Offset));
    std::uint64_t AfterWord = InWord << 1 | (Begin != nullptr);
    for (std::uint64_t Edges = InWord ^ AfterWord; Edges; Edges &= Edges - 1) {
      const char *Edge = Text.data() + Offset + llvm::countr_zero(Edges);
      if (Begin)
        Visit(StringRef(Begin, Edge - Begin));
      Begin = Begin ? nullptr : Edge;
    }
  }
}

/// A hash that is cheap enough to take of every word of a large tree.
inline std::uint32_t wordHash(StringRef Word) {
  std::uint64_t Head = 0, Tail = 0;
  if (Word.size() >= 8) {
    std::memcpy(&Head, Word.begin(), 8);
    std::memcpy(&Tail, Word.end() - 8, 8);
  } else if (Word.size() >= 4) {
    std::memcpy(&Head, Word.begin(), 4);
    std::memcpy(&Tail, Word.end() - 4, 4);
  } else if (!Word.empty()) {
    Head = Word.front() + (Word[Word.size() / 2] << 8) + (Word.back() << 16);
  }
  return ((Head + Word.size()) * 0x9E3779B97F4A7C15 ^ Tail) *
             0xC2B2AE3D27D4EB4F >>
         32;
}

/// A set of words that may claim a word it lacks, but never the reverse.
class WordFilter {
public:
  explicit WordFilter(size_t LeastBits = 0)
      : Set(llvm::bit_ceil(LeastBits / 64)) {}

  void insert(std::uint32_t Hash) { Set[slot(Hash)] |= mask(Hash); }
  bool mayContain(std::uint32_t Hash) const {
    return (Set[slot(Hash)] & mask(Hash)) == mask(Hash);
  }

private:
  // Two bits in one integer cost no more than one, and err far less.
  size_t slot(std::uint32_t Hash) const {
    return (Hash >> 12) & (Set.size() - 1);
  }
  static std::uint64_t mask(std::uint32_t Hash) {
    return 1ULL << (Hash & 63) | 1ULL << (Hash >> 6 & 63);
  }

  std::vector<std::uint64_t> Set;
};

/// Tells by its first \p Length bytes that a word starts with none of a set of
/// prefixes. Like WordFilter, it errs towards yes.
template <unsigned Length> class PrefixFilter {
public:
  void insert(StringRef Prefix) {
    assert(Prefix.size() >= Length && "the prefix is too short");
    Starts.set(slot(Prefix));
  }
  bool mayMatch(StringRef Word) const {
    return Word.size() >= Length && Starts[slot(Word)];
  }

private:
  static constexpr unsigned Slots = 1 << 16;
  static unsigned slot(StringRef Word) {
    unsigned Hash = 0;
    for (unsigned char Byte : StringRef(Word.begin(), Length))
      Hash = Hash * 67 + Byte;
    return Hash % Slots;
  }

  std::bitset<Slots> Starts;
};

} // namespace cudamigrate::cxx

#endif
