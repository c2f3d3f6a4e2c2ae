#ifndef CUDA_MIGRATE_REPORT_COUNTS_H
#define CUDA_MIGRATE_REPORT_COUNTS_H

#include "checks/core/LLVM.h"
#include <string>

/// Says in words how many things there are.
namespace cudamigrate::report {

/// "1 error", "2 errors".
std::string counted(size_t Count, StringRef Noun);

/// "a, b, c and 2 more", of \p Count items.
std::string firstFew(size_t Count, function_ref<std::string(size_t)> ItemAt);

} // namespace cudamigrate::report

#endif
