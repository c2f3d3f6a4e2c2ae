#include "checks/build/model/BuildTrace.h"
#include "checks/build/model/Compilation.h"
#include "checks/build/model/KeyOwners.h"
#include "checks/build/model/Requirements.h"
#include "checks/build/model/ToolNames.h"
#include "checks/conventions/FileNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cudamigrate::build {

using Topic = Trace::Topic;

/// A shared fragment has hundreds of includers, with much the same story.
static constexpr size_t Examples = 3;

static std::string describe(const Command &Made, const Word &Each,
                            const Trace &To) {
  std::string Text;
  if (Made.Shape == Form::Run)
    Text = "the command '" + Made.Name + "'";
  else if (Made.Shape == Form::Target)
    Text = Each.Key + " of the target '" + Made.Name + "'";
  else if (Made.Shape == Form::Call)
    Text = (Each.Key.empty() ? "" : Each.Key + " in ") + "a call of '" +
           Made.Name + "'";
  else if (Made.Shape == Form::Setting)
    return "the setting " + Made.Name;
  else
    return "the requirements";
  if (Made.Where)
    Text += " at " + To.describe(*Made.Where.File, Made.Where.Range.Begin);
  return Text;
}

static StringRef caveatOf(const Word &Each) {
  if (Each.has(Pinned))
    return ", but only for an older toolkit that the build pins, so it is not "
           "checked";
  if (Each.has(Unused))
    return ", which nothing reads, so it is not checked";
  if (Each.has(Doubtful))
    return ", perhaps only for another toolkit, so a finding is a warning";
  return Each.has(Switched) ? " for some setting of a switch" : "";
}

/// Tells what only names say about \p Made and its word \p Each.
static void traceGuesses(const Command &Made, const Word &Each, Trace &To) {
  auto Tell = [&](StringRef Guess) {
    if (!Guess.empty())
      To.note(Topic::Guess, Guess);
  };
  llvm::for_each(Made.Guesses, Tell);
  Tell(guessAboutKey(Made, Each.Key));
  if (isKeyGuessed(Made, Each.Key)) {
    for (Convention Row :
         {Convention::Definitions, Convention::IncludeDirectories})
      Tell(guessFrom(Each.Key, Row));
    // The guess decides only whom a -D is for.
    if (suggests(Each.Key, Convention::CMakeProgram) &&
        StringRef(Each.Text).contains("-D"))
      Tell(describeGuess(Each.Key, Convention::ForCMake));
  }
  if (isWholly(Made.Name, Convention::BuildToolVariable) &&
      StringRef(Made.Name).starts_with("$"))
    Tell(describeGuess(Made.Name, Convention::BuildToolVariable));
  else if (Made.Shape != Form::Setting && Made.Shape != Form::Target &&
           Made.Name != "cmake" && isKeyGuessed(Made, Made.Name))
    Tell(guessFrom(Made.Name, Convention::CMakeProgram));
  if (Made.Shape == Form::Call && !Each.Key.empty() &&
      functionOf(Made) != "setup" &&
      llvm::is_contained(packagesIn(Made), &Each))
    Tell(describeGuess(Each.Key, Convention::BorrowedKey));
  if (Made.Shape == Form::Run && llvm::is_contained(packagesIn(Made), &Each))
    for (Convention Row : {Convention::PackageManager, Convention::Installs})
      if (auto Named = llvm::find_if(
              Made.Words,
              [&](const Word &Any) { return suggests(Any.Text, Row); });
          !llvm::is_contained(wordsOf(Row), Named->Text))
        Tell(describeGuess(Named->Text, Row));
}

static void traceArrivals(ArrayRef<Evaluation> Runs, Trace &To) {
  // By caveat and destination, the words that arrive there.
  std::map<StringRef, std::vector<std::pair<std::string, std::string>>>
      Arrivals;
  for (const Evaluation &Run : Runs)
    for (const Command &Made : Run.Commands) {
      std::map<std::pair<StringRef, std::string>, std::string> Words;
      for (const Word &Each : Made.Words)
        if (llvm::any_of(Each.Parts, [&](const Word::Part &Part) {
              return Part.Spelled &&
                     To.covers(*Part.Spelled.File, Part.Spelled.Range);
            })) {
          Words[{caveatOf(Each), describe(Made, Each, To)}] += " " + Each.Text;
          traceGuesses(Made, Each, To);
        }
      for (const auto &[Fate, Text] : Words)
        Arrivals[Fate.first].emplace_back(Fate.second, Text.substr(1));
    }
  for (const auto &[Caveat, All] : Arrivals) {
    for (const auto &[Where, Text] : ArrayRef(All).take_front(Examples))
      To.note(Topic::Flow,
              "it reaches " + Where + " as `" + Text + "`" + Caveat);
    if (All.size() > Examples)
      To.note(Topic::Flow, "likewise it reaches " +
                               Twine(All.size() - Examples) + " more" + Caveat);
  }
  if (Arrivals.empty())
    To.note(Topic::Flow, "no text of this line reaches a command or a setting");
}

void traceEvaluations(ArrayRef<Evaluation> Runs, bool WasRead, Trace &To) {
  if (!WasRead) {
    if (isBuildFile(languageOf(To.path())))
      To.note(Topic::Reading, "no build file includes it, and nothing in it "
                              "concerns CUDA, so it is not evaluated");
    return;
  }
  if (std::string Guess = guessKindOfFile(To.path()); !Guess.empty())
    To.note(Topic::Guess, Guess);
  size_t Told = 0;
  auto IsTraced = [&](const SourceFile *File) {
    return File->path() == To.path();
  };
  for (const Evaluation &Run : Runs) {
    if (!IsTraced(Run.Root) && llvm::none_of(Run.Reached, IsTraced))
      continue;
    if (IsTraced(Run.Root))
      To.note(Topic::Reading,
              "no other build file includes it, so it is evaluated by itself");
    if (++Told <= Examples)
      for (const Trace::Note &Each : Run.Story)
        To.note(Each.About, Each.Text);
    for (const auto &[InFile, Cut] : Run.Cuts)
      To.note(Topic::Limit, To.describe(*Run.Root) + " was " + Cut);
  }
  if (Told > Examples)
    To.note(Topic::Reading,
            Twine(Told - Examples) + " more build files include it");
  traceArrivals(Runs, To);
}

} // namespace cudamigrate::build
