#ifndef CUDA_MIGRATE_CORE_NAMEWORDS_H
#define CUDA_MIGRATE_CORE_NAMEWORDS_H

#include "checks/core/LLVM.h"

namespace cudamigrate {

/// The words of \p Name, which end at punctuation, between letters and digits,
/// and where the letter case changes: CUDAToolkit_v12 is CUDA, Toolkit, v, 12.
SmallVector<StringRef, 8> wordsOf(StringRef Name);

/// Whether \p Phrase, in any letter case, is a run of whole words of \p Name.
bool hasWords(StringRef Name, StringRef Phrase);

} // namespace cudamigrate

#endif
