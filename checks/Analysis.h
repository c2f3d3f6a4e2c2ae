#ifndef CUDA_MIGRATE_ANALYSIS_H
#define CUDA_MIGRATE_ANALYSIS_H

#include "checks/BlindSpots.h"
#include "checks/arch/ServedGpus.h"
#include "checks/core/Check.h"
#include "checks/core/Options.h"
#include "checks/core/Workspace.h"
#include "checks/cxx/clang/ParseWorker.h"

namespace cudamigrate {

/// The check whose findings come from a compiler, under --verify.
inline constexpr StringLiteral CompilerErrorCheck = "verify-compiler-error";
/// The check that holds the configuration's GPUs against --to and the build.
inline constexpr StringLiteral FleetCheck = "stack-fleet";

/// The name of every check, sorted.
std::vector<StringRef> checkNames();

struct AnalysisResult {
  /// In order of path, offset and check, without repeats.
  Findings Found;
  /// In order of path.
  std::vector<SkippedFile> Skipped;
  /// The files that were read in a language which their names do not tell.
  llvm::StringMap<Language> ReadAs;
  BlindSpots Unseen;
  /// Whether a project has CUDA sources and a build that names no architecture.
  bool LeavesArchitectureOpen = false;
  /// Of the projects' builds, if a build file was scanned.
  std::vector<arch::ServedGpus> Served;
};

/// Puts \p Found in the order of an AnalysisResult. Of findings about the same
/// thing in the same place, keeps the worst.
void sortAndKeepWorst(Findings &Found);

/// Starts on the tables that analyze() will need, while the files are listed.
void prepareFor(const Options &Opts);

/// Runs the enabled checks on \p Paths, which are real paths. One of an unknown
/// kind is checked if a source or a build file includes it. The result
/// depends neither on their order nor on the number of threads, which is
/// llvm::parallel::strategy. \p OnFileDone is called from any thread, for each
/// file of a known kind.
AnalysisResult analyze(Workspace &Files, ArrayRef<std::string> Paths,
                       const Options &Opts,
                       function_ref<void()> OnFileDone = {});

/// The first argument with which analyze() starts Options::Executable. The
/// program must then hand the remaining arguments to runParseWorker().
inline constexpr StringLiteral ParseWorkerCommand = cxx::ParseWorkerFlag;
using cxx::runParseWorker;

} // namespace cudamigrate

#endif
