#include "checks/rewrite/Announcements.h"
#include "checks/catalog/HeaderContents.h"
#include "checks/rewrite/IncludeLines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

/// A header that declares \p Name in every release of the range; or empty.
static StringRef lastingHeaderOf(StringRef Name, const Options &Opts) {
  catalog::HeaderNames Candidates = catalog::headersDeclaring(Name, Opts.To);
  // Others only announce the class, unless the home says otherwise.
  llvm::erase_if(Candidates, [&](StringRef Header) {
    return llvm::sys::path::stem(Header) != Name.rsplit("::").second;
  });
  Candidates.push_back(catalog::homeOf(Name, Opts.To));
  for (StringRef Header : Candidates)
    if (std::optional<catalog::Header> Known = catalog::findHeader(Header);
        Known && Known->Life.usableIn(Opts.From))
      return Header;
  return {};
}

static Outcome includeInstead(const SourceUnit &Unit, TokenIndex At,
                              StringRef Name) {
  const TokenStream &Tokens = Unit.tokens();
  StringRef Header = lastingHeaderOf(Name, Unit.options());
  if (Header.empty())
    return byHand(
        "delete the declaration, and include the header of the class");
  TokenIndex Outermost = At;
  while (Tokens.parent(Outermost) != NoToken)
    Outermost = Tokens.parent(Outermost);
  Patch Edits(Unit, cxx::statementBegin(Tokens, Outermost),
              catalog::findHeader(Header)->Library);
  Edits.removeCode({cxx::statementBegin(Tokens, At), Tokens.next(At) + 1});
  include(Edits, Header);
  Edits.review("every build that reads this file must then find <" + Header +
               ">");
  return Edits.finish("include <" + Header + "> instead");
}

void repairAnnouncement(const SourceUnit &Unit, TokenIndex At, StringRef Name,
                        Finding &Found) {
  settle(includeInstead(Unit, At, Name), Found);
}

} // namespace cudamigrate::rewrite
