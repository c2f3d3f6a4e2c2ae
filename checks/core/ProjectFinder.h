#ifndef CUDA_MIGRATE_CORE_PROJECTFINDER_H
#define CUDA_MIGRATE_CORE_PROJECTFINDER_H

#include "checks/core/DirectoryWalk.h"
#include <mutex>

namespace cudamigrate {

/// Lists each project once. The public members are those of Workspace.
class ProjectFinder {
public:
  /// \p Overlaid are files that count although the disk may lack them.
  ProjectFinder(std::vector<std::string> Targets,
                std::vector<std::string> Overlaid);

  const Project &projectOf(StringRef Path);
  Discovery discover();

private:
  StringRef repositoryAround(StringRef Directory);
  bool isCollection(StringRef Directory);
  StringRef rootAround(StringRef Directory);
  const Listing *walkThatEntered(StringRef Directory, StringRef Root);
  const Listing &walk(StringRef Directory);
  Listing list(StringRef Directory);
  Project buildProject(StringRef Root);

  std::vector<std::string> FileTargets;
  std::vector<std::string> DirectoryTargets; ///< Sorted, so outermost first.
  std::vector<std::string> Overlaid;
  std::string WorkingDirectory;

  /// A StringMap never moves its values, so references outlive the lock.
  std::mutex ProjectsLock;
  llvm::StringMap<Listing> Walks;
  llvm::StringMap<StringRef> Repositories;
  llvm::StringMap<bool> Collections;
  llvm::StringMap<Project> Projects;
};

} // namespace cudamigrate

#endif
