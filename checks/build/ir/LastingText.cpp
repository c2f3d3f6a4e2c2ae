#include "checks/build/ir/LastingText.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <mutex>

namespace cudamigrate::build {

namespace {
/// One of many, so that threads seldom wait for each other.
struct TextShelf {
  std::mutex Lock;
  llvm::StringSet<llvm::BumpPtrAllocator> Texts;
};
} // namespace

StringRef lastingText(const Twine &Text) {
  static constexpr auto EveryByte = [] {
    std::array<char, 256> Bytes{};
    for (size_t I = 0; I < Bytes.size(); ++I)
      Bytes[I] = char(I);
    return Bytes;
  }();
  llvm::SmallString<128> Storage;
  StringRef Whole = Text.toStringRef(Storage);
  // Separators and truth values are most of what is asked for.
  if (Whole.size() <= 1)
    return Whole.empty() ? "" : StringRef(&EveryByte[*Whole.bytes_begin()], 1);

  static auto &Shelves = *new std::array<TextShelf, 64>;
  std::uint32_t Hash = llvm::StringMapImpl::hash(Whole);
  TextShelf &Shelf = Shelves[(Hash >> 16) % Shelves.size()];
  std::scoped_lock Guard(Shelf.Lock);
  return Shelf.Texts.try_emplace_with_hash(Whole, Hash).first->first();
}

} // namespace cudamigrate::build
