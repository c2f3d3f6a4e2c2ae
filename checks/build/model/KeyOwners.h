#ifndef CUDA_MIGRATE_BUILD_MODEL_KEYOWNERS_H
#define CUDA_MIGRATE_BUILD_MODEL_KEYOWNERS_H

#include "checks/build/ir/Command.h"
#include "checks/catalog/Rules.h"

namespace cudamigrate::build {

/// The tool whose words a property, keyword or variable holds.
catalog::Compiler compilerOf(const Command &Made, StringRef Key);
/// Whether compilerOf() guesses. The prefixes of a target's properties are
/// CMake's own.
bool isKeyGuessed(const Command &Made, StringRef Key);
/// The guess that decides which tool gets the words of \p Key, if one does.
std::string guessAboutKey(const Command &Made, StringRef Key);

} // namespace cudamigrate::build

#endif
