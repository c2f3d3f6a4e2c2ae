#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IMPLICATIONS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SCRIPT_IMPLICATIONS_H

#include "checks/core/LLVM.h"
#include "llvm/ADT/BitVector.h"
#include <vector>

namespace cudamigrate::build {

/// Facts, and rules by which one or two of them imply another.
class Implications {
public:
  using Fact = unsigned;
  static constexpr Fact Always = 0;

  Fact add() {
    Holds.push_back(false);
    FirstRule.push_back(0);
    return Holds.size() - 1;
  }
  void imply(Fact Cause, Fact Effect) { note(Cause, Always, Effect); }
  void imply(Fact Cause, Fact Other, Fact Effect) {
    note(Cause, Other, Effect);
    note(Other, Cause, Effect);
  }
  /// The facts that follow from Always.
  const llvm::BitVector &solve();

private:
  struct Rule {
    Fact Other, Effect;
    /// The next one with the same cause, or 0.
    unsigned Next;
  };

  void note(Fact Cause, Fact Other, Fact Effect) {
    Rules.push_back({Other, Effect, FirstRule[Cause]});
    FirstRule[Cause] = Rules.size() - 1;
  }

  llvm::BitVector Holds{1, true};
  std::vector<unsigned> FirstRule{0};
  std::vector<Rule> Rules{Rule{}};
};

inline const llvm::BitVector &Implications::solve() {
  for (std::vector<Fact> New{Always}; !New.empty();) {
    unsigned At = FirstRule[New.back()];
    for (New.pop_back(); At; At = Rules[At].Next)
      if (const Rule &Each = Rules[At];
          Holds[Each.Other] && !Holds[Each.Effect]) {
        Holds.set(Each.Effect);
        New.push_back(Each.Effect);
      }
  }
  return Holds;
}

} // namespace cudamigrate::build

#endif
