#ifndef CUDA_MIGRATE_CXX_SEMA_STATEMENTMACROS_H
#define CUDA_MIGRATE_CXX_SEMA_STATEMENTMACROS_H

#include "checks/cxx/SourceIndex.h"

namespace cudamigrate::cxx {

/// Whether the word before \p At is a macro of the project after which a
/// statement starts, as in `IF_ROOT run();`, which reads like a declaration.
bool followsStatementMacro(SourceIndex &Index, const TokenStream &Tokens,
                           TokenIndex At);

} // namespace cudamigrate::cxx

#endif
