#ifndef CUDA_MIGRATE_BUILD_MODEL_INCLUDEDIRECTORIES_H
#define CUDA_MIGRATE_BUILD_MODEL_INCLUDEDIRECTORIES_H

#include "checks/build/model/BuildModel.h"

namespace cudamigrate::build {

/// A word that gives a compiler an include directory.
struct IncludeDirectory {
  enum Kind : std::uint8_t {
    Other,
    Toolkit,
    /// The toolkit's, if a guess from its name is right.
    ToolkitByName,
    /// The toolkit's, as CMake works them out from nvcc.
    ToolkitByCMake,
    /// Likewise, through one of CMake's imported targets.
    ToolkitByTarget,
  };

  Word Directory;
  /// The -I or -isystem, with the directory if it is attached; else null.
  const Word *Option = nullptr;
  Kind Is = Other;
  /// The linked target that offers it; null for the compilation's own.
  const Command *Offerer = nullptr;

  /// Where the build spells the option, or else the directory.
  Origin place(const Command &In) const;
};

/// Tells the toolkit's include directory from others.
class ToolkitDirectories {
public:
  ToolkitDirectories(const BuildModel &Model, StringRef ProjectRoot);

  IncludeDirectory::Kind kindOf(StringRef Directory) const;
  /// If that is ToolkitByName, the guess; otherwise empty.
  std::string guessAbout(StringRef Directory) const;

private:
  StringRef ProjectRoot;
  /// The directories whose bin/nvcc the build names.
  llvm::StringSet<> HoldingNvcc;
};

/// Whether \p Each is in a list of include directories.
bool holdsDirectories(const Word &Each);
/// NAME, if \p Text is just the unknown variable ${NAME}.
StringRef variableIn(StringRef Text);

/// Those that \p Job names, then the one that linking the toolkit implies.
std::vector<IncludeDirectory>
includeDirectoriesOf(const Compilation &Job, const ToolkitDirectories &Toolkit);

} // namespace cudamigrate::build

#endif
