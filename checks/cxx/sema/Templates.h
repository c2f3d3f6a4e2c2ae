#ifndef CUDA_MIGRATE_CXX_SEMA_TEMPLATES_H
#define CUDA_MIGRATE_CXX_SEMA_TEMPLATES_H

#include "checks/cxx/pp/TranslationUnit.h"

namespace cudamigrate::cxx {

/// The name of the outermost function or class template whose body holds \p At,
/// or NoToken.
TokenIndex templateAround(const TokenStream &Tokens, TokenIndex At);

/// Whether \p At is anywhere in the declaration of a template, or of a function
/// or lambda with a parameter declared `auto`.
bool isInGenericCode(const TokenStream &Tokens, TokenIndex At);

/// Whether \p At is in a template that nothing in \p Unit names, apart from
/// other such templates of its file.
bool isInUnusedTemplate(const TranslationUnit &Unit, const TokenStream &Tokens,
                        TokenIndex At);

} // namespace cudamigrate::cxx

#endif
