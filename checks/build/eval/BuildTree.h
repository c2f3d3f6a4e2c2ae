#ifndef CUDA_MIGRATE_BUILD_EVAL_BUILDTREE_H
#define CUDA_MIGRATE_BUILD_EVAL_BUILDTREE_H

#include "checks/build/eval/ProgramStore.h"
#include "checks/build/eval/ProjectPaths.h"

namespace cudamigrate::build {

/// What the evaluations of one project share.
struct BuildTree {
  BuildTree(Workspace &Files, const Project &Tree,
            ProgramStore::FileReader *Read)
      : Paths(Files, Tree), Programs(Files, Read) {}

  ProjectPaths Paths;
  ProgramStore Programs;
};

} // namespace cudamigrate::build

#endif
