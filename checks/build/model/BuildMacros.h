#ifndef CUDA_MIGRATE_BUILD_MODEL_BUILDMACROS_H
#define CUDA_MIGRATE_BUILD_MODEL_BUILDMACROS_H

#include "checks/build/model/BuildModel.h"
#include "checks/build/model/Standing.h"

namespace cudamigrate::build {

/// What the build gives to the preprocessor.
class BuildMacros {
public:
  explicit BuildMacros(const BuildModel &Model);

  Standing standingOf(StringRef Macro) const;
  /// Those whose standing is Doubtful.
  ArrayRef<StringRef> doubtful() const { return InDoubt; }
  /// Whether a command that compiles the real path \p Source is known.
  bool knowsFlagsOf(StringRef Source) const {
    return !Model.compilationsOf(Source).empty();
  }

  struct Definition {
    std::optional<std::int64_t> Value; ///< If it is always the same number.
    /// The guess by which a command that defines it is a compiler; or empty.
    std::string Guess;
  };
  /// How \p Macro is defined, if every CUDA build of \p Source defines it.
  std::optional<Definition> certainDefinition(StringRef Macro,
                                              StringRef Source) const;
  /// What the build writes for `#include "Name"` in \p Includer, or null.
  const SourceFile *generatedHeader(StringRef Name, StringRef Includer) const;

private:
  std::vector<const Word *> wordsWithInherited(const Compilation &Job) const;

  const BuildModel &Model;
  llvm::StringMap<const Command *> Targets;
  llvm::StringMap<Standing> Now, Ever;
  std::vector<StringRef> InDoubt;
};

} // namespace cudamigrate::build

#endif
