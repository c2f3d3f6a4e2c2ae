#ifndef CUDA_MIGRATE_CORE_PARALLEL_H
#define CUDA_MIGRATE_CORE_PARALLEL_H

#include "checks/core/LLVM.h"
#include "llvm/ADT/FunctionExtras.h"

/// Work for the threads that llvm::parallel::strategy allows. With one thread,
/// all of it is done at once and in order.
namespace cudamigrate {

/// Calls \p Visit for each number below \p Count, on this thread and on idle
/// ones. Unlike llvm::parallelFor(), it also spreads within a task. The caller
/// runs nothing else meanwhile, so it may hold a Lazy that others wait for.
void forEachIndex(size_t Count, function_ref<void(size_t)> Visit);

/// Starts \p Work, for which nothing waits, not even the end of the program.
void inBackground(llvm::unique_function<void()> Work);

} // namespace cudamigrate

#endif
