#include "checks/rewrite/Pragmas.h"
#include "checks/cxx/prefilter/Words.h"

namespace cudamigrate::rewrite {

bool isNamedByPragma(const TokenStream &Tokens, TokenRange Code,
                     StringRef Name) {
  for (TokenIndex At = Code.Begin; At < Code.End; ++At)
    if (Tokens.text(At) == "_Pragma" && Tokens.isString(At + 2) &&
        cxx::containsWord(Tokens.text(At + 2), Name))
      return true;
  return false;
}

/// 1 if the pragma \p Words starts a region, -1 if it ends one, and else 0.
static int regionStepOf(const TokenStream &Tokens, TokenRange Words) {
  auto Has = [&](StringRef Word) { return Tokens.hasWord(Words, Word); };
  StringRef Owner = Tokens.text(Words.Begin + 2);
  StringRef Kind =
      Owner == "GCC" || Owner == "clang" ? Tokens.text(Words.Begin + 3) : Owner;
  if (Kind == "push_options" || Kind == "pop_options")
    return Kind == "push_options" ? 1 : -1;
  if (Kind == "omp" && Has("declare") && Has("target") && !Has("("))
    return Has("end") ? -1 : 1;
  if (Kind != "pack" && Kind != "visibility" && Kind != "attribute")
    return 0;
  if (Has("push") || Has("pop"))
    return Has("push") ? 1 : -1;
  // `pack(1)` lasts until `pack()`.
  if (Kind != "pack" || Has("show"))
    return 0;
  return Tokens.is(Words.last() - 1, tok::l_paren) ? -1 : 1;
}

std::optional<PragmaRegion> pragmaRegionAround(const TokenStream &Tokens,
                                               TokenIndex At) {
  PragmaRegion Open;
  int Depth = 0;
  for (const cxx::Directive &Line : Tokens.directives()) {
    if (Depth == 0 && Line.Tokens.Begin > At)
      break;
    int Step = Tokens.text(Line.Tokens.Begin + 1) == "pragma"
                   ? regionStepOf(Tokens, Line.Tokens)
                   : 0;
    if (Step == 0 || Depth + Step < 0)
      continue;
    if (Depth == 0)
      Open = {{Line.Tokens.Begin, NoToken}, false};
    Open.ChangesLayout |=
        Line.Tokens.Begin < At && Tokens.hasWord(Line.Tokens, "pack");
    Depth += Step;
    if (Depth == 0 && Line.Tokens.Begin > At) {
      Open.Tokens.End = Line.Tokens.End;
      return Open;
    }
  }
  return Depth > 0 ? std::optional(Open) : std::nullopt;
}

} // namespace cudamigrate::rewrite
