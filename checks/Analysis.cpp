#include "checks/Analysis.h"
#include "checks/BuildQueries.h"
#include "checks/EmbeddedSources.h"
#include "checks/Registry.h"
#include "checks/SourceChecks.h"
#include "checks/UnevaluatedFiles.h"
#include "checks/arch/Mentions.h"
#include "checks/core/Parallel.h"
#include "checks/core/ReadingFile.h"
#include "checks/core/Sorting.h"
#include "checks/cxx/AbsentIncludes.h"
#include "checks/evidence/Evidence.h"
#include "checks/evidence/Guesses.h"
#include "checks/evidence/LeftBehind.h"
#include "checks/evidence/Repeats.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Parallel.h"
#include <atomic>
#include <future>
#include <mutex>

namespace cudamigrate {
namespace {

using llvm::parallel::TaskGroup;

/// The analysis of the scanned files of one project.
class ProjectScan {
public:
  /// \p Paths are sorted.
  ProjectScan(Workspace &Files, const Project &Tree, ArrayRef<StringRef> Paths,
              const Options &Opts, function_ref<void()> OnFileDone,
              BlindSpots &Unseen)
      : Files(Files), Paths(Paths), Opts(Opts), OnFileDone(OnFileDone),
        Index(Files, Tree, Opts,
              {Paths, triggersOf(Opts),
               [this](StringRef Macro, StringRef Main) {
                 return Queries.defines(Macro, Main);
               }}),
        Build(Files, Tree, Opts), Queries(Index, Build), Evidence(Index, Build),
        Spots(Index, Unseen) {}

  /// As run(), which may leave out the build files that have nothing to do
  /// with the scanned files. Returns false, with \p Result as it was, if it did
  /// and they may have a bearing on what it found.
  bool tryRunFocused(AnalysisResult &Result) {
    AnalysisResult Before = Result;
    run(Result, /*MayFocus=*/true);
    auto IsScanned = [this](const auto &Each) {
      return Each.Where && llvm::binary_search(Paths, Each.Where.File->path());
    };
    // A pin or a requirement can become a fault beside one in another file.
    if (!Build.isPartial() ||
        (Result.Found.size() == Before.Found.size() &&
         Result.Unseen.Libraries == Before.Unseen.Libraries &&
         llvm::none_of(Build.pins(), IsScanned) &&
         llvm::none_of(Build.dependencies(), IsScanned)))
      return true;
    Result = std::move(Before);
    return false;
  }

  void run(AnalysisResult &Result, bool MayFocus = false) {
    // The longest task starts first, where no file can make it unneeded.
    std::future<void> Evaluation;
    if (checksBuild() && scansAny(isBuildFile) && scansAny(isMainFile))
      Evaluation = std::async(llvm::parallel::strategy.ThreadsRequested == 1
                                  ? std::launch::deferred
                                  : std::launch::async,
                              [this] { std::ignore = Build.commands(); });
    sortOutFiles(Result);
    if (MayFocus && !needsWholeBuild())
      Build.focusOn(Paths);
    if (!BuildFiles.empty() && checksBuild())
      Queries.expectEvaluation();
    checkSourcesAndBuild();
    checkFragments(Result);
    if (!BuildFiles.empty())
      llvm::append_range(Skipped, Build.skipped());
    llvm::append_range(Skipped, Index.skipped());
    if (!BuildFiles.empty() && checksBuild())
      surveyBuild(Result);

    // Checks look at the whole project, but report on what was asked for.
    for (Finding &Each : Found)
      if (llvm::binary_search(Paths, Each.File->path()))
        Result.Found.push_back(std::move(Each));
    for (SkippedFile &Each : Skipped)
      if (llvm::binary_search(Paths, StringRef(Each.Path)))
        Result.Skipped.push_back(std::move(Each));
  }

private:
  bool scansAny(bool (*Fits)(Language)) const {
    return llvm::any_of(Paths,
                        [&](StringRef Path) { return Fits(languageOf(Path)); });
  }

  /// Any module may compile a source, or build for the fleet.
  bool needsWholeBuild() const {
    return !Sources.empty() || !Opts.Prefilters || Opts.Tracing ||
           Opts.EnabledChecks.contains(FleetCheck) ||
           llvm::any_of(Fragments, [](StringRef Path) {
             return languageOf(Path) == Language::Header;
           });
  }

  /// Whether only a build file can tell what \p Path is, as with make.inc.
  bool mayBeBuildFragment(StringRef Path, Language Lang) {
    if (isMainFile(Lang))
      return false;
    cxx::IncludeGraph &Graph = Index.includeGraph();
    if (!llvm::binary_search(Graph.sources(), Path))
      return true;
    return Lang == Language::Header && Index.summary(Path).Includes.empty() &&
           !Graph.isIncluded(Path);
  }

