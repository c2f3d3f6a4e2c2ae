#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

bool isCompiledAsC(cxx::SourceIndex &Index, const SourceFile &File) {
  return llvm::any_of(filesIncluding(Index, File), [](const SourceFile *Each) {
    return Each->language() == Language::C;
  });
}

bool isInExternalInline(const SourceUnit &Unit, TokenIndex Site) {
  const TokenStream &Tokens = Unit.tokens();
  auto Function = cxx::enclosingFunction(Tokens, Site);
  return Function && Tokens.hasWord(Function->Head, "inline") &&
         !Tokens.hasWord(Function->Head, "static") &&
         isCompiledAsC(Unit.index(), Unit.file());
}

bool alwaysUsesKeyword(cxx::SourceIndex &Index, const SourceFile &File,
                       StringRef Keyword) {
  if (!Index.spells(File, Keyword))
    return false;
  const TokenStream &Tokens = Index.tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (Tokens.text(At) == Keyword && !Tokens[At].InDirective &&
        Conditions::at(Tokens, At).areNone())
      return !Index.isMacroOfProject(Keyword);
  return false;
}

} // namespace cudamigrate::rewrite
