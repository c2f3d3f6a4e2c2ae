#ifndef CUDA_MIGRATE_BUILD_EVAL_CONTROLFLOW_H
#define CUDA_MIGRATE_BUILD_EVAL_CONTROLFLOW_H

#include "checks/build/eval/Gates.h"
#include "checks/build/eval/Variables.h"
#include "checks/build/ir/Program.h"
#include "llvm/ADT/DenseSet.h"

namespace cudamigrate::build {

class Evaluator;

/// Blocks, conditions and loops. Follows each way that some run can take, and
/// merges the variables where the ways meet.
class ControlFlow {
public:
  explicit ControlFlow(Evaluator &Run) : Run(Run), Stops(Run) {}

  Value block(ArrayRef<Node> Statements);
  Value conditional(const Node &Code);
  Value loop(const Node &Code);
  /// Follows each round that is certain, and then one that stands for the rest.
  Value repeat(const Node &Code);
  /// For Op::Return, which gives \p Result, and for Break, Continue and Abort.
  Value leave(Op Does, Value Result);

  /// Follows one way for each of \p Ways, under those traits.
  Value either(ArrayRef<Traits> Ways, function_ref<Value(size_t)> Follow,
               const Node *Condition = nullptr);
  /// Follows code that only some runs get to.
  Value perhaps(Traits Marks, function_ref<Value()> Follow);
  /// Evaluates code that `return` leaves, and gives what it returned.
  Value returnable(const Node &Body);
  /// Likewise, but not even an abort gets out.
  Value enclosed(const Node &Body);
  /// Goes on after code that has aborted.
  void resume() { Leaving = Exit::None; }
  bool isLeaving() const { return Leaving != Exit::None; }
  Gates &gates() { return Stops; }

  /// Statements that are passed over, as no finding can depend on them.
  llvm::DenseSet<const Node *> Idle;
  /// Of the conditions around the code being evaluated.
  Traits Path = 0;
  /// Doubtful while a command may be run only to see whether it works.
  Traits Probing = 0;
  /// How many of those conditions are followed both ways.
  unsigned Forks = 0;
  /// The commands from this one on run whenever the code in hand does.
  size_t FirstCommandOfFork = 0;

private:
  /// How a piece of code was left, the mildest first.
  enum class Exit : std::uint8_t { None, Continue, Break, Return, Abort };

  void merge(llvm::MutableArrayRef<Variables::Changes> Ways,
             ArrayRef<Traits> Marks, const Node *Condition);

  /// Tells Stops how the toolkit decided \p Condition, which is \p Result.
  /// \p ReadsBefore is VersionReads from before the condition.
  void noteOutcome(const Node &Condition, const Value &Result,
                   size_t ReadsBefore);

  Evaluator &Run;
  Gates Stops;
  /// The innermost condition, `and` or `or` that is being evaluated.
  const Node *Testing = nullptr;
  /// Counts the conditions that were computed from the toolkit's version.
  size_t VersionReads = 0;
  /// The product of the rounds of the loops under way.
  size_t OuterRounds = 1;
  Exit Leaving = Exit::None;
  /// Whether a test of the toolkit led to the last return.
  bool ReturnsByToolkit = false;
  /// An exit that only some runs have taken, and the traits of the others.
  std::pair<Exit, Traits> PartlyLeft{Exit::None, 0};
  std::vector<Value> Returned;
};

} // namespace cudamigrate::build

#endif
