#include "checks/build/model/Handovers.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/shell/NestedBuilds.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/model/Classification.h"
#include "checks/build/model/Compilation.h"
#include "checks/core/Parallel.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

static bool holdsRetired(const Command &Line) {
  return llvm::any_of(Line.Words, [](const Word &Each) {
    return Each.isLive() && namesRetiredArchitecture(Each.Text);
  });
}

static bool isWithinScope(const Evaluation &Run, size_t Inner, size_t Outer) {
  while (Inner != Outer && Inner != 0)
    Inner = Run.Scopes[Inner].Parent;
  return Inner == Outer;
}

/// The words of \p Line that have text from \p Passed, each after the option
/// whose value it is.
static std::vector<Word> wordsFrom(const Command &Line,
                                   ArrayRef<Origin> Passed) {
  auto IsPassed = [&](const Word::Part &Part) {
    return llvm::any_of(Passed, [&](const Origin &Each) {
      return Each.File == Part.Spelled.File &&
             Each.Range.contains(Part.Spelled.Range.Begin);
    });
  };
  std::vector<Word> Words;
  const Word *Option = nullptr;
  for (const Word &Each : Line.Words) {
    StringRef Text = Each.Text;
    if (llvm::none_of(Each.Parts, IsPassed)) {
      if (Text.starts_with("-") || !Each.has(Switched))
        Option = Text.starts_with("-") && !Text.contains('=') ? &Each : nullptr;
      continue;
    }
    if (Text.starts_with("-D") || Each.Holds == catalog::Content::Definitions)
      continue;
    if (Option && !Text.starts_with("-"))
      Words.push_back(*Option);
    Word &Kept = Words.emplace_back(Each);
    const catalog::BuildName *Known = catalog::findBuildName(Each.Key);
    if (Line.IsOpaque && !(Known && Known->For == catalog::Compiler::Nvcc))
      Kept.Marks |= Doubtful;
    // A function such as cuda_select_nvcc_arch_flags says what it takes.
    if (Line.Shape == Form::Call && Each.Key.empty())
      Kept.Key = Line.Name;
  }
  return Words;
}

static bool isReadByTool(StringRef Variable) {
  const catalog::BuildName *Known = catalog::findBuildName(Variable);
  return Known && Known->IsReadByTool;
}

namespace {
/// A command, by its number, that starts a build and may give it a target.
struct Handover {
  size_t Line = 0;
  Launch Started;
};
} // namespace

static std::vector<Handover> handoversIn(const Evaluation &Caller,
                                         BuildTree &Tree) {
  std::vector<size_t> Settings;
  for (auto [I, Each] : llvm::enumerate(Caller.Commands))
    if (Each.Shape == Form::Setting && holdsRetired(Each))
      Settings.push_back(I);

  std::vector<Handover> Found;
  const Word *Entered = nullptr;
  for (auto [Number, Line, Scope] :
       llvm::enumerate(Caller.Commands, Caller.CommandScopes)) {
    if (Line.Shape == Form::Run && Line.Words.size() == 2 &&
        (Line.Name == "cd" || Line.Name == "pushd"))
      Entered = &Line.Words[1];
    std::vector<const Command *> Environment;
    for (size_t I : Settings)
      if (Line.Shape == Form::Run &&
          isWithinScope(Caller, Scope, Caller.CommandScopes[I]))
        Environment.push_back(&Caller.Commands[I]);
    if (Line.Shape == Form::Target || (Line.Marks & Pinned) ||
        (llvm::all_of(
             Environment,
             [](const Command *Each) { return isReadByTool(Each->Name); }) &&
         !holdsRetired(Line)))
      continue;
    if (auto Started = buildStartedBy(Line, Environment, Entered, Tree))
      Found.push_back({Number, std::move(*Started)});
  }
  return Found;
}

namespace {
class HandoverFollower {
public:
  HandoverFollower(ArrayRef<Evaluation> Runs, BuildTree &Tree,
                   const Options &Opts)
      : Runs(Runs), Tree(Tree), Opts(Opts) {}

  void follow(Evaluation &Caller, ArrayRef<Handover> Found) {
    std::vector<std::pair<Command, size_t>> Added;
    for (const Handover &Each : Found)
      for (Command &Made :
           commandsOf(Each.Started, Caller.Commands[Each.Line], Caller))
        Added.emplace_back(std::move(Made), Caller.CommandScopes[Each.Line]);
    for (auto &[Each, Scope] : Added) {
      Caller.Commands.push_back(std::move(Each));
      Caller.CommandScopes.push_back(Scope);
    }
  }

private:
  /// Whether the build of \p Entry may read \p Name, and no check knows by
  /// itself what that holds.
  bool isWorthFollowing(StringRef Name, const SourceFile &Entry) const {
    if (isReadByTool(Name))
      return false;
    auto Reads = [&](const SourceFile *File) {
      return Name == "*" || containsText(File->text(), Name);
    };
    return llvm::any_of(Runs, [&](const Evaluation &Run) {
      return (Run.Root == &Entry || Run.Reached.contains(&Entry)) &&
             (Reads(Run.Root) || llvm::any_of(Run.Reached, Reads));
    });
  }

  std::vector<Command> commandsOf(const Launch &Started, const Command &Line,
                                  Evaluation &Caller) {
    std::vector<Origin> Passed;
    std::string Identity = Started.Entry->path().str();
    for (const Launch::Variable &Each : Started.Variables)
      for (const Value &Option : Each.Held.elements()) {
        if (!namesRetiredArchitecture(Option.text()) ||
            !isWorthFollowing(plainName(Each.Name), *Started.Entry))
          continue;
        for (const Piece &Part : Option.Pieces)
          if (Part.From) {
            Passed.push_back(Part.From);
            Identity += (" " + Part.From.File->path() + ":" +
                         Twine(Part.From.Range.Begin) + ":" + Twine(Part.Marks))
                            .str();
          }
      }
    if (Passed.empty() || !Followed.insert(Identity).second)
      return {};
    if (Followed.size() > limits::Handovers.Most) {
      Tree.Programs.Skipped.push_back(
          {Caller.Root->path().str(), limits::Handovers.reason()});
      return {};
    }

    Evaluation Callee = Evaluator(Tree, Started, Opts, semanticsOf).run();
    Tree.Programs.adopt(Callee);
    std::vector<Command> Made;
    for (Command &Inner : Callee.Commands) {
      classify(Inner);
      std::vector<Word> Words = wordsFrom(Inner, Passed);
      if (Words.empty())
        continue;
      Command &Added = Made.emplace_back(Line);
      Added.Words = std::move(Words);
      Added.Sources.clear();
      Added.IsOpaque = false;
    }
    return Made;
  }

  ArrayRef<Evaluation> Runs;
  BuildTree &Tree;
  const Options &Opts;
  llvm::StringSet<> Followed;
};
} // namespace

void followHandovers(std::vector<Evaluation> &Runs, BuildTree &Tree,
                     const Options &Opts) {
  std::vector<std::vector<Handover>> ByRun(Runs.size());
  forEachIndex(Runs.size(),
               [&](size_t I) { ByRun[I] = handoversIn(Runs[I], Tree); });
  HandoverFollower Follower(Runs, Tree, Opts);
  for (auto [Caller, Found] : llvm::zip(Runs, ByRun))
    Follower.follow(Caller, Found);
}

} // namespace cudamigrate::build
