#ifndef CUDA_MIGRATE_CXX_LAZY_H
#define CUDA_MIGRATE_CXX_LAZY_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include <any>
#include <atomic>
#include <mutex>
#include <optional>

namespace cudamigrate::cxx {

/// A value that the first thread to ask for it computes.
template <typename T> class Lazy {
public:
  template <typename Function> const T &get(Function Compute) {
    if (!IsComputed.load(std::memory_order_acquire))
      std::call_once(Once, [&] {
        Value.emplace(Compute());
        IsComputed.store(true, std::memory_order_release);
      });
    return *Value;
  }

private:
  std::once_flag Once;
  std::atomic<bool> IsComputed = false;
  std::optional<T> Value;
};

/// Values by name, which any thread may add. They never move.
template <typename T> class SharedMap {
public:
  T &operator[](llvm::StringRef Key) { return entry(Key).second; }

  /// A new value is made of \p Arguments.
  template <typename... Types>
  llvm::StringMapEntry<T> &entry(llvm::StringRef Key, Types &...Arguments) {
    std::uint32_t Hash = llvm::StringMapImpl::hash(Key);
    std::scoped_lock Guard(Lock);
    return *Values.try_emplace_with_hash(Key, Hash, Arguments...).first;
  }

private:
  std::mutex Lock;
  llvm::StringMap<T> Values;
};

/// The answers to costly questions, each worked out once for all threads.
class Memo {
public:
  /// A \p Question must have the same type of answer each time.
  template <typename T>
  const T &get(const llvm::Twine &Question, llvm::function_ref<T()> Answer) {
    llvm::SmallString<256> Text;
    return *std::any_cast<T>(&Answers[Question.toStringRef(Text)].get(
        [&] { return std::any(Answer()); }));
  }

private:
  SharedMap<Lazy<std::any>> Answers;
};

} // namespace cudamigrate::cxx

#endif
