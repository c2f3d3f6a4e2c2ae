#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONTYPES_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONTYPES_H

#include "checks/build/dialects/script/PythonLines.h"
#include "checks/catalog/Stack.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace cudamigrate::build {

/// Which names of a module hold a library's objects, going by its imports,
/// annotations, assignments and returns, in whatever order they run.
class PythonTypes : protected PythonLines {
public:
  /// A class of the library, an instance of it or the module: all have the same
  /// attributes.
  struct Type {
    /// "tensorrt.Builder"; empty if not known.
    StringRef Name;
    /// Whether something else may be assigned too.
    bool IsDoubtful = false;
    /// Whether it can only be another module, or of a class of this one.
    bool IsForeign = false;

    bool operator==(const Type &) const = default;
  };

  PythonTypes(const SourceFile &File, const catalog::LibraryVersion &Target);

protected:
  using AttributeVisitor = function_ref<void(Type Owner, size_t At)>;

  /// Follows the names, calls and subscripts from Words[At], which is on
  /// \p Line, and leaves \p At after them. \p Visit sees each attribute.
  Type follow(size_t Line, Run Words, size_t &At,
              AttributeVisitor Visit = {}) const;
  /// \p Line without `async`, and without the header that it may start with.
  Run statementOf(size_t Line) const;
  /// The nearest line around \p Line that starts with \p Keyword.
  size_t enclosing(size_t Line, StringRef Keyword) const;

  const catalog::LibraryVersion &Target;
  /// The attributes that the module's own classes have.
  llvm::StringSet<> OwnAttributes;
  /// The names that `from library import` asks for.
  std::vector<std::pair<size_t, const ScriptToken *>> Imported;
  bool ImportsLibrary = false;

private:
  /// A dotted name, with "()" for a call, in the block of a line.
  using Key = std::pair<size_t, std::string>;

  Run headerOf(size_t Line) const {
    return Lines[Line].drop_front(is(Lines[Line], 0, "async"));
  }
  Type attribute(StringRef Owner, StringRef Word) const;
  Type lookUp(size_t Line, StringRef Path) const;
  Type typeOf(size_t Line, Run Expression) const;
  Type annotated(size_t Line, Run Annotation) const;
  /// The first parameter of the function at \p Function, if it is a method.
  StringRef receiverOf(size_t Function) const;
  /// The canonicalName() of the variable \p Name on \p Line.
  StringRef nameAt(size_t Line, StringRef Name) const;
  size_t scopeOf(size_t Line, StringRef Path) const;
  void bind(size_t Scope, StringRef Path, Type New);
  void bindTargets(size_t Line, Run Targets, Type New);
  void readLine(size_t Line);
  /// Python's other ways to bind a name, which give it no known type.
  void readOtherBindings(size_t Line);
  /// For `global` and `nonlocal`.
  void readOuterNames(size_t Line, Run Statement);
  void readImport(size_t Line, Run Statement);
  void readFunction(size_t Line);
  void readAssignment(size_t Line, Run Statement);
  std::string resultOf(size_t Function) const;

  /// What the last pass found, and what this one has so far.
  std::map<Key, Type> Known, Next;
};

} // namespace cudamigrate::build

#endif
