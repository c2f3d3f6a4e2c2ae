#include "checks/rewrite/Instantiations.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Statements.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Whether the declaration that goes on at \p At is of a variable, and has an
/// effect at run time.
static bool initializesWithEffect(const TokenStream &Tokens, TokenIndex At) {
  for (; !Tokens.is(At, tok::equal); ++At)
    if (At >= Tokens.size() ||
        Tokens.is(At, tok::semi, tok::l_paren, tok::l_brace) ||
        llvm::is_contained(
            {"using", "concept", "constexpr", "operator", "template"},
            Tokens.text(At)))
      return false;
  TokenIndex End = At;
  while (End < Tokens.size() && !Tokens.is(End, tok::semi))
    ++End;
  return spellsEffect(Tokens, {At + 1, End});
}

static bool hasActiveTemplateVariable(const TokenStream &Tokens) {
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    auto Parameters = Tokens.text(At) == "template"
                          ? cxx::templateArgumentsOf(Tokens, At)
                          : std::nullopt;
    bool IsInlineMember =
        Tokens.text(At) == "inline" &&
        Tokens.is(Tokens.parent(At), tok::l_brace) &&
        cxx::classWithBody(Tokens, Tokens.parent(At)) != NoToken;
    if ((Parameters || IsInlineMember) &&
        initializesWithEffect(Tokens,
                              (Parameters ? Parameters->Close : At) + 1))
      return true;
  }
  return false;
}

bool mayInstantiateEffect(const SourceUnit &Unit, TokenRange Going) {
  const TokenStream &Tokens = Unit.tokens();
  cxx::SourceIndex &Index = Unit.index();
  auto IsShared = [](const cxx::OwnDeclaration &Own) {
    return Own.Scope != cxx::OwnDeclaration::Level::Local;
  };
  bool NamesOwnCode = false;
  for (TokenIndex At = Going.Begin; !NamesOwnCode && At < Going.End; ++At)
    NamesOwnCode =
        Tokens.isWord(At) &&
        (Index.isMacroOfProject(Tokens.text(At)) ||
         llvm::any_of(declarationsOf(Unit, Tokens.text(At)), IsShared));
  return NamesOwnCode &&
         anyCompiledWith(Unit, "has active template variable",
                         [&](const SourceFile &File) {
                           return Index.hasWord(File, "template") &&
                                  hasActiveTemplateVariable(Index.tokens(File));
                         });
}

} // namespace cudamigrate::rewrite
