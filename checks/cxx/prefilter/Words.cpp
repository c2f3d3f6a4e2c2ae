#include "checks/cxx/prefilter/Words.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

namespace cudamigrate::cxx {

size_t findWord(StringRef Text, StringRef Word, size_t From) {
  for (size_t At = findText(Text, Word, From); At != StringRef::npos;
       At = findText(Text, Word, At + 1)) {
    size_t End = At + Word.size();
    if ((At == 0 || !isWordChar(Text[At - 1])) &&
        (End == Text.size() || !isWordChar(Text[End])))
      return At;
  }
  return StringRef::npos;
}

bool containsWord(StringRef Text, StringRef Word) {
  return findWord(Text, Word, 0) != StringRef::npos;
}

std::uint64_t wordBits(StringRef Text) {
  char Padded[64];
  const char *Block = Text.data();
  if (Text.size() < 64) {
    std::fill(llvm::copy(Text, Padded), std::end(Padded), 0);
    Block = Padded;
  }
  // Without branches or a table, so that compilers vectorize it.
  std::uint8_t Flags[64];
  for (unsigned I = 0; I < 64; ++I) {
    auto IsIn = [C = Block[I]](char First, char Last) {
      return (C >= First) & (C <= Last);
    };
    Flags[I] =
        IsIn('a', 'z') | IsIn('A', 'Z') | IsIn('0', '9') | IsIn('_', '_');
  }
  // Multiplying by this gathers the lowest bits of eight bytes in the top one.
  constexpr std::uint64_t Gather = 0x0102040810204080;
  std::uint64_t Bits = 0;
  for (unsigned I = 0; I < 64; I += 8)
    Bits |= (llvm::support::endian::read64le(Flags + I) * Gather >> 56) << I;
  return Bits;
}

} // namespace cudamigrate::cxx
