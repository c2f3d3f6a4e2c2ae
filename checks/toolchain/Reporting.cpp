#include "checks/toolchain/Reporting.h"

namespace cudamigrate::toolchain {

Finding findingAt(build::Origin Where, Severity Level, StringRef Symbol,
                  const Twine &Message) {
  Finding Found;
  Found.Level = Level;
  Found.File = Where.File;
  Found.Range = Where.Range;
  Found.Symbol = Symbol;
  Found.Library = "toolchain";
  Found.Message = Message.str();
  return Found;
}

Severity severityOf(const build::Word &Word) {
  return Word.has(build::Doubtful) ? Severity::Warning : Severity::Error;
}

void castDoubt(Finding &Found, const Twine &Doubt) {
  Found.Level = Severity::Warning;
  Found.Message += ("; not certain, as " + Doubt).str();
}

void castGuess(Finding &Found, StringRef Guess) {
  castDoubt(Found, Guess);
  restOnGuess(Found, Guess);
}

void askForReview(Finding &Found, const Twine &Reason) {
  if (!Found.Repair || Found.Repair->Level != Safety::Safe)
    return;
  Found.Repair->Level = Safety::Unsafe;
  Found.Repair->Title += ("; " + Reason).str();
}

} // namespace cudamigrate::toolchain
