#include "checks/rewrite/TypeNames.h"
#include "checks/catalog/Catalog.h"
#include "checks/rewrite/Occurrences.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

TypeNames::TypeNames(cxx::SourceIndex &Index, StringRef Type) : Index(Index) {
  add(Type);
  if (auto Tag = catalog::findSymbol((Type + "_t").str()))
    add(Tag->Name);
}

void TypeNames::addAliases(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Before = cxx::qualifiedName(Tokens, At).Begin - 1;
  while (llvm::is_contained({"enum", "struct", "const", "volatile"},
                            Tokens.text(Before)))
    --Before;
  if (Tokens.text(Before - 2) == "using")
    add(Tokens.text(Before - 1));
  if (Tokens.text(Before - 1) == "define" && Tokens[At].InDirective)
    add(Tokens.text(Before));
  if (Tokens.text(Before) != "typedef")
    return;
  for (TokenIndex Name = Tokens.next(At); !Tokens.is(Name, tok::semi, tok::eof);
       Name = Tokens.next(Name))
    if (Tokens.isWord(Name) && Tokens.parent(Name) == Tokens.parent(At) &&
        Tokens.is(Name + 1, tok::semi, tok::comma, tok::l_square))
      add(Tokens.text(Name));
}

bool TypeNames::anyUse(
    function_ref<bool(const TokenStream &, TokenIndex)> Test) {
  auto Visit = [&](const TokenStream &Tokens, TokenIndex At) {
    addAliases(Tokens, At);
    return Test(Tokens, At);
  };
  for (size_t Done = 0; Done < Names.size(); ++Done)
    if (anyOccurrence(Index, Names[Done], Visit))
      return true;
  return false;
}

} // namespace cudamigrate::rewrite
