#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_SCRIPTLIBRARY_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_SCRIPTLIBRARY_H

#include "checks/build/dialects/script/ScriptTokens.h"
#include "checks/build/ir/Program.h"

namespace cudamigrate::build {

/// The functions, methods and attributes of one language through which flags
/// and versions commonly pass. A call is an Op::Call named after its function,
/// each argument an Op::Item or a list to be spread.
class ScriptLibrary {
public:
  virtual ~ScriptLibrary() = default;

  /// \p Call stays a call if the function is not known.
  Node function(Node Call) const;
  /// \p MayBeModule is false if the file uses \p Object as a variable.
  Node method(Node Object, Node Call, bool MayBeModule = false) const;
  virtual Node attribute(Node Object, StringRef Name) const;

protected:
  /// As the rule "takes-prose" spells it.
  virtual StringRef language() const = 0;
  /// These give nothing for a name that the language does not have.
  virtual std::optional<Node> ownFunction(const Node &Call) const = 0;
  virtual std::optional<Node> ownMethod(const Node & /*Object*/,
                                        const Node & /*Call*/,
                                        bool /*MayBeModule*/) const {
    return std::nullopt;
  }
};

const ScriptLibrary &libraryOf(ScriptSyntax Lang);
/// Starlark's too.
const ScriptLibrary &pythonLibrary();
const ScriptLibrary &mesonLibrary();
const ScriptLibrary &rustLibrary();
/// For the expressions of a GitHub workflow.
const ScriptLibrary &workflowLibrary();

bool isKeyword(const Node &Argument);
/// Whether a parsed version or a finished process has the attribute \p Name.
bool isLibraryAttribute(StringRef Name);
/// Positional argument \p I, or else \p Otherwise.
Node argument(const Node &Call, size_t I, Node Otherwise = unknown());
Node argumentList(const Node &Call);
/// The function's name without its module or object.
StringRef lastName(const Node &Call);
/// A function that the project defines elsewhere comes before a library's.
Node unlessDefined(Node Call, Fallback Does);
/// \p Call, of a function that belongs to no library that the reader knows.
Node foreignFunction(Node Call);
/// \p Lowered, which only its name has made of \p Call, a call of \p Function.
/// Where that drops the first argument, the call is recorded too, with a doubt.
Node loweredByName(Node Lowered, const Node &Call, const Twine &Function);
/// The lowered call \p Called of a method of \p Object, which is evaluated too.
Node calledOn(Node Object, Node Called);

} // namespace cudamigrate::build

#endif
