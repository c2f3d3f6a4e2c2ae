#include "checks/toolchain/Reporting.h"
#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/ToolArguments.h"
#include "checks/catalog/Rules.h"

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

bool installsNothing(const build::Command &Line) {
  return Line.Shape == build::Form::Run &&
         catalog::ruleLists("inert-command", Line.Name);
}

bool mayBeComponent(const build::Command &Line, const build::Word &Each) {
  const build::Word *First = Line.Words.data();
  return Line.Shape != build::Form::Run || &Each == First ||
         std::any_of(First + 1, &Each, [](const build::Word &Before) {
           return namesOption(Before, "-s") ||
                  !build::variableIn(Before.Text).empty();
         });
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
