#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Dependents.h"

namespace cudamigrate::rewrite {

std::vector<cxx::OwnDeclaration> declarationsOf(const SourceUnit &Unit,
                                                StringRef Name) {
  return cxx::declarationsAround(Unit.index(), Unit.file(), Name);
}

bool isLibraryName(const SourceUnit &Unit, TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  if (Tokens.is(At - 1, tok::coloncolon) && Tokens.text(At - 2) == "std")
    return true;
  bool IsMember = cxx::isMemberAccess(Tokens, At);
  return llvm::none_of(
      declarationsOf(Unit, Tokens.text(At)),
      [&](const cxx::OwnDeclaration &Each) {
        return IsMember ? Each.Scope == cxx::OwnDeclaration::Level::Member
                        : Each.Kind != cxx::OwnDeclaration::Role::Value;
      });
}

/// Whether \p Name is a whole argument where a macro could declare it.
static bool isPassedToDeclare(const TokenStream &Tokens, StringRef Name) {
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens.text(At) != Name ||
        !Tokens.is(At - 1, tok::l_paren, tok::comma) ||
        !Tokens.is(At + 1, tok::r_paren, tok::comma))
      continue;
    // In a macro's body, a parameter may stand for the macro that declares.
    const cxx::Directive *Line = Tokens.directiveAround(At);
    if (Line ? Line->Kind == cxx::DirectiveKind::Define &&
                   Tokens.macroBody(*Line).contains(At)
             : !cxx::enclosingFunction(Tokens, At) &&
                   Tokens.text(At - 2) != "decltype")
      return true;
  }
  return false;
}

bool mayBeDeclaredByMacro(const SourceUnit &Unit, StringRef Name) {
  cxx::SourceIndex &Index = Unit.index();
  auto Declares = [&](const SourceFile &File) {
    return Index.hasWord(File, Name) &&
           isPassedToDeclare(Index.tokens(File), Name);
  };
  return anyCompiledWith(Unit, "a macro may declare " + Name, Declares);
}

bool isIntroduced(const TokenStream &Tokens, TokenIndex At) {
  const cxx::Directive *Line = Tokens.directiveAround(At);
  if (!Line)
    return cxx::ownDeclarationAt(Tokens, At).has_value();
  return Line->Kind == cxx::DirectiveKind::Define &&
         Line->operands().Begin == At;
}

} // namespace cudamigrate::rewrite
