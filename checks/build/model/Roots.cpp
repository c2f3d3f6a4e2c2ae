#include "checks/build/model/Roots.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/model/Handovers.h"
#include "checks/build/model/Qualifiers.h"
#include "checks/core/Parallel.h"
#include "checks/core/ReadingFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cudamigrate::build {

/// The build files that only their `#!` lines make known.
static std::vector<ProjectFile> unnamedScripts(Workspace &Files,
                                               const Project &Tree) {
  std::vector<ProjectFile> Scripts;
  for (const std::string &Path : Tree.OtherFiles)
    if (!llvm::sys::path::has_extension(Path))
      llvm::consumeError(Files.peek(Path, [&](StringRef Text) {
        if (Language Lang = languageOfScript(Path, Text); isBuildFile(Lang))
          Scripts.push_back({Path, Lang});
      }));
  return Scripts;
}

using FileSet = llvm::SmallPtrSet<const SourceFile *, 32>;

/// Whether a fix may change the list that \p Each comes from.
static bool mayBeEdited(const Word &Each) {
  return StringRef(Each.Text).ends_with("include") ||
         (namesRetiredArchitecture(Each.Text) &&
          (mayLeadToFinding(Each.Text) || hasTrigger(Each.Key) ||
           StringRef(Each.Text).starts_with("-")));
}

static Evaluation evaluateRoot(Launch Start, BuildTree &Read,
                               const Options &Opts) {
  Evaluation Run = Evaluator(Read, Start, Opts, semanticsOf).run();
  if (!Run.SkipsIdle || llvm::none_of(Run.Commands, [](const Command &Each) {
        return llvm::any_of(Each.Words, mayBeEdited);
      }))
    return Run;
  // A fix has to know all else that is done with the list.
  Start.IsWhole = true;
  return Evaluator(Read, Start, Opts, semanticsOf).run();
}

/// A file is likely to be included only by those of a lower rank.
static auto rankOf(StringRef Path) {
  return std::pair(!isEntry(Path), Path.count('/'));
}

namespace {
/// A build file that is a root unless another includes it.
class Candidate {
public:
  explicit Candidate(ProjectFile Listed)
      : Listed(std::move(Listed)), Rank(rankOf(this->Listed.Path)) {}

  /// Evaluates it, unless it has been, is among \p Reached or does not matter.
  void evaluate(Workspace &Files, BuildTree &Read, const Options &Opts,
                const FileSet &Reached);

  ProjectFile Listed;
  std::pair<bool, size_t> Rank;
  /// Why it could not be read.
  std::string Failure;
  std::unique_ptr<Evaluation> Run;

private:
  /// Null if it does not matter.
  std::optional<const SourceFile *> File;
};
} // namespace

void Candidate::evaluate(Workspace &Files, BuildTree &Read, const Options &Opts,
                         const FileSet &Reached) {
  ReadingFile Reading(Listed.Path);
  if (!File) {
    bool Matters = !Opts.Prefilters || isEntry(Listed.Path);
    if (Error Cause = Files.peek(Listed.Path, [&](StringRef Text) {
          Matters = Matters || mayHaveFinding(Text, onlyBuilds(Listed.Lang));
        }))
      Failure = llvm::toString(std::move(Cause));
    File = Matters ? Files.tryOpen(Listed.Path) : nullptr;
  }
  if (!*File || Reached.contains(*File))
    return Run.reset();
  if (Run)
    return;
  Run = std::make_unique<Evaluation>(
      evaluateRoot({*File, Listed.Lang, {}}, Read, Opts));
  // Most such modules are never asked about again.
  if (Run->SkipsIdle && !Run->Logic.testsVersion() && !Run->Logic.hasGate())
    Read.Programs.release(**File, Listed.Lang);
}

/// The build files, those first that are likely to include the others.
static std::vector<Candidate> candidates(Workspace &Files,
                                         const Project &Tree) {
  std::vector<Candidate> All;
  for (ProjectFile &Each : unnamedScripts(Files, Tree))
    All.emplace_back(std::move(Each));
  for (const ProjectFile &Each : Tree.Files)
    if (isBuildFile(Each.Lang))
      All.emplace_back(Each);
  llvm::sort(All, [](const Candidate &A, const Candidate &B) {
    return std::tie(A.Rank, A.Listed.Path) < std::tie(B.Rank, B.Listed.Path);
  });
  return All;
}

