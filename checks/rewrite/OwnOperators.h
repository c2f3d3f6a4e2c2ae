#ifndef CUDA_MIGRATE_REWRITE_OWNOPERATORS_H
#define CUDA_MIGRATE_REWRITE_OWNOPERATORS_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// Whether \p Test holds for a token `operator` of \p File.
bool anyOperatorIn(cxx::SourceIndex &Index, const SourceFile &File,
                   function_ref<bool(const TokenStream &, TokenIndex)> Test);

/// Whether \p Expression, though it spells no call, may run a conversion or
/// another operator of the project that is not known to be free of effects.
bool mayRunOwnOperator(const SourceUnit &Unit, TokenRange Expression);

/// Whether a file of the units that hold \p Unit overloads `&&` or `||`.
bool overloadsLogic(const SourceUnit &Unit);

/// Whether one has a conversion whose result depends on the type that is
/// wanted.
bool convertsByTemplate(const SourceUnit &Unit);

} // namespace cudamigrate::rewrite

#endif
