#ifndef CUDA_MIGRATE_REWRITE_NAMES_H
#define CUDA_MIGRATE_REWRITE_NAMES_H

#include "checks/cxx/sema/OwnNames.h"
#include "checks/rewrite/Patch.h"

/// Whether a name that a fix writes means what the fix wants.
namespace cudamigrate::rewrite {

/// Where the files of the units that compile \p Unit declare \p Name, in any
/// branch.
std::vector<cxx::OwnDeclaration> declarationsOf(const SourceUnit &Unit,
                                                StringRef Name);

/// Whether those files give \p Name alone to a macro outside any function, as
/// a table of pointers to a library's functions does.
bool mayBeDeclaredByMacro(const SourceUnit &Unit, StringRef Name);

/// Whether a CUDA build with \p Toolkit can compile \p At. Unlike
/// SourceUnit::isLiveUnder(), it takes no switch to be off by its name alone.
bool isLiveWithCuda(const SourceUnit &Home, Release Toolkit, TokenIndex At);
/// The same under --to, in any file.
bool isLiveWithCuda(cxx::SourceIndex &Index, const TokenStream &Tokens,
                    TokenIndex At);

/// Whether the token \p At is the name that a declaration or a #define
/// introduces.
bool isIntroduced(const TokenStream &Tokens, TokenIndex At);

/// Whether a new local of \p Function may not be called \p Name.
bool isTakenWithin(const SourceUnit &Unit, TokenRange Function, StringRef Name);

/// \p Wanted, with a number after it if \p IsTaken says so.
std::string firstFree(const Twine &Wanted,
                      function_ref<bool(StringRef)> IsTaken);

/// How to name the toolkit's \p Name at \p At: as it is, or from the global
/// scope if the project hides it. Fails if the project has redefined it.
Expected<std::string> spellToolkitName(const SourceUnit &Unit, TokenIndex At,
                                       StringRef Name);

/// Refuses \p Edits if the project puts CUB or Thrust into a namespace of its
/// own, where what a fix or a helper spells would not find it.
void refuseIfWrapped(Patch &Edits);

/// \p Namespace, from the global scope if the project has one of that name too.
std::string spellNamespace(const SourceUnit &Unit, StringRef Namespace);

} // namespace cudamigrate::rewrite

#endif
