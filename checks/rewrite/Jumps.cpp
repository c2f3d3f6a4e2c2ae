#include "checks/rewrite/Jumps.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Statements.h"

namespace cudamigrate::rewrite {

bool mayHaveGoto(const SourceUnit &Unit, TokenRange Code) {
  const TokenStream &Tokens = Unit.tokens();
  for (TokenIndex At = Code.Begin; At < Code.End; ++At)
    if (Tokens.isWord(At) && Tokens.is(At + 1, tok::colon) &&
        Tokens.text(At) != "default" && isBlock(Tokens, Tokens.parent(At)) &&
        Tokens.is(Tokens.previous(At), tok::semi, tok::l_brace, tok::r_brace,
                  tok::colon))
      return true;
  return Tokens.hasWord(Code, "goto") ||
         usesMacroThat(Unit, Code, [](cxx::MacroDefinition Macro) {
           return Macro.Tokens->hasWord(Macro.body(), "goto");
         });
}

/// Whether \p Code has a label of a switch that it does not spell.
static bool hasLooseCase(const TokenStream &Tokens, TokenRange Code) {
  for (TokenIndex At = Code.Begin; At < Code.End; ++At) {
    if (Tokens.text(At) == "switch")
      At = std::max(At, std::min(statementEnd(Tokens, At), Code.End));
    else if (Tokens.text(At) == "case" ||
             (Tokens.text(At) == "default" && Tokens.is(At + 1, tok::colon)))
      return true;
  }
  return false;
}

bool mayBeSwitchedInto(const SourceUnit &Unit, TokenRange Code) {
  return hasLooseCase(Unit.tokens(), Code) ||
         usesMacroThat(Unit, Code, [](cxx::MacroDefinition Macro) {
           return hasLooseCase(*Macro.Tokens, Macro.body());
         });
}

} // namespace cudamigrate::rewrite
