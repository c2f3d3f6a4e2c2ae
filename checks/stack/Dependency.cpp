#include "checks/core/Check.h"
#include "checks/stack/DependencyFinding.h"
#include "checks/stack/Variants.h"
#include "checks/toolchain/Wheels.h"

namespace cudamigrate {

/// Whether toolchain-pin or toolchain-wheel-name speaks for \p Old.
static bool isToolchainMatter(const build::Dependency &Old, Release To) {
  return Old.library() == catalog::ToolkitLibrary ||
         (Old.Spec.Is == build::PackageSpec::Image && !Old.Spec.Known) ||
         toolchain::isOlderWheel(Old.Text, To);
}

Findings checkDependencies(const build::BuildModel &Model, cxx::SourceIndex &) {
  const Options &Opts = Model.options();
  stack::Variants Offered(Model);
  Findings Found;
  for (const build::Dependency &Each : Model.dependencies()) {
    if (Each.Fits != build::Fit::Old || (Each.Marks & build::Pinned) ||
        isToolchainMatter(Each, Opts.To))
      continue;
    if (Offered.movedBy(Each) ? Opts.EnabledChecks.contains("stack-half-moved")
                              : Offered.hasAlternative(Each))
      continue;
    Found.push_back(stack::warnOfOld(Each, "", Opts.To));
    if (std::string Guess = Offered.guessAgainst(Each); !Guess.empty()) {
      restOnGuess(Found.back(), Guess);
      lowerByDoubt(Found.back(), Guess);
      Found.back().ByHand = "check whether it is meant for the new toolkit";
    }
  }
  return Found;
}

} // namespace cudamigrate
