#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IMPORTEDNAMES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IMPORTEDNAMES_H

#include "checks/build/dialects/script/ScriptTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// The names that the imports of a Python file bind, by where they come from.
struct ImportedNames {
  ImportedNames() = default;
  ImportedNames(StringRef Text, ArrayRef<ScriptToken> Tokens);

  /// The dotted \p Name, with the module that it comes from if that is seen.
  std::string originOf(StringRef Name) const;

  /// Whether any import gives \p Origin the name \p Name.
  bool binds(StringRef Name, StringRef Origin) const {
    auto Found = Origins.find(Name);
    return Found != Origins.end() && llvm::is_contained(Found->second, Origin);
  }
  bool anyOrigin(function_ref<bool(StringRef)> Fits) const;

  /// The dotted names in their order, by the name that the code uses. The
  /// modules that give all of their names are under "*".
  llvm::StringMap<SmallVector<std::string, 1>> Origins;
  /// From the libraries whose functions the reader knows.
  llvm::StringSet<> OfLibraries;
  /// From any other module, where `parse` or `Path` may mean anything.
  llvm::StringSet<> Foreign;
  /// Those of them that are modules, with their dots.
  llvm::StringSet<> ForeignModules;
};

} // namespace cudamigrate::build

#endif
