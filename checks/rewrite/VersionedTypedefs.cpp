#include "checks/rewrite/OldestRelease.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/VersionGuards.h"

namespace cudamigrate::rewrite {

/// Safe if the name stood for one typedef from --from on, and the function of
/// that type is still the one that a look-up by name finds.
Outcome pinTypedefVersion(const SourceUnit &Unit, const Use &Used) {
  StringRef Name = Used.Symbol.Name;
  Release To = Unit.options().To;
  Release LastWithName = catalog::releaseBefore(Used.Symbol.Life.at(To).Since);
  Release Oldest = oldestRelease(Unit, Used);
  StringRef Target = catalog::aliasTarget(Name, LastWithName);
  auto Versioned = catalog::findSymbol(Target);
  if (!Versioned || !Versioned->Life.usableIn(To))
    return byHand("no versioned typedef of it is left; declare the function "
                  "pointer type yourself");
  if (catalog::aliasTarget(Name, std::min(Oldest, LastWithName)) != Target)
    return byHand("it means different types from --from on; choose the "
                  "versioned typedef under a version guard");

  catalog::Rename Rule{.Replacement = {Target}};
  if (catalog::signatureChange(Name.split('_').second, To) > LastWithName)
    Rule.Review = "a look-up by the toolkit's version now finds a function of "
                  "another type";
  return rename(Unit, Used, Rule);
}

} // namespace cudamigrate::rewrite
