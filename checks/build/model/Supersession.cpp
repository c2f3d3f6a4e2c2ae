#include "checks/build/model/Supersession.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cudamigrate::build {

static void tellGuesses(const Evaluation::Scope &Pinning, Command &Made) {
  if (Pinning.IsGuessed && Pinning.Toolkit) {
    Made.guess(Pinning.Name, Convention::PinningName);
    Made.guess(Pinning.Variable, Pinning.VariableGuess);
  }
}

/// Marks what belongs to a major before that of \p To, which \p Newer pins.
static void markSuperseded(Evaluation &Run, Release To,
                           const Evaluation::Scope &Newer) {
  auto IsOld = [&](std::optional<Release> Toolkit) {
    return Toolkit && Toolkit->Major < To.Major;
  };
  std::optional<Release> InFile;
  for (const Evaluation::Scope &Each : Run.Scopes)
    InFile = std::max(InFile, Each.Toolkit);
  for (auto [Each, Index] : llvm::zip(Run.Commands, Run.CommandScopes)) {
    const Evaluation::Scope *Pinning = &Run.Scopes[Index];
    while (Pinning != Run.Scopes.data() && !Pinning->Toolkit)
      Pinning = &Run.Scopes[Pinning->Parent];
    // A part without a pin is probably meant for the toolkit of the others.
    if (!IsOld(Pinning->Toolkit ? Pinning->Toolkit : InFile))
      continue;
    tellGuesses(*Pinning, Each);
    tellGuesses(Newer, Each);
    bool IsGuessed = Pinning->IsGuessed || Newer.IsGuessed;
    Traits Marks = !Pinning->Toolkit ? Doubtful
                   : IsGuessed       ? Doubtful | Guessed
                                     : Pinned;
    Each.Marks |= Marks;
    Each.SeemsSuperseded = Marks & Guessed;
    for (Word &Argument : Each.Words)
      Argument.Marks |= Marks;
  }
  for (Pin &Each : Run.Pins)
    if (IsOld(Each.Toolkit))
      Each.Marks |= Newer.IsGuessed ? Guessed : Pinned;
}

void markSuperseded(std::vector<Evaluation> &Runs, Release To) {
  // Files of one kind in one directory stand beside each other, as
  // Dockerfile.cu126 and Dockerfile.cu130 do.
  auto Family = [](const Evaluation &Each) {
    return std::pair(llvm::sys::path::parent_path(Each.Root->path()),
                     Each.Root->language());
  };
  // The families that pin the new major, each with its most certain pin.
  std::map<std::pair<StringRef, Language>, const Evaluation::Scope *> Moved;
  for (const Evaluation &Each : Runs)
    for (const Evaluation::Scope &Inner : Each.Scopes)
      if (Inner.Toolkit && Inner.Toolkit->Major >= To.Major)
        if (auto &Best = Moved[Family(Each)]; !Best || !Inner.IsGuessed)
          Best = &Inner;
  for (Evaluation &Each : Runs)
    if (auto Beside = Moved.find(Family(Each)); Beside != Moved.end())
      markSuperseded(Each, To, *Beside->second);
}

} // namespace cudamigrate::build
