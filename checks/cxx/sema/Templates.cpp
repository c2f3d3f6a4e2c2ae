#include "checks/cxx/sema/Templates.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::cxx {

TokenIndex templateAround(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Outermost = NoToken;
  for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
       Open = Tokens.parent(Open)) {
    if (!Tokens.is(Open, tok::l_brace) ||
        !Tokens.hasWord({statementBegin(Tokens, Open), Open}, "template"))
      continue;
    if (auto Function = functionWithBody(Tokens, Open))
      Outermost = Function->Name;
    else if (TokenIndex Class = classWithBody(Tokens, Open); Class != NoToken)
      Outermost = Class;
  }
  return Outermost;
}

bool isInGenericCode(const TokenStream &Tokens, TokenIndex At) {
  for (; At != NoToken; At = Tokens.parent(At))
    for (TokenIndex Each = statementBegin(Tokens, At); Each < At; ++Each)
      if (Tokens.text(Each) == "template" ||
          (Tokens.text(Each) == "auto" &&
           Tokens.is(Tokens.parent(Each), tok::l_paren) &&
           !precedesExpression(
               Tokens.text(Tokens.previous(Tokens.parent(Each))))))
        return true;
  return false;
}

bool isInUnusedTemplate(const TranslationUnit &Unit, const TokenStream &Tokens,
                        TokenIndex At) {
  TokenIndex Own = templateAround(Tokens, At);
  if (Own == NoToken)
    return false;
  llvm::SetVector<StringRef> Names;
  Names.insert(Tokens.text(Own));
  for (size_t I = 0; I < Names.size(); ++I) {
    StringRef Name = Names[I];
    if (llvm::any_of(Unit.files(), [&](const SourceFile *File) {
          return File != &Tokens.file() && Unit.index().spells(*File, Name);
        }))
      return false;
    for (TokenIndex Use = 0; Use < Tokens.size(); ++Use) {
      if (Tokens.text(Use) != Name)
        continue;
      if (TokenIndex User = templateAround(Tokens, Use); User != NoToken)
        Names.insert(Tokens.text(User));
      else if (Tokens[Use].InDirective || enclosingFunction(Tokens, Use))
        return false;
    }
  }
  return true;
}

} // namespace cudamigrate::cxx
