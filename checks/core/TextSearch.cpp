#include "checks/core/TextSearch.h"
#include <cstdint>
#include <cstring>

namespace cudamigrate {

using Block = char __attribute__((vector_size(16)));

static Block blockAt(const char *Bytes) {
  Block Loaded;
  std::memcpy(&Loaded, Bytes, sizeof Loaded);
  return Loaded;
}

/// Whether, at one of a block's places, the first and last byte of \p Part fit.
static bool mayStartIn(const char *Bytes, StringRef Part) {
  auto Fits = (blockAt(Bytes) == Part.front()) &
              (blockAt(Bytes + Part.size() - 1) == Part.back());
  std::uint64_t Halves[2];
  std::memcpy(Halves, &Fits, sizeof Halves);
  return Halves[0] | Halves[1];
}

size_t findText(StringRef Text, StringRef Part, size_t From) {
  if (Part.empty() || Part.size() > Text.size())
    return Text.find(Part, From);
  const char *Bytes = Text.data();
  size_t Places = Text.size() - Part.size() + 1;
  for (size_t At = From; At < Places;) {
    while (At + sizeof(Block) <= Places && !mayStartIn(Bytes + At, Part))
      At += sizeof(Block);
    for (size_t End = std::min(At + sizeof(Block), Places); At < End; ++At)
      if (Bytes[At] == Part.front() &&
          Bytes[At + Part.size() - 1] == Part.back() &&
          StringRef(Bytes + At, Part.size()) == Part)
        return At;
  }
  return StringRef::npos;
}

} // namespace cudamigrate
