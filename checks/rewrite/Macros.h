#ifndef CUDA_MIGRATE_REWRITE_MACROS_H
#define CUDA_MIGRATE_REWRITE_MACROS_H

#include "checks/cxx/pp/MacroExpander.h"
#include "checks/cxx/sema/MacroSearch.h"
#include "checks/rewrite/Patch.h"

/// The definitions of the project's macros, and what their bodies hold. Every
/// definition counts, in any branch.
namespace cudamigrate::rewrite {

using cxx::allDefinitionsOf;

/// The definitions of \p Name in the files that \p Unit includes; if there are
/// none, all.
SmallVector<cxx::MacroDefinition, 2> definitionsOf(const SourceUnit &Unit,
                                                   StringRef Name);

/// Whether the body of \p Macro has \p Name, other than as a parameter or a
/// member, so that it means whatever has that name where the macro is used.
bool namesFreely(cxx::MacroDefinition Macro, StringRef Name);

/// Whether \p Test holds for the body of a macro that \p Range uses, directly
/// or through other macros.
bool usesMacroThat(const SourceUnit &Unit, TokenRange Range,
                   function_ref<bool(cxx::MacroDefinition)> Test);

/// Whether \p At stands directly in the parentheses after a macro of the
/// project.
bool isInMacroArguments(cxx::SourceIndex &Index, const TokenStream &Tokens,
                        TokenIndex At);

/// Whether the expression can be evaluated twice, or not at all.
bool isFreeOfEffects(const SourceUnit &Unit, TokenRange Expression);

} // namespace cudamigrate::rewrite

#endif