  void sortOutFiles(AnalysisResult &Result) {
    for (StringRef Path : Paths) {
      Language Lang = languageOf(Path);
      if (isBuildFile(Lang)) {
        BuildFiles.push_back(Path);
      } else if (mayBeBuildFragment(Path, Lang)) {
        Fragments.push_back(Path);
      } else {
        Sources.push_back(Path);
        if (Lang == Language::Other)
          Result.ReadAs[Path] = Language::Header;
      }
    }
  }

  void checkSourcesAndBuild() {
    // The build checks need both the build files and the sources' summaries.
    // Started any sooner, they would hold a thread while they wait.
    std::atomic<int> Awaited = 2;
    TaskGroup Tasks;
    auto Arrive = [this, &Awaited, &Tasks] {
      if (--Awaited == 0)
        scheduleBuildChecks(Tasks);
    };
    if (!BuildFiles.empty())
      Tasks.spawn([this, Arrive] {
        readBuildFiles();
        Arrive();
      });
    scheduleSources(Sources, Tasks);
    Tasks.spawn([this] {
      add(checkEmbeddedSources(Paths, Index,
                               [this](StringRef Path, StringRef Text) {
                                 Spots.inPython(Path, Text);
                               }));
    });
    Arrive();
  }

  /// A fragment is a build file if one includes it. Otherwise a header is a
  /// header after all, and a file of an unknown kind is searched for flags.
  void checkFragments(AnalysisResult &Result) {
    bool BuildWasChecked = !BuildFiles.empty();
    bool AsksBuild =
        BuildWasChecked || llvm::any_of(Fragments, [this](StringRef Path) {
          return Queries.mayInclude(Path);
        });
    if (AsksBuild && !Fragments.empty())
      std::ignore = Build.commands();
    std::vector<StringRef> Headers, Unknown;
    for (StringRef Path : Fragments) {
      // Asking about a file opens it, which is wasted on all the data in a
      // tree.
      if (AsksBuild && Files.wasOpened(Path) && Build.reads(Path)) {
        BuildFiles.push_back(Path);
        Result.ReadAs[Path] = Build.languageOf(*Files.tryOpen(Path));
      } else if (languageOf(Path) == Language::Header) {
        Headers.push_back(Path);
      } else {
        Unknown.push_back(Path);
      }
    }
    TaskGroup Tasks;
    scheduleSources(Headers, Tasks);
    for (StringRef Path : Unknown)
      Tasks.spawn([this, Path, &Result] { searchForFlags(Path, Result); });
    if (!BuildWasChecked && !BuildFiles.empty())
      scheduleBuildChecks(Tasks);
  }

  void searchForFlags(StringRef Path, AnalysisResult &Result) {
    ReadingFile Reading(Path);
    if (std::optional<SearchedFile> New =
            checkUnevaluated(Path, Index, Spots)) {
      add(std::move(New->Found));
      std::scoped_lock Guard(Lock);
      llvm::append_range(Skipped, New->Skipped);
      Result.ReadAs[Path] = Language::Unevaluated;
    } else if (Trace *Reasons = Opts.traceOf(Path)) {
      Reasons->note(Trace::Topic::Reading,
                    "the file is not checked: its name is not that of a "
                    "source or a build file, and none of those includes it");
    }
  }

  void scheduleSources(ArrayRef<StringRef> Some, TaskGroup &Tasks) {
    // The prefilter needs every thread, so it ends before a check may wait for
    // it.
    std::vector<cxx::CheckSet> Worth;
    for (StringRef Path : Some)
      Worth.push_back(checksWorthRunning(Index, Path));
    for (auto [Path, Checks] : llvm::zip(Some, Worth)) {
      cxx::noteAbsentIncludes(Index, Path);
      Spots.inSource(Path);
      if (const std::string &Failure = Index.summary(Path).Failure;
          !Failure.empty())
        skip({Path.str(), Failure});
      if (Checks == 0 && !Opts.traceOf(Path))
        fileDone(Path);
      else
        Tasks.spawn(
            [this, Path = Path, Checks = Checks] { check(Path, Checks); });
    }
  }

  void check(StringRef Path, cxx::CheckSet Checks) {
    ReadingFile Reading(Path);
    if (Expected<const SourceFile &> File = Files.open(Path)) {
      Findings New = checkSource(Index, Build, *File, Checks);
      Evidence.weigh(*File, New);
      add(std::move(New));
    } else {
      skip({Path.str(), llvm::toString(File.takeError())});
    }
    fileDone(Path);
  }

  bool isEnabledBuildCheck(const ListedCheck &Check) const {
    return Check.OnBuild && Opts.EnabledChecks.contains(Check.Name);
  }

