#ifndef CUDA_MIGRATE_REPORT_URI_H
#define CUDA_MIGRATE_REPORT_URI_H

#include "checks/core/LLVM.h"
#include <string>

namespace cudamigrate::report {

/// \p Path as it stands in a URI.
std::string percentEncoded(StringRef Path);

} // namespace cudamigrate::report

#endif
