#include "checks/core/Parallel.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/ThreadPool.h"
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace cudamigrate {

static size_t threadCount() {
  // Counting the cores takes a system call.
  static const size_t Cores =
      llvm::hardware_concurrency().compute_thread_count();
  unsigned Asked = llvm::parallel::strategy.ThreadsRequested;
  return Asked ? Asked : Cores;
}

static llvm::DefaultThreadPool &helpers() {
  static auto &Pool = *new llvm::DefaultThreadPool(llvm::parallel::strategy);
  return Pool;
}

namespace {
/// The numbers of one loop, which each thread takes as it gets to them.
class SharedLoop {
public:
  SharedLoop(size_t Count, function_ref<void(size_t)> Visit)
      : Count(Count), Visit(Visit) {}

  /// A helper that comes after the end finds nothing left.
  void takePart() {
    size_t Own = 0;
    for (size_t Number = Next++; Number < Count; Number = Next++, ++Own)
      Visit(Number);
    std::scoped_lock Guard(Lock);
    Done += Own;
    Ended.notify_one();
  }

  void wait() {
    std::unique_lock Guard(Lock);
    Ended.wait(Guard, [this] { return Done == Count; });
  }

private:
  const size_t Count;
  const function_ref<void(size_t)> Visit;
  std::atomic<size_t> Next = 0;
  std::mutex Lock;
  std::condition_variable Ended;
  size_t Done = 0;
};
} // namespace

void forEachIndex(size_t Count, function_ref<void(size_t)> Visit) {
  auto Loop = std::make_shared<SharedLoop>(Count, Visit);
  for (size_t Takers = 1; Takers < std::min(Count, threadCount()); ++Takers)
    helpers().async([Loop] { Loop->takePart(); });
  Loop->takePart();
  Loop->wait();
}

void inBackground(llvm::unique_function<void()> Work) {
  if (threadCount() == 1)
    return Work();
  // The pool copies its tasks.
  helpers().async([Shared = std::make_shared<decltype(Work)>(std::move(Work))] {
    (*Shared)();
  });
}

} // namespace cudamigrate
