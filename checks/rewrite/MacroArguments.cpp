#include "checks/rewrite/MacroArguments.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Statements.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

using cxx::MacroDefinition;

/// The tokens of the body of \p Macro that stand for the argument which holds
/// \p At, in the parentheses at \p Open.
static SmallVector<TokenIndex> placesOfArgument(MacroDefinition Macro,
                                                const TokenStream &Tokens,
                                                TokenIndex Open,
                                                TokenIndex At) {
  auto Parameters = Macro.Tokens->macroParameters(*Macro.Line);
  if (!Parameters || Parameters->empty())
    return {};
  // To the preprocessor, only parentheses hide a comma.
  size_t Number = 0;
  for (TokenIndex Each = Open + 1; Each < At; ++Each) {
    if (Tokens.is(Each, tok::l_paren))
      Each = std::min(At, Tokens.partner(Each));
    else
      Number += Tokens.is(Each, tok::comma);
  }
  StringRef Parameter = (*Parameters)[std::min(Number, Parameters->size() - 1)];
  SmallVector<TokenIndex> Places;
  for (TokenIndex Each = Macro.body().Begin; Each < Macro.body().End; ++Each)
    if (Macro.Tokens->text(Each) == Parameter)
      Places.push_back(Each);
  return Places;
}

/// Whether the body of \p Macro may finish without reaching \p At.
static bool mayBeSkipped(MacroDefinition Macro, TokenIndex At) {
  const TokenStream &Tokens = *Macro.Tokens;
  for (TokenIndex Each = Macro.body().Begin; Each < At; ++Each) {
    bool IsTest = Tokens.text(Each) == "if" && Tokens.partner(Each + 1) > At;
    if (Tokens.is(Each, tok::question, tok::ampamp, tok::pipepipe) ||
        (!IsTest && llvm::is_contained({"if", "for", "while", "switch"},
                                       Tokens.text(Each))))
      return true;
  }
  return false;
}

/// Whether \p At alone is an argument of a macro's parameter, as in a list that
/// is expanded with several macros. Any of them may quote it.
static bool isGivenToParameter(const TokenStream &Tokens, TokenIndex At) {
  const cxx::Directive *Line = Tokens.directiveAround(At);
  TokenIndex Open = Tokens.parent(At);
  if (!Line || Line->Kind != cxx::DirectiveKind::Define ||
      !Tokens.is(Open, tok::l_paren) ||
      !Tokens.is(At - 1, tok::l_paren, tok::comma) ||
      !Tokens.is(At + 1, tok::r_paren, tok::comma))
    return false;
  auto Parameters = Tokens.macroParameters(*Line);
  return Parameters && llvm::is_contained(*Parameters, Tokens.text(Open - 1));
}

namespace {

/// Follows a token outwards through the macros that have it as an argument.
class ArgumentFollower {
public:
  explicit ArgumentFollower(const SourceUnit &Unit) : Unit(Unit) {}

  Quoted quoting(const TokenStream &Tokens, TokenIndex At, bool IsAtEdge) {
    Quoted Most = Quoted::No;
    for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
         Open = Tokens.parent(Open)) {
      // Pasting only joins the first or the last token of an argument.
      IsAtEdge &= Open == Tokens.parent(At) &&
                  (Tokens.is(At - 1, tok::l_paren, tok::comma) ||
                   Tokens.is(At + 1, tok::r_paren, tok::comma));
      for (MacroDefinition Macro : macrosBefore(Tokens, Open))
        for (TokenIndex Place : placesOfArgument(Macro, Tokens, Open, At))
          Most = std::max(Most, quotingIn(Macro, Place, IsAtEdge));
    }
    return Most;
  }

  bool isEvaluated(const TokenStream &Tokens, TokenIndex At) {
    for (TokenIndex Open = Tokens.parent(At); Tokens.is(Open, tok::l_paren);
         Open = Tokens.parent(Open)) {
      TokenIndex Callee = Tokens.previous(Open);
      if (!Tokens.isWord(Callee) || Tokens.text(Callee) == "if" ||
          Tokens.text(Callee) == "return")
        continue;
      auto Macros = macrosBefore(Tokens, Open);
      // What the project does not declare may be a macro like `assert`.
      if (Macros.empty() && declarationsOf(Unit, Tokens.text(Callee)).empty())
        return false;
      for (MacroDefinition Macro : Macros)
        if (llvm::none_of(
                placesOfArgument(Macro, Tokens, Open, At),
                [&](TokenIndex Place) { return evaluates(Macro, Place); }))
          return false;
    }
    return true;
  }

