#include "checks/evidence/Guesses.h"
#include "checks/conventions/Conventions.h"
#include "checks/conventions/FileNames.h"
#include "checks/core/Trace.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::evidence {

void restOnGuessedWords(Finding &Found, const build::BuildModel &Build) {
  if (!Found.Repair || Found.Repair->Level != Safety::Safe ||
      !Found.Guesses.empty())
    return;
  auto IsAtFinding = [&](const build::Word::Part &Each) {
    return Each.Spelled.File == Found.File &&
           Each.Spelled.Range.Begin < Found.Range.End &&
           Found.Range.Begin < Each.Spelled.Range.End;
  };
  const build::Command *Guessed = nullptr;
  bool IsKnown = false;
  // What includes a file shows its kind, whatever it is called.
  bool IsIncluded = false;
  Build.forEachLiveWordFrom(
      *Found.File, [&](const build::Command &In, const build::Word &Each) {
        IsIncluded |= In.Root != Found.File;
        if (llvm::none_of(Each.Parts, IsAtFinding))
          return;
        if (Each.has(build::Guessed))
          Guessed = &In;
        else
          IsKnown = true;
      });
  if (!IsIncluded)
    restOnGuess(Found, guessKindOfFile(Found.File->path()));
  if (Guessed && !IsKnown)
    restOnGuess(Found, Guessed->Guesses.empty()
                           ? describeGuess(Convention::ReachedWithValue)
                           : std::string(Guessed->Guesses.back()));
}

void discloseGuesses(Finding &Found, const Options &Opts) {
  if (Found.Guesses.empty())
    return;
  if (Trace *Reasons = Opts.traceOf(*Found.File, Found.Range))
    for (const std::string &Each : Found.Guesses)
      Reasons->note(Trace::Topic::Guess, Each);
  if (Found.Repair && Found.Repair->Level == Safety::Safe) {
    Found.Repair->Level = Safety::Unsafe;
    Found.Repair->Title +=
        "; check that, " + llvm::join(Found.Guesses, ", and that, ");
  }
}

} // namespace cudamigrate::evidence
