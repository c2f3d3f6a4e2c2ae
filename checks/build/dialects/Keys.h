#ifndef CUDA_MIGRATE_BUILD_DIALECTS_KEYS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_KEYS_H

#include "checks/build/dialects/Holders.h"

/// What a program decides by the values of a list's items.
namespace cudamigrate::build {

/// Whether \p Code looks up each item of \p List, in a dictionary, by the name
/// of a variable or in a chain of comparisons, and has an entry for \p Number.
bool hasEntryFor(const Program &Code, ListOfItem List, StringRef Number);

/// The variable that an item must reach for a loop over \p List to do anything
/// with it; empty if there is none.
std::string floorOf(const Program &Code, ListOfItem List);

} // namespace cudamigrate::build

#endif
