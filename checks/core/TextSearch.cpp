#include "checks/core/TextSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"
#include <cstring>

namespace cudamigrate {

using Block = char __attribute__((vector_size(16)));

static Block blockAt(const char *Bytes) {
  Block Loaded;
  std::memcpy(&Loaded, Bytes, sizeof Loaded);
  return Loaded;
}

size_t findText(StringRef Text, StringRef Part, size_t From) {
  if (Part.empty() || Part.size() > Text.size())
    return Text.find(Part, From);
  const char *Bytes = Text.data();
  size_t Places = Text.size() - Part.size() + 1;
  size_t Last = Part.size() - 1, Middle = Last / 2;
  const char AtFirst = Part[0], AtMiddle = Part[Middle], AtLast = Part[Last];
  auto IsAt = [&](size_t At) {
    return StringRef(Bytes + At, Part.size()) == Part;
  };
  size_t At = From;
  for (; At < Places && Places - At >= sizeof(Block); At += sizeof(Block)) {
    auto Fits = (blockAt(Bytes + At) == AtFirst) &
                (blockAt(Bytes + At + Middle) == AtMiddle) &
                (blockAt(Bytes + At + Last) == AtLast);
    llvm::support::ulittle64_t Halves[2];
    std::memcpy(Halves, &Fits, sizeof Halves);
    if (!(Halves[0] | Halves[1]))
      continue;
    constexpr std::uint64_t BitOfEachByte = 0x0101010101010101;
    for (size_t Half : {0, 1})
      for (std::uint64_t Left = Halves[Half] & BitOfEachByte; Left;
           Left &= Left - 1)
        if (size_t Place = At + 8 * Half + llvm::countr_zero(Left) / 8;
            IsAt(Place))
          return Place;
  }
  for (; At < Places; ++At)
    if (Bytes[At] == AtFirst && Bytes[At + Last] == AtLast && IsAt(At))
      return At;
  return StringRef::npos;
}

AnyText::AnyText(std::vector<StringRef> Texts) : Parts(std::move(Texts)) {
  for (auto [Index, Part] : llvm::enumerate(Parts))
    for (size_t At = 0; At < Lead; ++At)
      for (unsigned char Byte :
           {llvm::toLower(Part[At]), llvm::toUpper(Part[At])})
        Having[At][Byte] |= std::uint64_t{1} << Index % Bits;
}

bool AnyText::occursIn(StringRef Text,
                       function_ref<bool(size_t)> Counts) const {
  const unsigned char *Bytes = Text.bytes_begin();
  for (size_t At = 0; At + Lead <= Text.size(); ++At)
    for (std::uint64_t Begun = Having[0][Bytes[At]] & Having[1][Bytes[At + 1]] &
                               Having[2][Bytes[At + 2]];
         Begun; Begun &= Begun - 1)
      for (size_t Index = llvm::countr_zero(Begun); Index < Parts.size();
           Index += Bits)
        if (Text.drop_front(At).starts_with_insensitive(Parts[Index]) &&
            (!Counts || Counts(At)))
          return true;
  return false;
}

} // namespace cudamigrate
