#ifndef CUDA_MIGRATE_BUILD_EVAL_VARIABLES_H
#define CUDA_MIGRATE_BUILD_EVAL_VARIABLES_H

#include "checks/build/ir/Value.h"
#include "llvm/ADT/StringMap.h"

namespace cudamigrate::build {

/// The variables of one evaluation. Changes can be taken back, which gives
/// both scopes and the two sides of a condition without copying.
class Variables {
public:
  struct State {
    /// Nothing stands for a variable that does not exist.
    std::optional<Value> Held;
    /// Counts the changes of all variables, up to the one that gave Held.
    size_t Version = 0;
  };
  struct Change {
    StringRef Name;
    std::optional<Value> New;
  };
  /// In order of name.
  using Changes = std::vector<Change>;
  /// What \p Name is set to in \p Some; null if nothing.
  static Value *valueIn(Changes &Some, StringRef Name);
  /// Variables as some code found them.
  using Inputs = std::vector<std::pair<const State *, size_t>>;

  const Value *find(StringRef Name) const;
  void set(StringRef Name, std::optional<Value> New);
  /// For a variable that is borrowed: after restore() it counts as unchanged.
  State save(StringRef Name) const { return Table.lookup(Name); }
  void restore(StringRef Name, State Saved);

  /// Every checkpoint is followed by one takeBack().
  size_t checkpoint();
  /// Restores the state at \p Checkpoint and returns the values it replaces.
  Changes takeBack(size_t Checkpoint);

  /// What \p Follow reads; nothing if it leaves a variable changed.
  std::optional<Inputs> inputsOf(function_ref<void()> Follow);
  /// Whether none of \p Read has changed. If so, they count as read again.
  bool reread(const Inputs &Read);

private:
  /// Mutable, as a variable that is found absent is an input too.
  mutable llvm::StringMap<State> Table;
  size_t LastVersion = 0;
  std::vector<std::pair<llvm::StringMapEntry<State> *, State>> Journal;
  size_t LastCheckpoint = 0;
  std::vector<size_t> OuterCheckpoints;
  /// What was read or set under the calls of inputsOf() that are under way.
  mutable Inputs Touched;
  unsigned Watchers = 0;
};

} // namespace cudamigrate::build

#endif
