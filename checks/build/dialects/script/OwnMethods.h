#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_OWNMETHODS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_OWNMETHODS_H

#include "checks/build/dialects/script/ScriptTokens.h"
#include "checks/build/ir/Program.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace cudamigrate::build {

/// The methods that the classes of a Python file define.
class OwnMethods {
public:
  OwnMethods() = default;
  /// \p Text must outlive it.
  OwnMethods(StringRef Text, ArrayRef<ScriptToken> Tokens);

  /// \p Call as one of the method's definition, if \p Object is its class or
  /// is seen to be made by that class.
  std::optional<Node> callOn(const Node &Object, const Node &Call) const;

private:
  struct Method {
    /// Empty for a function, and for a name with several definitions, which
    /// the evaluator cannot tell apart.
    StringRef Class;
    /// Whether a call through the class passes the object first.
    bool TakesObject = false;
  };
  llvm::StringMap<Method> Methods;
  /// For a variable, what it is given the result of; empty if that varies.
  llvm::StringMap<StringRef> Makers;
};

} // namespace cudamigrate::build

#endif
