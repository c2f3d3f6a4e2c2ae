#ifndef CUDA_MIGRATE_REWRITE_PRAGMAS_H
#define CUDA_MIGRATE_REWRITE_PRAGMAS_H

#include "checks/rewrite/Patch.h"

/// What the project's pragmas do to code that a fix adds.
namespace cudamigrate::rewrite {

/// Whether the string of a `_Pragma` in \p Code has the word \p Name.
bool isNamedByPragma(const TokenStream &Tokens, TokenRange Code,
                     StringRef Name);

/// The lines between which pragmas change the layout, linkage or attributes of
/// what is declared. They end at NoToken if no pragma ends them.
struct PragmaRegion {
  TokenRange Tokens;
  bool ChangesLayout = false;
};

/// The outermost such region that holds \p At.
std::optional<PragmaRegion> pragmaRegionAround(const TokenStream &Tokens,
                                               TokenIndex At);

} // namespace cudamigrate::rewrite

#endif
