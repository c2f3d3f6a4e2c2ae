#ifndef CUDA_MIGRATE_CORE_WHOLENAMES_H
#define CUDA_MIGRATE_CORE_WHOLENAMES_H

#include "checks/core/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

/// Tells the name of a file or package from a longer one that ends like it.
namespace cudamigrate {

/// Whether a name that follows \p Before starts there. It does after "lib/" and
/// "-l", but not after "my_" or "my-".
bool endsBeforeName(StringRef Before);

/// Whether \p After, which follows a name, makes no longer name of it. A
/// version or an extension after a dot does not.
bool startsAfterName(StringRef After);

/// Whether a name in \p Text starts with \p Start, and what follows \p Fits.
bool hasNameStart(StringRef Text, StringRef Start,
                  function_ref<bool(StringRef)> Fits);

inline bool hasWholeName(StringRef Text, StringRef Name) {
  return hasNameStart(Text, Name, startsAfterName);
}

inline bool endsInName(StringRef Text, StringRef Name) {
  return Text.consume_back(Name) && endsBeforeName(Text);
}

} // namespace cudamigrate

#endif
