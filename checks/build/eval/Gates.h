#ifndef CUDA_MIGRATE_BUILD_EVAL_GATES_H
#define CUDA_MIGRATE_BUILD_EVAL_GATES_H

#include "checks/build/ir/Program.h"
#include "checks/build/ir/VersionLogic.h"

namespace cudamigrate::build {

class Evaluator;

/// Watches the conditions of an evaluation, to record its VersionLogic.
class Gates {
public:
  /// One side of a condition.
  struct Branch {
    const Node *Condition = nullptr;
    bool TestsToolkit = false;
    /// Whether the other side is as likely.
    bool IsOpen = false;
    bool IsDoubtful = false;
    /// Whether it is an else.
    bool IsDefault = false;
    /// Whether the toolkit was tested inside it, before the code in hand.
    bool HoldsTest = false;
  };

  explicit Gates(Evaluator &Run) : Run(Run) {}

  Value inBranch(const Branch &Side, function_ref<Value()> Follow);
  /// For a function, or a file that is included.
  Value inCallee(function_ref<Value()> Follow);
  void noteStatement(const Node &Code) {
    if (Code.Where && !IsInHelper)
      Statement = Code.Where;
  }
  void noteToolkitTest() {
    Around.back().HoldsTest = true;
    IsInHelper = false;
    ++Events;
  }
  void noteOutcome(const Node &Condition, VersionTest Outcome);
  /// Returns whether the toolkit alone stops the CUDA build here.
  bool noteStop();
  /// Counts the tests of the toolkit and the stops.
  size_t events() const { return Events; }
  /// Ends the evaluation once each of \p Gates has its match.
  void endAfter(std::vector<Stop> Gates) { Awaited = std::move(Gates); }

private:
  /// Adds to \p Guesses why it passes over others.
  std::string featureSwitch(std::vector<std::string> &Guesses) const;

  Evaluator &Run;
  /// The first stands for the whole build.
  SmallVector<Branch> Around{Branch()};
  std::vector<Stop> Awaited;
  Origin Statement;
  /// In a function such as die(), whose caller has made the decision.
  bool IsInHelper = false;
  size_t Events = 0;
};

} // namespace cudamigrate::build

#endif
