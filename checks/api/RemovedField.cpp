#include "checks/api/ApiFinding.h"
#include "checks/rewrite/Rewrite.h"

namespace cudamigrate {

Findings checkRemovedField(const cxx::SourceUnit &Unit) {
  Findings Found;
  Release To = Unit.options().To;
  for (const cxx::Use &Used : Unit.uses()) {
    if (Used.Symbol.Kind != catalog::SymbolKind::Field ||
        !api::wasRemoved(Used.Symbol.Life, To))
      continue;
    StringRef Structure = Used.Symbol.scope();
    StringRef Member = Used.Symbol.unqualifiedName();
    Found.push_back(api::findingAt(Unit, Used, Severity::Error,
                                   "'" + Member + "' was removed from '" +
                                       Structure + "' in " +
                                       api::changedIn(Used.Symbol.Life, To)));
    // Another library's tuple has `get` too, and Thrust's function rejects it.
    if (!Used.Doubt.empty() && Structure != Used.Symbol.outermostScope())
      Found.back().ByHand = "check that the object has this type, and use the "
                            "free function if so";
    else
      rewrite::repairName(Unit, Used, Found.back());
  }
  return Found;
}

} // namespace cudamigrate
