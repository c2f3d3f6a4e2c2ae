#include "checks/cxx/sema/LibraryCopies.h"
#include "checks/catalog/Catalog.h"
#include "checks/cxx/sema/OwnNames.h"

namespace cudamigrate::cxx {

/// A name that came after --from shows nothing, as it was free to be taken.
static bool declaresNameOf(StringRef Library, const TokenStream &Tokens,
                           Release From) {
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isWord(At) || !hasVendorPrefix(Tokens.text(At)))
      continue;
    std::optional<catalog::Symbol> Symbol =
        catalog::findSymbol(Tokens.text(At));
    if (!Symbol || Symbol->Library != Library ||
        !(Symbol->Life.usableIn(From) || Symbol->Life.existedBefore(From)))
      continue;
    const Directive *Line = Tokens.directiveAround(At);
    if (Line ? Line->Kind == DirectiveKind::Define &&
                   Line->operands().Begin == At
             : ownDeclarationAt(Tokens, At).has_value())
      return true;
  }
  return false;
}

StringRef libraryCopiedBy(SourceIndex &Index, const SourceFile &File) {
  for (StringRef Tail = File.path(); Tail.contains('/');) {
    Tail = Tail.split('/').second;
    std::optional<catalog::Header> Original = catalog::findHeader(Tail);
    if (Original &&
        (Tail.contains('/') || Index.remember("copy " + File.path(), [&] {
          return declaresNameOf(Original->Library, Index.tokens(File),
                                Index.options().From);
        })))
      return Original->Library;
  }
  return {};
}

} // namespace cudamigrate::cxx