/// Evaluates on all threads those of \p All that are likely to be roots. In
/// each language a rank waits for the lower ones, to leave out what they reach.
static void evaluateAhead(llvm::MutableArrayRef<Candidate> All,
                          Workspace &Files, BuildTree &Read,
                          const Options &Opts) {
  std::map<Language,
           std::map<std::pair<bool, size_t>, std::vector<Candidate *>>>
      ByLanguage;
  for (Candidate &Each : All)
    ByLanguage[Each.Listed.Lang][Each.Rank].push_back(&Each);
  auto EvaluateRanks = [&](const auto &Ranks) {
    FileSet Reached;
    for (ArrayRef<Candidate *> Peers : llvm::make_second_range(Ranks)) {
      forEachIndex(Peers.size(), [&](size_t I) {
        Peers[I]->evaluate(Files, Read, Opts, Reached);
      });
      for (const Candidate *Each : Peers)
        if (Each->Run)
          Reached.insert(Each->Run->Reached.begin(), Each->Run->Reached.end());
    }
  };
  // A thread without a language reads for a root that has many directories. It
  // starts at the far end, so as not to wait for the same file.
  auto ReadAhead = [&](size_t I) {
    const ProjectFile &Listed = All[All.size() - 1 - I].Listed;
    if (const SourceFile *File =
            isEntry(Listed.Path) ? Files.tryOpen(Listed.Path) : nullptr)
      std::ignore = Read.Programs.program(*File, Listed.Lang, File);
  };
  forEachIndex(ByLanguage.size() + 1, [&](size_t I) {
    if (I < ByLanguage.size())
      EvaluateRanks(std::next(ByLanguage.begin(), std::ptrdiff_t(I))->second);
    else
      forEachIndex(All.size(), ReadAhead);
  });
}

StringRef topOf(const SourceFile &Root, StringRef Directory) {
  StringRef Top = llvm::sys::path::parent_path(Root.path());
  while (!Top.empty() && !Directory.starts_with(Top))
    Top = llvm::sys::path::parent_path(Top);
  return Top;
}

std::vector<Evaluation> evaluateRoots(Workspace &Files, const Project &Tree,
                                      BuildTree &Read, const Options &Opts,
                                      const llvm::StringSet<> &LeftOut) {
  std::vector<Candidate> All = candidates(Files, Tree);
  llvm::erase_if(All, [&](const Candidate &Each) {
    return LeftOut.contains(Each.Listed.Path);
  });
  if (All.size() > 1 && llvm::parallel::strategy.compute_thread_count() > 1)
    evaluateAhead(All, Files, Read, Opts);
  // Only this order decides what is a root.
  FileSet Reached;
  for (Candidate &Each : All) {
    Each.evaluate(Files, Read, Opts, Reached);
    if (!Each.Failure.empty())
      Read.Programs.Skipped.push_back({Each.Listed.Path, Each.Failure});
    if (!Each.Run)
      continue;
    Read.Programs.adopt(*Each.Run);
    Reached.insert(Each.Run->Reached.begin(), Each.Run->Reached.end());
  }
  // A subdirectory or script that a later root includes is no root after all.
  llvm::erase_if(All, [&](const Candidate &Each) {
    return !Each.Run || Reached.contains(Each.Run->Root);
  });
  std::vector<Evaluation> Runs;
  // Growing would copy each evaluation.
  Runs.reserve(All.size());
  for (Candidate &Each : All)
    Runs.push_back(std::move(*Each.Run));
  qualifyRuns(Runs, Tree, Opts.To);
  followHandovers(Runs, Read, Opts);
  for (Evaluation &Each : Runs)
    for (GeneratedHeader &Header : Each.Headers)
      Header.Top = topOf(*Each.Root, Header.Directory).str();
  return Runs;
}

} // namespace cudamigrate::build
