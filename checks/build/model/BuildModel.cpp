#include "checks/build/model/BuildModel.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/BuildTrace.h"
#include "checks/build/model/BuiltInRules.h"
#include "checks/build/model/Bystanders.h"
#include "checks/build/model/Classification.h"
#include "checks/build/model/Dependencies.h"
#include "checks/build/model/Roots.h"
#include "checks/core/Parallel.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <atomic>
#include <mutex>

namespace cudamigrate::build {

struct BuildModel::State {
  State(Workspace &Files, const Project &Tree) : Files(Files), Tree(Tree) {}

  void evaluate(const Options &Opts);
  void reportCuts(const Evaluation &Run);
  void keepLogic(Evaluation &Run);
  void index();

  Workspace &Files;
  const Project &Tree;
  ArrayRef<StringRef> Focus;
  llvm::StringSet<> LeftOut;
  std::once_flag Once;
  std::atomic<bool> IsDone = false;
  std::unique_ptr<BuildTree> Read;
  std::vector<Command> Commands;
  std::vector<Compilation> Compilations;
  std::vector<Pin> Pins;
  std::vector<Dependency> Dependencies;
  std::vector<GeneratedHeader> Headers;
  std::vector<const SourceFile *> VersionedRoots;
  std::vector<VersionLogic> Logic;
  llvm::DenseMap<const SourceFile *, std::vector<const SourceFile *>> Included;
  llvm::StringMap<std::vector<const Compilation *>> CompilationsBySource;
};

void BuildModel::State::evaluate(const Options &Opts) {
  Read = std::make_unique<BuildTree>(Files, Tree, read);
  if (!Focus.empty())
    LeftOut = bystandersOf(Focus, Files, Tree);
  std::vector<Evaluation> Runs =
      evaluateRoots(Files, Tree, *Read, Opts, LeftOut);
  forEachIndex(Runs.size(),
               [&](size_t I) { llvm::for_each(Runs[I].Commands, classify); });
  if (Opts.Tracing)
    traceEvaluations(Runs, Read->Programs.hasRead(Opts.Tracing->path()),
                     *Opts.Tracing);
  Dependencies = dependenciesOf(Runs, Tree.Root, Opts.To);
  size_t CommandCount = 0;
  for (const Evaluation &Run : Runs)
    CommandCount += Run.Commands.size();
  Commands.reserve(CommandCount);
  for (Evaluation &Run : Runs) {
    reportCuts(Run);
    keepLogic(Run);
    llvm::append_range(Included[Run.Root], Run.Reached);
    for (Command &Made : Run.Commands)
      if (!Made.Words.empty())
        Commands.push_back(std::move(Made));
    Run.Commands = std::vector<Command>();
    llvm::append_range(Pins, Run.Pins);
    llvm::append_range(Headers, Run.Headers);
    if (Run.LeavesOut)
      VersionedRoots.push_back(Run.Root);
  }
  auto Place = [](const Pin &Each) {
    return std::pair(Each.Where.File->path(), Each.Where.Range.Begin);
  };
  llvm::sort(Pins, [&](const Pin &A, const Pin &B) {
    return std::tuple(Place(A), A.Toolkit, A.Marks) <
           std::tuple(Place(B), B.Toolkit, B.Marks);
  });
  Pins.erase(
      llvm::unique(Pins, [&](const Pin &A,
                             const Pin &B) { return Place(A) == Place(B); }),
      Pins.end());
  index();
}

void BuildModel::State::reportCuts(const Evaluation &Run) {
  // Scanned alone, the included file must say so too.
  for (const auto &[InFile, Reason] : Run.Cuts) {
    Read->Programs.Skipped.push_back({Run.Root->path().str(), Reason});
    if (InFile && InFile != Run.Root)
      Read->Programs.Skipped.push_back({InFile->path().str(), Reason});
  }
}

void BuildModel::State::keepLogic(Evaluation &Run) {
  for (Stop &Each : Run.Logic.Stops)
    if (Each.FollowsTest)
      Each.Marks = Run.Commands[Each.Command].Marks;
  if (Run.Logic.hasGate() || Run.Logic.testsVersion())
    Logic.push_back(std::move(Run.Logic));
}

void BuildModel::State::index() {
  std::vector<SmallVector<Compilation, 0>> ByCommand(Commands.size());
  forEachIndex(Commands.size(), [&](size_t I) {
    ByCommand[I] = build::compilationsOf(Commands[I]);
  });
  for (auto &Some : ByCommand)
    llvm::move(Some, std::back_inserter(Compilations));
  llvm::append_range(Compilations, builtInCompilations(Commands, Tree, *Read));
  for (const Compilation &Job : Compilations)
    for (StringRef Source : Job.Sources)
      CompilationsBySource[Source].push_back(&Job);
}

BuildModel::BuildModel(Workspace &Files, const Project &Tree,
                       const Options &Opts)
    : Opts(Opts), Shared(std::make_unique<State>(Files, Tree)) {}

BuildModel::~BuildModel() = default;

void BuildModel::focusOn(ArrayRef<StringRef> Scanned) {
  Shared->Focus = Scanned;
}

bool BuildModel::isPartial() const {
  return Shared->IsDone && !Shared->LeftOut.empty();
}

const BuildModel::State &BuildModel::evaluated() const {
  std::call_once(Shared->Once, [&] {
    Shared->evaluate(Opts);
    Shared->IsDone = true;
  });
  return *Shared;
}

ArrayRef<Command> BuildModel::commands() const { return evaluated().Commands; }

void BuildModel::forEachLiveWord(
    function_ref<void(const Command &, const Word &)> Visit) const {
  for (const Command &Made : commands())
    for (const Word &Each : Made.Words)
      if (Each.isLive())
        Visit(Made, Each);
}

using PlacedWords = std::vector<std::pair<const Command *, const Word *>>;

void BuildModel::forEachLiveWordFrom(
    const SourceFile &File,
    function_ref<void(const Command &, const Word &)> Visit) const {
  using ByFile = llvm::DenseMap<const SourceFile *, PlacedWords>;
  const auto &Words = memo().get<ByFile>("words by file", [&] {
    ByFile All;
    forEachLiveWord([&](const Command &Made, const Word &Each) {
      for (const Word::Part &Part : Each.Parts)
        if (PlacedWords &Own = All[Part.Spelled.File];
            Own.empty() || Own.back().second != &Each)
          Own.emplace_back(&Made, &Each);
    });
    return All;
  });
  if (auto Own = Words.find(&File); Own != Words.end())
    for (auto [Made, Each] : Own->second)
      Visit(*Made, *Each);
}

void BuildModel::forEachLiveWordWith(
    StringRef Text,
    function_ref<void(const Command &, const Word &)> Visit) const {
  const auto &Words = memo().get<PlacedWords>("words with " + Text, [&] {
    PlacedWords Found;
    forEachLiveWord([&](const Command &Made, const Word &Each) {
      if (containsText(Each.Text, Text))
        Found.emplace_back(&Made, &Each);
    });
    return Found;
  });
  for (auto [Made, Each] : Words)
    Visit(*Made, *Each);
}

ArrayRef<Compilation> BuildModel::compilations() const {
  return evaluated().Compilations;
}

std::vector<const Compilation *>
BuildModel::compilationsOf(StringRef Source) const {
  return evaluated().CompilationsBySource.lookup(Source);
}

static std::vector<const SourceFile *>
inOrderOfPath(std::vector<const SourceFile *> Files) {
  llvm::sort(Files, [](const SourceFile *A, const SourceFile *B) {
    return A->path() < B->path();
  });
  Files.erase(llvm::unique(Files), Files.end());
  return Files;
}

std::vector<const SourceFile *> BuildModel::evaluatedFiles() const {
  std::vector<const SourceFile *> Files;
  for (const auto &[Root, Included] : evaluated().Included) {
    Files.push_back(Root);
    llvm::append_range(Files, Included);
  }
  return inOrderOfPath(std::move(Files));
}

std::vector<const SourceFile *>
BuildModel::filesReadFrom(const SourceFile &Root) const {
  return Answers.get<std::vector<const SourceFile *>>(
      "files read from " + Root.path(),
      [&] { return inOrderOfPath(evaluated().Included.lookup(&Root)); });
}

std::vector<const Compilation *>
BuildModel::variantsOf(const Compilation &Job) const {
  const Command &Line = *Job.Command;
  if (Line.Shape != Form::Run || !(Line.Marks & Switched) ||
      Job.Sources.empty())
    return {&Job};
  std::vector<const Compilation *> All = compilationsOf(Job.Sources.front());
  llvm::erase_if(All, [&](const Compilation *Other) {
    return Other->Command->Root != Line.Root ||
           Other->Command->Where != Line.Where ||
           !(Other->Command->Marks & Switched);
  });
  return All;
}

/// Passes over what is only shown to a user, as a comment is.
/// \p MayBeRead is whether more than a user may get what \p Code echoes.
static bool spellsForUse(const Node &Code, function_ref<bool(StringRef)> Fits,
                         bool MayBeRead) {
  if (Code.Does == Op::Literal)
    return Fits(Code.spelling());
  // The arguments of Python's print() are also kept in a branch that never
  // runs.
  if (Code.Does == Op::If && Code.Args.size() == 2 &&
      Code.Args[0].spelling() == "0")
    return false;
  if (Code.Does == Op::Print || Code.IfUndefined == Fallback::Skip ||
      (Code.Does == Op::Run && !MayBeRead && !Code.Args.empty() &&
       isOneOf(Code.Args[0].spelling(), {"echo", "printf"})))
    return false;
  MayBeRead |= llvm::is_contained(
      {Op::Capture, Op::Silent, Op::Pipe, Op::Function}, Code.Does);
  return llvm::any_of(Code.Args, [&](const Node &Each) {
    return spellsForUse(Each, Fits, MayBeRead);
  });
}

bool BuildModel::spells(const SourceFile &File,
                        function_ref<bool(StringRef)> Fits) const {
  const Program *Code = readingOf(File).Read;
  return Code && spellsForUse(Code->Body, Fits, /*MayBeRead=*/false);
}

ArrayRef<Pin> BuildModel::pins() const { return evaluated().Pins; }

ArrayRef<Dependency> BuildModel::dependencies() const {
  return evaluated().Dependencies;
}

ArrayRef<GeneratedHeader> BuildModel::generatedHeaders() const {
  return evaluated().Headers;
}

ArrayRef<Command> BuildModel::commandsOfAnyToolkit() const {
  return memo().get<std::vector<Command>>("commands of any toolkit", [&] {
    ArrayRef<const SourceFile *> Roots = evaluated().VersionedRoots;
    std::vector<std::vector<Command>> ByRoot(Roots.size());
    forEachIndex(Roots.size(), [&](size_t I) {
      ByRoot[I] = Evaluator(*Shared->Read, *Roots[I], Opts, semanticsOf,
                            Evaluator::Toolkits::Any)
                      .run()
                      .Commands;
      llvm::for_each(ByRoot[I], classify);
    });
    std::vector<Command> All;
    for (std::vector<Command> &Some : ByRoot)
      llvm::move(Some, std::back_inserter(All));
    return All;
  });
}

ArrayRef<Command> BuildModel::usualCommands(const SourceFile &Root) const {
  return memo().get<std::vector<Command>>(
      "usual commands of " + Root.path(), [&] {
        Options Untraced = Opts;
        Untraced.Tracing = nullptr;
        std::vector<Command> All =
            Evaluator(*evaluated().Read, Root, Untraced, semanticsOf,
                      Evaluator::Toolkits::Target, Evaluator::Switches::Usual)
                .run()
                .Commands;
        llvm::for_each(All, classify);
        return All;
      });
}

ArrayRef<VersionLogic> BuildModel::versionLogic() const {
  return evaluated().Logic;
}

VersionLogic BuildModel::versionLogicUnder(Release Toolkit,
                                           const VersionLogic &Now) const {
  Options Other = Opts;
  Other.To = Toolkit;
  Other.Tracing = nullptr;
  Evaluator Again(*evaluated().Read, *Now.Root, Other, semanticsOf);
  Again.ShownToBeNvcc = Now.ShownToBeNvcc;
  Again.Flow.Idle = Now.Idle;
  if (!Now.testsVersion()) {
    std::vector<Stop> Gates;
    llvm::copy_if(Now.Stops, std::back_inserter(Gates),
                  std::mem_fn(&Stop::FollowsTest));
    Again.Flow.gates().endAfter(std::move(Gates));
  }
  return Now.EndsLate ? std::move(Again).run().Logic
                      : std::move(Again).earlyLogic();
}

std::vector<std::string> BuildModel::sourcesNamedBy(const Word &Each,
                                                    StringRef Directory) const {
  return evaluated().Read->Paths.sourcesOf(Each, Directory);
}

bool BuildModel::reads(StringRef Path) const {
  return evaluated().Read->Programs.hasRead(Path);
}

std::vector<const SourceFile *> BuildModel::filesIn(Language Lang) const {
  std::vector<const SourceFile *> Files;
  for (const ProjectFile &Each : Shared->Tree.Files)
    if (const SourceFile *File =
            Each.Lang == Lang ? Shared->Files.tryOpen(Each.Path) : nullptr)
      Files.push_back(File);
  return Files;
}

BuildModel::Reading BuildModel::readingOf(const SourceFile &File) const {
  auto [Lang, Read] = evaluated().Read->Programs.readingOf(File);
  return {Lang, Read};
}

Language BuildModel::languageOf(const SourceFile &File) const {
  return evaluated().Read->Programs.languageOf(File);
}

std::vector<SkippedFile> BuildModel::skipped() const {
  return Shared->IsDone ? Shared->Read->Programs.Skipped
                        : std::vector<SkippedFile>();
}

} // namespace cudamigrate::build
