#include "checks/core/Finding.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate {

StringRef spelling(Severity Level) {
  switch (Level) {
  case Severity::Error:
    return "error";
  case Severity::Warning:
    return "warning";
  case Severity::Note:
    return "note";
  }
  llvm_unreachable("unknown severity");
}

StringRef spelling(Safety Level) {
  return Level == Safety::Safe ? "safe" : "unsafe";
}

Edit replaceText(const SourceFile &File, ByteRange Range, const Twine &Text) {
  std::string Converted;
  for (char C : Text.str()) {
    // Text copied from the file has its carriage returns already.
    if (C == '\n' && !StringRef(Converted).ends_with("\r"))
      Converted += File.lineEnding();
    else
      Converted += C;
  }
  return {File.path().str(), Range, std::move(Converted)};
}

Edit insertText(const SourceFile &File, unsigned Offset, const Twine &Text) {
  return replaceText(File, {Offset, Offset}, Text);
}

void restOnGuess(Finding &Found, StringRef Guess) {
  if (!Guess.empty() && !llvm::is_contained(Found.Guesses, Guess))
    Found.Guesses.push_back(Guess.str());
}

void lowerByDoubt(Finding &Found, const Twine &Doubt) {
  Found.Level = std::max(Found.Level, Severity::Warning);
  Found.Message += (" (not certain: " + Doubt + ")").str();
  Found.Cause = Found.Doubt = Doubt.str();
}

} // namespace cudamigrate
