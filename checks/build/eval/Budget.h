#ifndef CUDA_MIGRATE_BUILD_EVAL_BUDGET_H
#define CUDA_MIGRATE_BUILD_EVAL_BUDGET_H

#include "checks/build/ir/Value.h"
#include "checks/core/Limits.h"
#include <set>

namespace cudamigrate::build {

/// The work that one evaluation has left, and the limits that it has reached.
class Budget {
public:
  void spend(size_t Steps) {
    if (Left > 0 && Steps >= Left)
      stop(limits::BuildSteps);
    Left -= std::min(Left, Steps);
  }
  /// Ends the evaluation.
  void stop(const Limit &Reached) {
    reach(Reached.reason());
    Left = 0;
  }
  /// Likewise, where the rest is of no interest.
  void end() { Left = 0; }
  bool isSpent() const { return Left == 0; }

  /// Notes a limit that has cost one value.
  void reach(std::string Reason) { Reasons.emplace(InFile, std::move(Reason)); }
  /// Notes the limits that an operation reached on its way to \p Result.
  void noteCuts(const Value &Result) {
    for (const Piece &Each : Result.Pieces) {
      if (Each.Marks & CutShort)
        reach(Each.Spelling.str());
      else if (Each.Is == Piece::Choice && (Each.Nested->AllMarks & CutShort))
        for (const Value &Option : *Each.Nested)
          noteCuts(Option);
    }
  }
  /// Each with the file that was being run.
  const auto &reasons() const { return Reasons; }

  const SourceFile *InFile = nullptr;

private:
  size_t Left = limits::BuildSteps.Most;
  std::set<std::pair<const SourceFile *, std::string>> Reasons;
};

} // namespace cudamigrate::build

#endif
