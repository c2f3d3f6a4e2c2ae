#ifndef CUDA_MIGRATE_BUILD_DIALECTS_DIRECTORYUSES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_DIRECTORYUSES_H

#include "checks/build/dialects/Holders.h"

/// What a build does with an include directory, other than pass it on.
namespace cudamigrate::build {

/// The word without blanks around \p Option, if text that is inserted at
/// \p Offset does not become a word beside it; otherwise null.
const Layout::Item *wordLengthenedAt(const Layout &Places,
                                     const SourceFile &File, unsigned Option,
                                     unsigned Offset);

/// Whether each item of the property \p Key is one argument, blanks and all.
bool keepsItemsWhole(StringRef Key);

/// Whether \p Code gives a program the variable \p Name, or a copy of it, as a
/// single argument whatever blanks it holds.
bool isPassedAsOneWord(const Program &Code, StringRef Name);

/// Whether a loop of \p Code over \p List does more than make text of its
/// items, and so may need each directory to exist.
bool mayVisitEachItem(const Program &Code, ListOfItem List);

/// Whether \p Code, read from \p File, makes a path of the include option in
/// the variable \p Name, which can then hold no second option.
bool isReadAsOnePath(const Program &Code, const SourceFile &File,
                     StringRef Name);

} // namespace cudamigrate::build

#endif
