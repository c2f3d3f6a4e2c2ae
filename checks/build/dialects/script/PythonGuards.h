#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONGUARDS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_PYTHONGUARDS_H

#include "checks/build/dialects/script/PythonTypes.h"

namespace cudamigrate::build {

/// Which lines of a module its tests of a library's version keep from running.
class PythonGuards : protected PythonTypes {
public:
  PythonGuards(const SourceFile &File, const catalog::LibraryVersion &Target);

protected:
  /// Whether the target version never gets to word \p At of \p Line, or a
  /// handler there expects \p Error.
  bool isAvoided(size_t Line, size_t At, StringRef Error) const;
  /// Whether the module has a test without an answer, or names the function of
  /// \p Line where the target version does not get to.
  bool mayBeGuarded(size_t Line) const;
  bool startsName(Run Words, size_t At) const {
    return Words[At].Is == ScriptToken::Name &&
           (At == 0 || !is(Words, At - 1, "."));
  }

  /// The first guess by which a test is about the version; or empty.
  std::string GuessedTest;
  /// What some class has lost, by the last word of its name.
  llvm::StringMap<catalog::Loss> LostSomewhere;
  /// Each word of any version, and whether the target has it in some class.
  llvm::StringMap<bool> HasWord;

private:
  using Answer = std::optional<bool>;
  /// `Then if Test else Otherwise`, or the filter of a comprehension.
  struct Choice {
    Run Then, Test, Otherwise;
  };

  bool readsVersion(size_t Line, Run Words) const;
  bool mayTestVersion(size_t Line, Run Words) const;
  void readTests(size_t Line);
  bool isVersionItself(Run Words) const;
  Run conditionOf(size_t Line) const;
  std::vector<Choice> choicesIn(Run Words) const;
  Answer answer(size_t Line, Run Test) const;
  Answer compareVersion(size_t Line, Run Test) const;
  std::optional<int> orderAgainst(Run Right, const ScriptToken &Literal) const;
  bool hasOperand(size_t Line, Run Test, StringRef Joint, bool Wanted) const;
  bool fails(size_t Line, Run Test) const;
  bool holds(size_t Line, Run Test) const;
  bool catches(size_t Clause, StringRef Error) const;
  bool isSpared(size_t Head, StringRef Error) const;
  bool followsExit(size_t Line) const;
  void readBranches();

  /// The variables that hold the version, and those that hold a test of it.
  llvm::StringSet<> Versions;
  llvm::StringMap<Answer> Flags;
  /// The names that are set as attributes of an object or a class.
  llvm::StringSet<> Members;
  bool HasOpenTest = false;
  /// The lines `if` that hold under this version and leave their block.
  std::vector<size_t> Exits;
  llvm::StringSet<> NamedUnderTest;
};

} // namespace cudamigrate::build

#endif