  void scheduleBuildChecks(TaskGroup &Tasks) {
    for (const ListedCheck &Check : listedChecks())
      if (isEnabledBuildCheck(Check))
        Tasks.spawn([this, &Check] {
          Findings New = Check.OnBuild(Build, Index);
          for (Finding &Each : New) {
            Each.Check = Check.Name;
            evidence::doubtIfLeftBehind(Each, Build);
            evidence::restOnGuessedWords(Each, Build);
          }
          add(std::move(New));
        });
  }

  bool checksBuild() const {
    return llvm::any_of(listedChecks(), [this](const ListedCheck &Check) {
      return isEnabledBuildCheck(Check);
    });
  }

  void surveyBuild(AnalysisResult &Result) {
    Spots.inBuild(Build, Paths);
    if (Opts.EnabledChecks.contains(FleetCheck))
      llvm::append_range(Result.Served, arch::servedGpus(Build));
    Result.LeavesArchitectureOpen |=
        llvm::any_of(Sources,
                     [](StringRef Path) {
                       return languageOf(Path) == Language::Cuda;
                     }) &&
        !arch::namesArchitectures(Build);
  }

  void readBuildFiles() {
    if (checksBuild())
      std::ignore = Build.commands();
    for (StringRef Path : BuildFiles)
      fileDone(Path);
  }

  void add(Findings New) {
    std::scoped_lock Guard(Lock);
    std::move(New.begin(), New.end(), std::back_inserter(Found));
  }

  void skip(SkippedFile File) {
    std::scoped_lock Guard(Lock);
    Skipped.push_back(std::move(File));
  }

  void fileDone(StringRef Path) const {
    if (OnFileDone && languageOf(Path) != Language::Other)
      OnFileDone();
  }

  Workspace &Files;
  ArrayRef<StringRef> Paths;
  const Options &Opts;
  function_ref<void()> OnFileDone;
  cxx::SourceIndex Index;
  build::BuildModel Build;
  BuildQueries Queries;
  evidence::Evidence Evidence;
  BlindSpotFinder Spots;
  std::vector<StringRef> Sources, BuildFiles, Fragments;
  std::mutex Lock;
  Findings Found;
  std::vector<SkippedFile> Skipped;
};

} // namespace

void sortAndKeepWorst(Findings &Found) {
  auto Identity = [](const Finding &Of) {
    return std::tuple(Of.File->path(), Of.Range.Begin, Of.Check,
                      StringRef(Of.Symbol));
  };
  auto Rank = [&](const Finding &Of) {
    return std::tuple(
        Identity(Of), Of.Level, Of.Guesses.size(), StringRef(Of.Message),
        Of.Guesses.empty() ? StringRef() : StringRef(Of.Guesses[0]));
  };
  llvm::sort(Found, [&](const Finding &A, const Finding &B) {
    return Rank(A) < Rank(B);
  });
  Found.erase(llvm::unique(Found,
                           [&](const Finding &A, const Finding &B) {
                             return Identity(A) == Identity(B);
                           }),
              Found.end());
}

void prepareFor(const Options &Opts) {
  inBackground([Opts] { std::ignore = cxx::WatchList::of(Opts); });
}

std::vector<StringRef> checkNames() {
  std::vector<StringRef> Names{CompilerErrorCheck, FleetCheck};
  for (const ListedCheck &Check : listedChecks())
    Names.push_back(Check.Name);
  sortAndDropRepeats(Names);
  return Names;
}

AnalysisResult analyze(Workspace &Files, ArrayRef<std::string> Paths,
                       const Options &Opts, function_ref<void()> OnFileDone) {
  std::vector<StringRef> Sorted(Paths.begin(), Paths.end());
  sortAndDropRepeats(Sorted);
  llvm::MapVector<const Project *, std::vector<StringRef>> ByProject;
  for (StringRef Path : Sorted)
    ByProject[&Files.projectOf(Path)].push_back(Path);

  AnalysisResult Result;
  for (const auto &[Tree, Own] : ByProject) {
    auto Scan = std::make_unique<ProjectScan>(Files, *Tree, Own, Opts,
                                              OnFileDone, Result.Unseen);
    if (!Scan->tryRunFocused(Result)) {
      Scan = std::make_unique<ProjectScan>(Files, *Tree, Own, Opts, nullptr,
                                           Result.Unseen);
      Scan->run(Result);
    }
    // Freeing takes a twentieth of a scan.
    inBackground([Done = std::move(Scan)]() mutable { Done.reset(); });
  }
  sortAndKeepWorst(Result.Found);
  for (Finding &Each : Result.Found)
    evidence::discloseGuesses(Each, Opts);
  evidence::warnOnceOfEachCause(Result.Found);
  sortAndDropRepeats(Result.Skipped);
  return Result;
}

} // namespace cudamigrate
