#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IMPORTEDNAMES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IMPORTEDNAMES_H

#include "checks/build/dialects/script/ScriptTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// The names that the imports of a Python file bind, by where they come from.
struct ImportedNames {
  ImportedNames() = default;
  ImportedNames(StringRef Text, ArrayRef<ScriptToken> Tokens);

  /// From the libraries whose functions the reader knows.
  llvm::StringSet<> OfLibraries;
  /// From any other module, where `parse` or `Path` may mean anything.
  llvm::StringSet<> Foreign;
  /// Those of them that are modules, with their dots.
  llvm::StringSet<> ForeignModules;
};

} // namespace cudamigrate::build

#endif
