#include "checks/build/model/Overrides.h"
#include "checks/catalog/Rules.h"

namespace cudamigrate::build {

void markOverridden(Command &Made) {
  const Word *Winner = nullptr;
  for (size_t I = Made.Words.size(); I-- > 0;) {
    Word &Each = Made.Words[I];
    auto [Name, Target] = StringRef(Each.Text).split('=');
    if (!catalog::ruleLists("last-option-wins", Name) ||
        (Made.presumedProgram() != Tool::Nvcc &&
         Each.Holds != catalog::Content::Options))
      continue;
    if (Winner && Winner->Key == Each.Key) {
      Traits Lost =
          Made.ProgramGuess.empty() ? Traits{Unused} : Doubtful | Guessed;
      Each.Marks |= Lost;
      if (Target.empty())
        Made.Words[I + 1].Marks |= Lost;
    } else if (Each.isLive() && !Each.has(Optional | HostOnly) &&
               (!Each.has(Switched) || (Made.Marks & Switched))) {
      Winner = &Each;
    }
  }
}

} // namespace cudamigrate::build
