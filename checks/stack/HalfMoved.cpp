#include "checks/core/Check.h"
#include "checks/stack/DependencyFinding.h"
#include "checks/stack/Variants.h"

namespace cudamigrate {

Findings checkHalfMoved(const build::BuildModel &Model, cxx::SourceIndex &) {
  Release To = Model.options().To;
  stack::Variants Offered(Model);
  Findings Found;
  for (const build::Dependency &Each : Model.dependencies())
    if (Each.Fits == build::Fit::Old && !Each.IsLockedWheel)
      if (const build::Dependency *Mover = Offered.movedBy(Each)) {
        Found.push_back(stack::warnOfOld(
            Each, ", but is used with '" + Mover->Text + "'", To));
        restOnGuess(Found.back(), stack::guessAboutTag(*Mover, To));
      }
  return Found;
}

} // namespace cudamigrate
