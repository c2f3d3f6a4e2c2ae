#ifndef CUDA_MIGRATE_BUILD_EVAL_LATEVALUES_H
#define CUDA_MIGRATE_BUILD_EVAL_LATEVALUES_H

#include "checks/build/eval/Variables.h"
#include "checks/build/ir/Program.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudamigrate::build {

class Evaluator;

/// Expands the variables that hold code, as those of Make do. Every recipe
/// reads the same few, so a result is kept while its inputs are unchanged. The
/// commands that it ran are then recorded once.
class LateValues {
public:
  explicit LateValues(Evaluator &Run) : Run(Run) {}

  /// \p Held is what Environment::find() gives for \p Name.
  Value expand(StringRef Name, const Value &Held);

private:
  struct Expansion {
    Value Result;
    Variables::Inputs Read;
  };

  Value evaluate(StringRef Name);
  /// Counts the events whose effect depends on where a variable is read.
  size_t events() const;

  Evaluator &Run;
  /// By variable, and by the traits that its commands get.
  llvm::DenseMap<std::pair<const Value *, std::pair<Traits, Traits>>, Expansion>
      Known;
  /// The code that is being evaluated.
  llvm::SmallPtrSet<const Node *, 16> Expanding;
  size_t Cycles = 0;
  /// How many pins were confirmed for those results. That changes what a
  /// variable reads as.
  size_t Confirmed = 0;
};

} // namespace cudamigrate::build

#endif
