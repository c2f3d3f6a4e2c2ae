#include "checks/rewrite/TestedValues.h"
#include "checks/catalog/Catalog.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

std::optional<TokenRange> switchedValue(const TokenStream &Tokens,
                                        TokenIndex Label) {
  for (TokenIndex Body = Tokens.parent(Label); Body != NoToken;
       Body = Tokens.parent(Body)) {
    TokenIndex Close = Tokens.previous(Body), Open = Tokens.partner(Close);
    if (!Tokens.is(Open, tok::l_paren) || Tokens.text(Open - 1) != "switch")
      continue;
    TokenRange Value{cxx::statementBegin(Tokens, Close - 1), Close};
    for (TokenIndex At = Value.Begin; At < Value.End; ++At)
      if (Tokens[At].InDirective != Tokens[Open].InDirective ||
          (Tokens.parent(At) == Open &&
           Tokens.is(At, tok::equal, tok::comma, tok::l_brace)))
        return std::nullopt;
    return Value;
  }
  return std::nullopt;
}

static bool isOfToolkit(StringRef Word, catalog::SymbolKind Kind) {
  auto Known = catalog::findSymbol(Word);
  // The device's functions, such as norm, have names that anyone may use.
  return Known && Known->Kind == Kind &&
         (Kind != catalog::SymbolKind::Function || Known->Library != "device");
}

/// Whether the type that \p Word names is the toolkit's, or an alias of one.
static bool isToolkitType(const SourceUnit &Unit, StringRef Word) {
  if (isOfToolkit(Word, catalog::SymbolKind::Type))
    return true;
  auto Own = declarationsOf(Unit, Word);
  return !Own.empty() && llvm::all_of(Own, [](const cxx::OwnDeclaration &Each) {
    return Each.Kind == cxx::OwnDeclaration::Role::TypeAlias &&
           isOfToolkit(Each.Tokens->text(Each.Parts.Type.last()),
                       catalog::SymbolKind::Type);
  });
}

bool hasToolkitType(const SourceUnit &Unit, const TokenStream &Tokens,
                    const cxx::Declaration &Declared) {
  StringRef Type = Tokens.text(Declared.TypeName);
  if (Type != "auto")
    return isToolkitType(Unit, Type);
  return !Declared.Initializer.empty() &&
         isOfToolkit(Tokens.text(Declared.Initializer.Begin),
                     catalog::SymbolKind::Function);
}

bool comesFromToolkit(const SourceUnit &Unit, TokenRange Value) {
  const TokenStream &Tokens = Unit.tokens();
  if (!Value.empty() && Tokens.is(Value.Begin, tok::star))
    ++Value.Begin;
  if (Value.empty() ||
      cxx::postfixExpression(Tokens, Value.last()).Begin != Value.Begin)
    return false;
  // From the last member back to the variable, until the project declares one.
  for (TokenIndex At = Value.End; At-- > Value.Begin;) {
    if (!Tokens.isWord(At) || Tokens.parent(At) != Tokens.parent(Value.Begin))
      continue;
    bool IsMember = cxx::isMemberAccess(Tokens, At);
    if (!IsMember &&
        isOfToolkit(Tokens.text(At), catalog::SymbolKind::Function))
      return true;
    if (auto Near =
            IsMember ? std::nullopt : cxx::visibleDeclaration(Tokens, At))
      return hasToolkitType(Unit, Tokens, *Near);
    auto Own = declarationsOf(Unit, Tokens.text(At));
    llvm::erase_if(Own, [](const cxx::OwnDeclaration &Each) {
      return Each.Scope == cxx::OwnDeclaration::Level::Local;
    });
    if (!Own.empty())
      return llvm::all_of(Own, [&](const cxx::OwnDeclaration &Each) {
        return hasToolkitType(Unit, *Each.Tokens, Each.Parts);
      });
  }
  return false;
}

} // namespace cudamigrate::rewrite
