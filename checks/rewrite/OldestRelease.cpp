#include "checks/rewrite/OldestRelease.h"

namespace cudamigrate::rewrite {

static Release firstReleaseWith(const SourceUnit &Unit,
                                const catalog::Symbol &Name) {
  Release From = Unit.options().From;
  return Name.Life.usableIn(From) ? From
                                  : Name.Life.arrivesAfter(From).value_or(From);
}

Release oldestRelease(const SourceUnit &Unit, const Use &Used) {
  Release Oldest = firstReleaseWith(Unit, Used.Symbol);
  for (Release Later : catalog::releases()) {
    if (Later <= Oldest)
      continue;
    if (Later > Unit.options().To || Unit.isLiveUnder(Oldest, Used.Name))
      break;
    // A release between the two was not measured, but may pass the guard.
    Release Between{Oldest.Major, Oldest.Minor + 1};
    if (Later.Major == Oldest.Major && Between < Later)
      Oldest = Between;
    if (Oldest != Between || !Unit.isLiveUnder(Between, Used.Name))
      Oldest = Later;
  }
  return Oldest;
}

} // namespace cudamigrate::rewrite
