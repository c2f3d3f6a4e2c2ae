#ifndef CUDA_MIGRATE_BUILD_MODEL_DEPENDENCY_H
#define CUDA_MIGRATE_BUILD_MODEL_DEPENDENCY_H

#include "checks/build/model/PackageSpec.h"

namespace cudamigrate::build {

/// How a dependency stands to the major release of --to.
enum class Fit : std::uint8_t {
  Old,     ///< All that it allows is built for an earlier one.
  Open,    ///< It leaves the choice to the installer, or does not use CUDA.
  New,     ///< Every version that it allows has a build for it.
  OnlyNew, ///< And none has one for an earlier one.
};

/// A package, image, index or directory that ties a build to CUDA.
struct Dependency {
  PackageSpec Spec;
  Fit Fits = Fit::Open;
  /// As evaluated, and where it would be changed.
  std::string Text;
  Origin Where;
  /// Of its word, and of the command that has the word.
  Traits Marks = 0, CommandMarks = 0;
  /// The file whose evaluation led here.
  const SourceFile *Root = nullptr;
  /// The number of its command in that evaluation.
  size_t Command = 0;
  /// The stage, job, extra or list that gets it, then those that this builds
  /// on. The numbers are unique in the project.
  SmallVector<unsigned, 4> Environments;
  /// The names of its file, of that file's directories and of its environment.
  std::string Label;
  /// As Command::seemsForOtherToolkit().
  bool SeemsForOtherToolkit = false;
  /// The image that its environment starts from.
  bool IsBase = false;
  /// In a list that every installation of the project takes.
  bool IsMandatory = false;
  /// Installed by a command, which a later one may undo.
  bool IsInCommand = false;
  /// In a lock file: how many of the toolkit's wheels are there for its sake,
  /// or whether it is one of them.
  unsigned LockedWheels = 0;
  bool IsLockedWheel = false;

  /// Empty if the catalog does not know it.
  StringRef library() const { return Spec.Known ? Spec.Known->Library : ""; }
};

} // namespace cudamigrate::build

#endif
