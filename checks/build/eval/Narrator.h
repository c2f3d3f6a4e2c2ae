#ifndef CUDA_MIGRATE_BUILD_EVAL_NARRATOR_H
#define CUDA_MIGRATE_BUILD_EVAL_NARRATOR_H

#include "checks/build/ir/Program.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Trace.h"
#include "llvm/ADT/DenseMap.h"

namespace cudamigrate::build {

/// Tells, for --trace, how one evaluation treats the traced line. Without a
/// trace every member does nothing.
class Narrator {
public:
  Narrator(const Trace *Traced, Release Toolkit)
      : Traced(Traced), Toolkit(Toolkit) {}
  explicit operator bool() const { return Traced; }

  /// While it lives, something is said of the line whenever that is reached.
  class [[nodiscard]] Within {
  public:
    explicit Within(Narrator *Owner) : Owner(Owner) {}
    Within(const Within &) = delete;
    ~Within() {
      if (Owner)
        Owner->Around.pop_back();
    }

  private:
    Narrator *Owner;
  };

  Within file(const SourceFile &File);
  /// The side \p Side of \p Condition, taken with the traits \p Marks.
  Within branch(const Node &Condition, bool Side, bool BothAreTaken,
                Traits Marks);
  /// The side that is not taken; \p Marks are those of the other.
  Within deadBranch(const Node &Condition, bool Side, Traits Marks);
  /// What follows an exit that only some runs take, with the traits \p Marks.
  Within afterExit(Traits Marks);
  Within uncalled(StringRef Function, bool IsHook);

  /// \p Code is being evaluated.
  void visit(const Node &Code);
  /// What is not evaluated.
  void passOver(const Node &Dead);
  void passOver(const SourceFile &File);
  void leftBefore(ArrayRef<Node> Statements);

  /// A step that \p Moved takes at \p By, if part of it is spelled on the line.
  void moved(const Value &Moved, const Twine &Step, const Node &By);
  void assigned(const Value &New, StringRef Variable, const Node &By);
  void guessed(StringRef Name, Convention Guess);
  /// \p Text is that of describeGuess(), or empty.
  void guessed(const std::string &Text);
  /// As cudamigrate::suggests(), and tells of a match.
  bool suggests(StringRef Name, Convention Guess);

  std::vector<Trace::Note> finish();

private:
  /// An included file, or else something to say.
  struct Context {
    const SourceFile *File = nullptr;
    std::string Text;
    Traits Marks = 0;
  };

  Within enter(Context Entered);
  void say(Trace::Topic About, const Twine &Text);
  void sayWhatIsAround();
  bool isOnLine(Origin At) const;
  bool isOnLine(const Value &Text) const;
  bool holdsLine(const Node &Code);
  std::string describe(const Node &Condition) const;

  const Trace *Traced;
  Release Toolkit;
  std::vector<Context> Around;
  std::vector<Trace::Note> Said;
  std::vector<std::string> Guesses;
  /// Whether the line is under a condition that a guess may have decided.
  bool GuessesApply = false;
  llvm::DenseMap<const Node *, bool> HoldsLine;
};

} // namespace cudamigrate::build

#endif
