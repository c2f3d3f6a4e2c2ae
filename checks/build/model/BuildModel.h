#ifndef CUDA_MIGRATE_BUILD_MODEL_BUILDMODEL_H
#define CUDA_MIGRATE_BUILD_MODEL_BUILDMODEL_H

#include "checks/build/ir/Command.h"
#include "checks/build/ir/Program.h"
#include "checks/build/ir/VersionLogic.h"
#include "checks/build/model/Compilation.h"
#include "checks/build/model/Dependency.h"
#include "checks/core/Finding.h"
#include "checks/core/Options.h"
#include "checks/core/Workspace.h"
#include "checks/cxx/Lazy.h"

namespace cudamigrate::build {

/// A project's build files, evaluated under --to. Cheap to construct: the work
/// is done by the first query. Every member is thread-safe.
class BuildModel {
public:
  BuildModel(Workspace &Files, const Project &Tree, const Options &Opts);
  ~BuildModel();

  const Options &options() const { return Opts; }
  /// For questions about the build that many findings may ask.
  cxx::Memo &memo() const { return Answers; }

  /// Before the first query: leaves out the bystandersOf() \p Scanned, which
  /// must outlive the model.
  void focusOn(ArrayRef<StringRef> Scanned);
  /// Whether the answers so far have lacked a file for that reason.
  bool isPartial() const;

  /// Everything that some build can run or declare, in an order that depends
  /// only on the project. Branches that --to cannot take yield nothing.
  ArrayRef<Command> commands() const;
  /// Shows \p Visit each word that a build with the toolkit of --to can use.
  void forEachLiveWord(
      function_ref<void(const Command &, const Word &)> Visit) const;
  /// Only those of which \p File spells a part.
  void forEachLiveWordFrom(
      const SourceFile &File,
      function_ref<void(const Command &, const Word &)> Visit) const;
  /// Only those that hold \p Text. They are searched for once.
  void forEachLiveWordWith(
      StringRef Text,
      function_ref<void(const Command &, const Word &)> Visit) const;
  /// Which compiler gets which words and sources, in order of command.
  ArrayRef<Compilation> compilations() const;
  /// Those of the real path \p Source.
  std::vector<const Compilation *> compilationsOf(StringRef Source) const;
  /// \p Job, and what the same line runs for other settings of its switches.
  std::vector<const Compilation *> variantsOf(const Compilation &Job) const;
  ArrayRef<Pin> pins() const;
  ArrayRef<Dependency> dependencies() const;
  ArrayRef<GeneratedHeader> generatedHeaders() const;
  /// The commands of the builds in which the toolkit decides something, as if
  /// it could be any release. This evaluates those builds again.
  ArrayRef<Command> commandsOfAnyToolkit() const;
  /// Those of \p Root on Linux with GCC, if no switch is touched. This
  /// evaluates it again.
  ArrayRef<Command> usualCommands(const SourceFile &Root) const;
  /// Of each build in which the toolkit may decide a stop or a test.
  ArrayRef<VersionLogic> versionLogic() const;
  /// One of those for another \p Toolkit. This evaluates its root again, as far
  /// as is needed to compare the two.
  VersionLogic versionLogicUnder(Release Toolkit,
                                 const VersionLogic &Now) const;
  /// The real paths of the sources that \p Each names from \p Directory.
  std::vector<std::string> sourcesNamedBy(const Word &Each,
                                          StringRef Directory) const;

  /// Whether the real path \p Path was read as a build file, which a file of
  /// any name is if a build file includes it.
  bool reads(StringRef Path) const;
  /// The project's files in \p Lang, whether or not they were evaluated.
  std::vector<const SourceFile *> filesIn(Language Lang) const;
  /// Every root and what it includes, in order of path.
  std::vector<const SourceFile *> evaluatedFiles() const;
  /// The files that \p Root includes, directly or not, in order of path.
  std::vector<const SourceFile *> filesReadFrom(const SourceFile &Root) const;
  /// Whether \p Fits some text of \p File outside its comments, in any branch.
  bool spells(const SourceFile &File, function_ref<bool(StringRef)> Fits) const;

  /// What a file was read as, and what its reader made of it.
  struct Reading {
    Language Lang = Language::Other;
    const Program *Read = nullptr; ///< Null if the file was not read.
  };
  /// This may read the file again, which languageOf() never does.
  Reading readingOf(const SourceFile &File) const;
  Language languageOf(const SourceFile &File) const;

  /// The build files that could not be followed to their end, and why. Empty
  /// until another query has had them read.
  std::vector<SkippedFile> skipped() const;

private:
  struct State;
  const State &evaluated() const;

  const Options &Opts;
  std::unique_ptr<State> Shared;
  mutable cxx::Memo Answers;
};

} // namespace cudamigrate::build

#endif
