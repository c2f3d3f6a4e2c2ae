#include "checks/rewrite/OwnDeclarations.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/TypeGuess.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Macros.h"

namespace cudamigrate::rewrite {

std::vector<cxx::OwnDeclaration> declarationsOf(const SourceUnit &Unit,
                                                StringRef Name) {
  return cxx::declarationsAround(Unit.index(), Unit.file(), Name);
}

static bool isStandardNamespace(StringRef Name) {
  return llvm::is_contained({"std", "cuda", "cub", "thrust"}, Name);
}

/// Whether the object before the member at \p At is a standard container.
static bool isOfContainer(const SourceUnit &Unit, TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  const cxx::TranslationUnit *Context =
      Unit.contexts().find(Tokens[At].Range.Begin);
  cxx::TypeGuess Type = cxx::guessType(
      Unit.ownNames(Context ? *Context : Unit.contexts().alone()), Tokens,
      {cxx::postfixExpression(Tokens, At).Begin, At - 1});
  return llvm::any_of(
      ArrayRef<StringRef>{"deque", "device_vector", "host_vector", "list",
                          "vector"},
      [&](StringRef Name) {
        return Type.has(Name) && llvm::none_of(Type.Names, [&](StringRef Each) {
                 return Each.consume_back(Name) && Each.consume_back("::") &&
                        !isStandardNamespace(Each.ltrim(':').split("::").first);
               });
      });
}

bool isLibraryName(const SourceUnit &Unit, TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  if (TokenRange Name = cxx::qualifiedName(Tokens, At); Name.size() > 2)
    return isStandardNamespace(
        Tokens.text(Name.Begin + Tokens.is(Name.Begin, tok::coloncolon)));
  bool IsMember = cxx::isMemberAccess(Tokens, At);
  auto Hides = [&](const cxx::OwnDeclaration &Each) {
    if (IsMember)
      return Each.Scope == cxx::OwnDeclaration::Level::Member;
    return Each.Kind != cxx::OwnDeclaration::Role::Value ||
           !Tokens.is(At + 1, tok::less);
  };
  return llvm::none_of(declarationsOf(Unit, Tokens.text(At)), Hides) &&
         (!IsMember || isOfContainer(Unit, At)) &&
         !usesMacroThat(Unit, {At, At + 1},
                        [](cxx::MacroDefinition) { return true; });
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
