#ifndef CUDA_MIGRATE_REWRITE_TOOLKITNAMES_H
#define CUDA_MIGRATE_REWRITE_TOOLKITNAMES_H

#include "checks/rewrite/Patch.h"

/// How a fix spells a name so that it means the toolkit's.
namespace cudamigrate::rewrite {

/// How to name the toolkit's \p Name at \p At: as it is, or from the global
/// scope if the project hides it. Fails if the project has redefined it.
Expected<std::string> spellToolkitName(const SourceUnit &Unit, TokenIndex At,
                                       StringRef Name);

/// Refuses \p Edits if the project puts CUB or Thrust into a namespace of its
/// own, where what a fix or a helper spells would not find it.
void refuseIfWrapped(Patch &Edits);

/// \p Namespace, from the global scope if the project has one of that name too.
std::string spellNamespace(const SourceUnit &Unit, StringRef Namespace);

/// What goes before a stand-in for \p Used. On old toolkits that is a macro
/// which starts with the library's namespace, and the project may hide that.
std::string standInPrefix(const SourceUnit &Unit, const Use &Used);

} // namespace cudamigrate::rewrite

#endif
