#include "checks/build/eval/Recorder.h"
#include "checks/build/eval/Evaluator.h"
#include "llvm/ADT/STLExtras.h"
#include <unordered_map>

namespace cudamigrate::build {

Recorder::Recorder(Evaluator &Run, const SourceFile &Root) : Run(Run) {
  Result.Root = Result.Logic.Root = &Root;
}

static bool compilesSomething(const Command &Each) {
  return Each.Shape == Form::Target || Each.Program == Tool::Nvcc ||
         (Each.Shape == Form::Call && !Each.Sources.empty());
}

static size_t sizeOf(const VersionLogic &Logic) {
  return Logic.Tests.size() +
         llvm::count_if(Logic.Stops, std::mem_fn(&Stop::FollowsTest));
}

void Recorder::noteEndOfFiles() { EarlyLogic = sizeOf(Result.Logic); }

/// Why one of \p Commands seems to be nvcc; or empty.
static std::string guessedNvccAmong(ArrayRef<Command> Commands) {
  for (const Command &Each : Commands)
    if (Each.GuessedProgram == Tool::Nvcc)
      return Each.ProgramGuess;
  return "";
}

static bool isSameCall(const Command &A, const Command &B) {
  return std::tie(A.Where, A.Marks, A.Name, A.Directory, A.Guesses, A.Words) ==
         std::tie(B.Where, B.Marks, B.Name, B.Directory, B.Guesses, B.Words);
}

/// The loops of a program make the same call thousands of times.
static void emptyRepeatedCalls(Evaluation &Run) {
  std::unordered_map<size_t, const Command *> ByPrint;
  for (auto [Each, Scope] : llvm::zip(Run.Commands, Run.CommandScopes)) {
    if (Each.Shape != Form::Call || Each.ContinuesPrevious || Scope != 0)
      continue;
    llvm::hash_code Print =
        llvm::hash_combine(Each.Where.Range.Begin, Each.Marks);
    for (const Word &Argument : Each.Words)
      Print = llvm::hash_combine(Print, Argument.Text, Argument.Marks,
                                 Argument.origin().Range.Begin);
    if (auto [First, IsNew] = ByPrint.try_emplace(Print, &Each);
        !IsNew && isSameCall(*First->second, Each))
      Each.Words.clear();
  }
}

Evaluation Recorder::finish() {
  if (Run.rules().IsGeneralPurpose)
    emptyRepeatedCalls(Result);
  Result.Logic.EndsLate = sizeOf(Result.Logic) > EarlyLogic;
  for (Command &Each : Result.Commands) {
    // The words of all roots are most of what a scan holds.
    Each.Words.shrink_to_fit();
    if (Each.Shape <= Form::Call)
      Each.Sources = Run.Files.tree().Paths.sourcesOf(Each);
  }
  bool Compiles = llvm::any_of(Result.Commands, compilesSomething);
  std::string Guess = Compiles ? "" : guessedNvccAmong(Result.Commands);
  Traits Marks = Compiles || !Guess.empty() ? Run.rules().UnreadIfCompiling
                                            : Run.rules().UnreadOtherwise;
  bool IsGuessedUnused = !Guess.empty() && (Marks & Unused);
  for (size_t Index : Unread) {
    if (IsGuessedUnused)
      Result.Commands[Index].Guesses.push_back(Guess);
    for (Word &Each : Result.Commands[Index].Words)
      Each.Marks |= IsGuessedUnused ? Doubtful | Guessed : Marks;
  }
  return std::move(Result);
}

Command &Recorder::command(Form Shape, StringRef Name, Origin Where) {
  Command &Made = Result.Commands.emplace_back();
  Result.CommandScopes.push_back(Run.Pins.scope());
  Made.Shape = Shape;
  Made.Name = Name.str();
  Made.Where = Where;
  Made.Marks = Run.Flow.Path;
  Made.Root = Result.Root;
  Made.Directory = Run.Files.directory();
  Made.ContinuesPrevious = Run.rules().CallsContinue;
  Run.Work.spend(limits::StepsPerCommand);
  return Made;
}

void Recorder::call(const Node &Code, const Value &Arguments) {
  bool IsDoubted = Code.IfUndefined == Fallback::Doubt;
  Run.Pins.findIn(Arguments,
                  IsDoubted ? PinFinder::Kind::Prose : PinFinder::Kind::Any);
  Command &Made = command(Form::Call, Code.Name, Code.Where);
  Made.IsOpaque = Run.rules().CallsAreOpaque;
  if (IsDoubted) {
    if (!Made.guess(Code.Name, Convention::FlagCheck) &&
        !Made.guess(Code.Name, Convention::TakesProse))
      Made.Guesses.push_back(describeGuess(Code.Name, Convention::LibraryCall));
    Made.Marks |= Doubtful | Guessed;
  }
  addWords(Made, Arguments, "", Run.rules().ArgumentSeparators,
           Made.Marks | Run.Flow.Probing);
}

void Recorder::requirement(const Value &Line) {
  Run.Pins.findIn(Line, PinFinder::Kind::Packages);
  addWords(command(Form::Requirement, "", Line.origin()), Line, "", "",
           Run.Flow.Path);
}

void Recorder::setting(StringRef Name, const Value &Held, Traits Marks) {
  // What a cut-short evaluation holds may have been about to be replaced.
  if (Run.Work.isSpent())
    return;
  Run.Pins.findIn(Held);
  addWords(command(Form::Setting, Name, Held.origin()), Held, Name,
           Run.rules().SettingSeparators, Run.Flow.Path | Marks);
}

void Recorder::toolSettings() {
  auto Record = [&](StringRef Name) {
    for (const std::string &Spelled : {Name.str(), globalName(Name)})
      if (Run.Vars.Variables::find(Spelled))
        return setting(Name, Run.read(Spelled));
  };
  for (const catalog::BuildName &Each : catalog::buildNames())
    if (Each.IsReadByTool)
      Record(Each.Name);
  size_t First = Result.Commands.size();
  llvm::for_each(Run.rules().ImplicitSettings, Record);
  for (Command &Each : llvm::drop_begin(Result.Commands, First))
    if (Each.Shape == Form::Setting)
      Each.guess(Each.Name, Convention::RuleFlags);
}

void Recorder::unread(const Variables::Changes &Assigned) {
  size_t Checkpoint = Run.Vars.checkpoint();
  for (const auto &[Name, Held] : Assigned)
    Run.Vars.set(Name, Held);
  for (const auto &[Name, Held] : Assigned) {
    StringRef Plain = plainName(Name);
    const catalog::BuildName *Known = catalog::findBuildName(Plain);
    if (!Held || Run.Used.isRead(Plain) || Run.Used.isRead(Name) ||
        isMadeUp(Plain) || (Known && Known->IsReadByTool))
      continue;
    Value Final = Run.read(Name);
    // Reading may have recorded commands, so the index is taken last.
    size_t Index = Result.Commands.size();
    setting(Plain, Final);
    if (Index < Result.Commands.size())
      Unread.push_back(Index);
  }
  Run.Vars.takeBack(Checkpoint);
}

} // namespace cudamigrate::build
