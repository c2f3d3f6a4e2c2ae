#ifndef CUDA_MIGRATE_REWRITE_CUDALIVENESS_H
#define CUDA_MIGRATE_REWRITE_CUDALIVENESS_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether a CUDA build with \p Toolkit can compile \p At. Unlike
/// SourceUnit::isLiveUnder(), it takes no switch to be off by its name alone.
bool isLiveWithCuda(const SourceUnit &Home, Release Toolkit, TokenIndex At);
/// The same under --to, in any file.
bool isLiveWithCuda(cxx::SourceIndex &Index, const TokenStream &Tokens,
                    TokenIndex At);

} // namespace cudamigrate::rewrite

#endif
