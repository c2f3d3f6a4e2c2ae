#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_SCRIPTCALLS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_SCRIPTCALLS_H

#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/build/dialects/script/OwnMethods.h"
#include "checks/build/dialects/script/ScriptTokens.h"
#include "checks/build/ir/Program.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// Tells a library's functions and methods from a script's own, by what the
/// script imports, defines and assigns.
class ScriptCalls {
public:
  /// \p Text and \p Tokens must outlive it.
  ScriptCalls(StringRef Text, ArrayRef<ScriptToken> Tokens, ScriptSyntax Lang);

  /// What \p Call does as a function, and as a method of \p Object.
  Node callOf(Node Call) const;
  Node callOn(Node Object, Node Call) const;
  /// Whether the file defines \p Name as a macro of Rust that lets it go on.
  bool isOwnMacro(StringRef Name) const { return OwnMacros.contains(Name); }
  bool isProcess(StringRef Variable) const {
    return Processes.contains(Variable);
  }

private:
  const ScriptToken &token(size_t At) const;
  StringRef word(size_t At) const;
  void noteAssignment(size_t At, const llvm::StringSet<> &Classes);
  void noteRustItem(size_t At);
  bool isOfProject(StringRef Function) const;
  bool mayBeOfAnyType(const Node &Object) const;
  bool isAssertionOfLibrary(StringRef Object, StringRef Method) const;

  StringRef Text;
  ArrayRef<ScriptToken> Tokens;
  ScriptSyntax Lang;
  /// The functions at the top level of the file, which hide the built-in ones.
  llvm::StringSet<> OwnFunctions;
  /// So do its variables there, unless they are given something of a library.
  llvm::StringSet<> OwnVariables;
  /// The names that may be a parameter, a local or a nested function somewhere.
  llvm::StringSet<> Rebound;
  /// In Rust: its macros, and the words of each `use` of a known library.
  llvm::StringSet<> OwnMacros, UsedFromLibraries;
  ImportedNames Imported;
  OwnMethods Methods;
  /// The names that the file uses without a '.'.
  llvm::StringSet<> UsedAlone;
  /// The variables that the file gives a logger of Python's; an attribute has a
  /// '.' before it.
  llvm::StringSet<> Loggers;
  /// Those that it gives an object of a type that the reader does not know.
  llvm::StringSet<> Objects;
  /// Those that it gives a list, a dictionary or a string, spelled out.
  llvm::StringSet<> PlainValues;
  /// Those that it gives what one of Python's libraries makes, and what
  /// subprocess does.
  llvm::StringSet<> LibraryObjects, Processes;
};

} // namespace cudamigrate::build

#endif
