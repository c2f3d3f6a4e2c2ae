#ifndef CUDA_MIGRATE_BUILD_EVAL_ENVIRONMENT_H
#define CUDA_MIGRATE_BUILD_EVAL_ENVIRONMENT_H

#include "checks/build/eval/Variables.h"

namespace cudamigrate::build {

class Evaluator;

/// The variables as a build sees them: with the tool's globals, with the
/// toolkit's version, and kept to a bounded size. set() bypasses all that.
class Environment : public Variables {
public:
  explicit Environment(Evaluator &Run) : Run(Run) {}

  /// What the build has stored, in this scope or as a global.
  const Value *find(StringRef Name) const;
  /// What stands for a variable that find() does not have.
  Value undefined(StringRef Name) const;
  Value isDefined(StringRef Name) const;
  void store(StringRef Name, Value New);
  /// Keeps of an inner scope's changes those to globals and to the caller.
  void keepExported(const Changes &Inner);

  /// What stands for \p Held, which is too large to keep.
  Value shrunk(StringRef Name, Value Held);

private:
  Evaluator &Run;
};

} // namespace cudamigrate::build

#endif