  bool isAssigned(const TokenStream &Tokens, TokenIndex At) {
    TokenIndex Open = Tokens.parent(At);
    for (MacroDefinition Macro : macrosBefore(Tokens, Open))
      for (TokenIndex Place : placesOfArgument(Macro, Tokens, Open, At))
        if (assigns(Macro, Place))
          return true;
    return false;
  }

private:
  SmallVector<MacroDefinition, 2> macrosBefore(const TokenStream &Tokens,
                                               TokenIndex Open) const {
    TokenIndex Name = Tokens.previous(Open);
    if (!Tokens.is(Open, tok::l_paren) || !Tokens.isWord(Name))
      return {};
    auto Macros = definitionsOf(Unit, Tokens.text(Name));
    // A macro is not expanded within itself.
    llvm::erase_if(Macros, [&](MacroDefinition Each) {
      return llvm::is_contained(Expanding, Each.Line);
    });
    return Macros;
  }

  Quoted quotingIn(MacroDefinition Macro, TokenIndex Place, bool IsAtEdge) {
    const TokenStream &Body = *Macro.Tokens;
    // `, ## __VA_ARGS__` only swallows the comma.
    bool IsPasted = (Body.is(Place - 1, tok::hashhash) &&
                     !Body.is(Place - 2, tok::comma)) ||
                    Body.is(Place + 1, tok::hashhash);
    if (IsPasted && IsAtEdge)
      return Quoted::AsWritten;
    if (Body.hasWord(Macro.body(), "__LINE__") || mayBeSkipped(Macro, Place))
      return Quoted::No;
    if (Body.is(Place - 1, tok::hash))
      return Quoted::AsWritten;
    Expanding.push_back(Macro.Line);
    bool IsQuoted = quoting(Body, Place, IsAtEdge) != Quoted::No;
    Expanding.pop_back();
    return IsQuoted ? Quoted::Expanded : Quoted::No;
  }

  bool evaluates(MacroDefinition Macro, TokenIndex Place) {
    TokenRange Earlier{Macro.body().Begin, Place};
    while (!Earlier.empty() &&
           !Macro.Tokens->is(Earlier.last(), tok::semi, tok::comma))
      --Earlier.End;
    if (Macro.Tokens->is(Place - 1, tok::hash) || mayBeSkipped(Macro, Place) ||
        spellsEffect(*Macro.Tokens, Earlier))
      return false;
    Expanding.push_back(Macro.Line);
    bool IsEvaluated = isEvaluated(*Macro.Tokens, Place);
    Expanding.pop_back();
    return IsEvaluated;
  }

  bool assigns(MacroDefinition Macro, TokenIndex Place) {
    const TokenStream &Body = *Macro.Tokens;
    TokenRange Operand{Place, Place + 1};
    while (Body.is(Operand.Begin - 1, tok::l_paren) &&
           Body.is(Operand.End, tok::r_paren))
      Operand = {Operand.Begin - 1, Operand.End + 1};
    if (Body.is(Operand.Begin - 1, tok::amp, tok::plusplus, tok::minusminus) ||
        spellsEffect(Body, {Operand.End, Operand.End + 1}))
      return true;
    Expanding.push_back(Macro.Line);
    bool IsAssigned = isAssigned(Body, Place);
    Expanding.pop_back();
    return IsAssigned;
  }

  const SourceUnit &Unit;
  SmallVector<const cxx::Directive *> Expanding;
};

} // namespace

Quoted quoting(const SourceUnit &Unit, TokenIndex At) {
  if (isGivenToParameter(Unit.tokens(), At))
    return Quoted::AsWritten;
  return ArgumentFollower(Unit).quoting(Unit.tokens(), At, /*IsAtEdge=*/true);
}

bool isAlwaysEvaluated(const SourceUnit &Unit, TokenIndex At) {
  return ArgumentFollower(Unit).isEvaluated(Unit.tokens(), At);
}

bool mayBeAssignedByMacro(const SourceUnit &Unit, TokenIndex At) {
  return ArgumentFollower(Unit).isAssigned(Unit.tokens(), At);
}

} // namespace cudamigrate::rewrite
