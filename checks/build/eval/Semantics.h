#ifndef CUDA_MIGRATE_BUILD_EVAL_SEMANTICS_H
#define CUDA_MIGRATE_BUILD_EVAL_SEMANTICS_H

#include "checks/build/ir/Program.h"

namespace cudamigrate::build {

class Evaluator;

/// The ways in which languages differ in their variables, files and calls.
struct ScopingRules {
  /// What the files that it includes are read as, whatever their names.
  Language Includes = Language::Other;
  /// What stands between the items of a list that is held as text.
  StringRef ListSeparator = " ";
  /// What parts the words of a setting, and those of a call's argument.
  StringRef SettingSeparators = Blanks, ArgumentSeparators = "";
  /// Whether a plain name falls back on the global of that name.
  bool SeesGlobals = false;
  /// Whether a relative pattern gives relative paths.
  bool GlobsAreRelative = false;
  /// Whether a file is run only by its first include.
  bool ImportsOnce = false;
  /// Whether a subdirectory has the variables of its parent, not a copy.
  bool SubdirectoryShares = false;
  /// Whether a list that a function changes in place is the caller's list.
  bool PassesByReference = false;
  /// Whether it is usual for others to call the functions of a file.
  bool HasHooks = false;
  /// Whether the methods of different classes and modules share one name, so
  /// that what looks like a recursion or a redefinition may be neither.
  bool SharesNames = false;
  /// Whether most files are ordinary programs, whose texts and loops have
  /// nothing to do with a build.
  bool IsGeneralPurpose = false;
  /// Whether a command line can call a function that the build defines.
  bool FunctionsAreCommands = true;
  /// As in Command, for the functions that the project does not define.
  bool CallsAreOpaque = false, CallsContinue = false;
  /// Variables that built-in rules read.
  std::vector<std::string> ImplicitSettings;
  /// For a version that the build does not spell.
  Traits VersionForm = 0;
  /// For a variable that nothing reads. Where a file compiles nothing itself,
  /// its variables are there for others.
  Traits UnreadIfCompiling = Unused, UnreadOtherwise = 0;
  /// For a command whose output is captured.
  Traits WhileCapturing = 0;
};

/// What one language adds to an evaluation. The evaluator knows no language: it
/// follows the rules and calls the hooks.
class Semantics {
public:
  Semantics(Evaluator &Run, const ScopingRules &Rules)
      : Rules(Rules), Run(Run) {}
  virtual ~Semantics() = default;

  /// Evaluates a node from Op::Run on.
  virtual Value perform(const Node &Code) = 0;

  virtual void begin(const SourceFile & /*Root*/) {}
  /// Also called for the includer when an included file ends.
  virtual void enterFile(const SourceFile &) {}
  virtual void enterDirectory() {}
  /// The commands from \p FirstCommand on were recorded since it was entered.
  virtual void leaveDirectory(size_t /*FirstCommand*/) {}
  /// Sets what a function has besides its parameters, which left \p Rest over.
  virtual void bindArguments(const Node & /*Definition*/,
                             ArrayRef<Value> /*Positional*/,
                             ArrayRef<Value> /*Rest*/) {}
  /// The value that the tool gives to a variable which the build has not set.
  virtual std::optional<Value> builtIn(StringRef /*Name*/) const {
    return std::nullopt;
  }

  const ScopingRules Rules;
  /// The traits of text that is evaluated now.
  Traits Progress = 0;

protected:
  Evaluator &Run;
};

} // namespace cudamigrate::build

#endif
