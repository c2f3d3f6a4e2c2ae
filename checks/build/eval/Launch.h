#ifndef CUDA_MIGRATE_BUILD_EVAL_LAUNCH_H
#define CUDA_MIGRATE_BUILD_EVAL_LAUNCH_H

#include "checks/build/ir/Value.h"

namespace cudamigrate::build {

/// How a build file is started: as what, and with which variables.
struct Launch {
  struct Variable {
    std::string Name;
    Value Held;
    /// Whether it wins over the file's own assignments.
    bool IsFixed = false;
  };

  const SourceFile *Entry = nullptr;
  Language Lang = Language::Other;
  std::vector<Variable> Variables;
  /// Whether even statements that no finding depends on are to be followed.
  bool IsWhole = false;
};

} // namespace cudamigrate::build

#endif
