#ifndef CUDA_MIGRATE_BUILD_MODEL_OPTIONSOFSOURCE_H
#define CUDA_MIGRATE_BUILD_MODEL_OPTIONSOFSOURCE_H

#include "checks/build/model/LinkedTargets.h"
#include "checks/build/model/WarningOptions.h"
#include "llvm/ADT/DenseMap.h"

namespace cudamigrate::build {

/// Commands, sorted out once for the questions about each of their sources.
struct CommandIndex {
  explicit CommandIndex(ArrayRef<Command> All);

  LinkedTargets Linked;
  /// By source, those that compile it in a CUDA build.
  llvm::StringMap<std::vector<const Command *>> Compiling;
  /// By root, those without sources that may give warning options to others.
  llvm::DenseMap<const SourceFile *, std::vector<const Command *>> Sharing;
};

/// Gathers the options that one command gives to one of its sources.
class OptionsOfSource {
public:
  OptionsOfSource(const Command &Made, StringRef Source,
                  const CommandIndex &All);

  const Word *rejects(CodeSide Side, Outlook Assume) const;

private:
  void addInherited(const LinkedTargets &Linked);
  /// Adds what \p Other, which compiles nothing itself, may pass on.
  void addShared(const Command &Other);
  static StringRef languagesOf(const Word &Each);
  bool isForLanguage(const Word &Each) const;
  /// Whether the command has sources in both C and C++.
  bool mixesHostLanguages() const;
  bool isUncertain(const Word &Each) const;
  void add(const Word &Each);

  static constexpr Traits Unsettled =
      Optional | Doubtful | OtherPlatform | SeemsOtherPlatform;

  const Command &Made;
  bool IsLine, ByNvcc;
  StringRef Lang;
  std::vector<CompilerOption> Options;
};

} // namespace cudamigrate::build

#endif
