#ifndef CUDA_MIGRATE_API_PACKEDCALLS_H
#define CUDA_MIGRATE_API_PACKEDCALLS_H

#include "checks/cxx/SourceUnit.h"

namespace cudamigrate::api {

/// For a call that ends in the parameter pack of its function: the use with the
/// arguments of each live caller in the file. Empty for any other, or if the
/// function is overloaded or leaves code out by `if constexpr`.
std::vector<cxx::Use> callsByCaller(const cxx::SourceUnit &Unit,
                                    const cxx::Use &Used);

} // namespace cudamigrate::api

#endif
