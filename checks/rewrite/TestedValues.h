#ifndef CUDA_MIGRATE_REWRITE_TESTEDVALUES_H
#define CUDA_MIGRATE_REWRITE_TESTEDVALUES_H

#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// The expression that the switch around \p Label tests, if it is a plain one.
std::optional<TokenRange> switchedValue(const TokenStream &Tokens,
                                        TokenIndex Label);

/// Whether \p Declared, in \p Tokens, is known to have a type of the toolkit.
bool hasToolkitType(const SourceUnit &Unit, const TokenStream &Tokens,
                    const cxx::Declaration &Declared);

/// Whether \p Value is known to be the result of one of the toolkit's functions
/// or to have one of its types. A plain number may come from anywhere, such as
/// a log that an older release wrote.
bool comesFromToolkit(const SourceUnit &Unit, TokenRange Value);

} // namespace cudamigrate::rewrite

#endif
