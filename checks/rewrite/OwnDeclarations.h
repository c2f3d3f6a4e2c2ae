#ifndef CUDA_MIGRATE_REWRITE_OWNDECLARATIONS_H
#define CUDA_MIGRATE_REWRITE_OWNDECLARATIONS_H

#include "checks/cxx/sema/OwnNames.h"
#include "checks/rewrite/Patch.h"

/// Where the project itself declares a name.
namespace cudamigrate::rewrite {

/// Where the files of the units that compile \p Unit declare \p Name, in any
/// branch.
std::vector<cxx::OwnDeclaration> declarationsOf(const SourceUnit &Unit,
                                                StringRef Name);

/// Whether the name at \p At, such as `vector` or `push_back`, is that of
/// the standard library or of CCCL: it is in their namespaces, or it is in no
/// other namespace or class and the project gives it no meaning.
bool isLibraryName(const SourceUnit &Unit, TokenIndex At);

/// Whether those files give \p Name alone to a macro outside any function, as
/// a table of pointers to a library's functions does.
bool mayBeDeclaredByMacro(const SourceUnit &Unit, StringRef Name);

/// Whether the token \p At is the name that a declaration or a #define
/// introduces.
bool isIntroduced(const TokenStream &Tokens, TokenIndex At);

} // namespace cudamigrate::rewrite

#endif
