#ifndef CUDA_MIGRATE_BUILD_MODEL_FOOTPRINT_H
#define CUDA_MIGRATE_BUILD_MODEL_FOOTPRINT_H

#include "checks/build/model/BuildModel.h"
#include "checks/build/model/Standing.h"

namespace cudamigrate::build {

/// Which sources the build compiles.
class Footprint {
public:
  Footprint(const BuildModel &Model, const Project &Tree)
      : Tree(Tree), Now(Model, Model.commands()),
        Ever(Model, Model.commandsOfAnyToolkit()) {}

  /// \p Source is a real path.
  Standing standingOf(StringRef Source) const;
  /// The guess by which that is Standing::Doubtful; or empty.
  std::string guessAbout(StringRef Source) const;

private:
  Standing standingByNames(StringRef Source) const;

  struct Object {
    StringRef Name;
    StringRef Directory; ///< Of the command.
    Standing Has;
  };

  /// The sources that some commands name.
  struct Mentions {
    Mentions(const BuildModel &Model, ArrayRef<Command> Commands);
    void add(const BuildModel &Model, const Command &Made, const Word &Each);
    /// By its name, a glob or its object file.
    std::optional<Standing> named(StringRef Source) const;

    llvm::StringMap<Standing> Named;
    /// By a pattern rule of a command line; by a target's unknown name.
    llvm::StringMap<Standing> ByRule, ByUnknownName;
    /// By stem.
    llvm::StringMap<std::vector<Object>> Objects;
    /// The file names of the sources that were not found.
    llvm::StringSet<> Lost;
    bool NamesSources = false;
  };

  const Project &Tree;
  Mentions Now, Ever;
};

} // namespace cudamigrate::build

#endif
