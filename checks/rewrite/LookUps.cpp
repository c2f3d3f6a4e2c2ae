#include "checks/rewrite/LookUps.h"
#include "checks/catalog/Catalog.h"
#include "checks/cxx/sema/Syntax.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Occurrences.h"

namespace cudamigrate::rewrite {

/// Whether \p File calls a name of Thrust without its namespace. The device has
/// its own `min` and `max`, whose two arguments are no functors.
static bool callsThrustUnqualified(cxx::SourceIndex &Index,
                                   const SourceFile &File) {
  const TokenStream &Tokens = Index.tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isWord(At) || !Tokens.is(At + 1, tok::l_paren) ||
        Tokens.is(At - 1, tok::coloncolon, tok::period, tok::arrow) ||
        !catalog::findSymbol(("thrust::" + Tokens.text(At)).str()))
      continue;
    auto Call = cxx::callOf(Tokens, At);
    if (!Call || Call->Arguments.size() > 2 ||
        !catalog::findSymbol(Tokens.text(At)))
      return true;
  }
  return false;
}

bool mayLeadLookUp(const SourceUnit &Unit) {
  cxx::SourceIndex &Index = Unit.index();
  return anyCompiledWith(
      Unit, "calls Thrust unqualified", [&](const SourceFile &File) {
        return !isCompatHeader(File) && callsThrustUnqualified(Index, File);
      });
}

bool hasGlobalStandIn(const SourceUnit &Unit, StringRef Name) {
  auto StandIn = findHelper(Name, Unit.options().From);
  return StandIn &&
         anyOccurrence(Unit.index(), Unit.index().save(StandIn->Name),
                       [](const TokenStream &Tokens, TokenIndex At) {
                         return Tokens.text(At - 1) == "struct" &&
                                Tokens.parent(At) == NoToken;
                       });
}

} // namespace cudamigrate::rewrite
