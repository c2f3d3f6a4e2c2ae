#include "checks/rewrite/Writes.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/MacroArguments.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Statements.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Whether \p Parameter is the structure or a number, or refers to one.
static bool hasPlainType(const TokenStream &Tokens, TokenRange Parameter) {
  return !Tokens.hasWord(Parameter, "<") &&
         Tokens.findWord(Parameter,
                         {"cudaDeviceProp", "int", "unsigned", "long", "size_t",
                          "float", "double", "bool"}) != NoToken;
}

cxx::Truth calleeMayWrite(const SourceUnit &Unit, TokenRange Argument) {
  const TokenStream &Tokens = Unit.tokens();
  TokenIndex Open = Tokens.parent(Argument.Begin);
  auto Call =
      Tokens.is(Open, tok::l_paren) ? cxx::listAt(Tokens, Open) : std::nullopt;
  if (!Call || !Tokens.isWord(Open - 1))
    return cxx::Truth::Unknown;
  const auto *Place = llvm::find_if(Call->Arguments, [&](TokenRange Each) {
    return Each.Begin == Argument.Begin && Each.End == Argument.End;
  });
  if (Place == Call->Arguments.end())
    return cxx::Truth::Unknown;
  size_t Number = Place - Call->Arguments.begin();

  cxx::Truth Writes = cxx::Truth::Unknown;
  for (const cxx::OwnDeclaration &Own :
       declarationsOf(Unit, Tokens.text(Open - 1))) {
    auto Parameters = cxx::callOf(*Own.Tokens, Own.Parts.Name);
    if (!Parameters || Number >= Parameters->Arguments.size())
      return cxx::Truth::Unknown;
    TokenRange Parameter = Parameters->Arguments[Number];
    TokenIndex Indirect = Own.Tokens->findWord(Parameter, {"&", "&&", "*"});
    if (Indirect != NoToken &&
        !Own.Tokens->hasWord({Parameter.Begin, Indirect}, "const"))
      return cxx::Truth::True;
    // Any other type may hide a reference or a pointer, even if it is const.
    if ((Indirect == NoToken && Tokens.is(Argument.Begin, tok::amp)) ||
        !hasPlainType(*Own.Tokens, Parameter))
      return cxx::Truth::Unknown;
    Writes = cxx::Truth::False;
  }
  return definitionsOf(Unit, Tokens.text(Open - 1)).empty()
             ? Writes
             : cxx::Truth::Unknown;
}

bool bindsReference(const TokenStream &Tokens, TokenRange Value) {
  if (!Tokens.is(Value.Begin - 1, tok::equal, tok::l_brace, tok::l_paren) ||
      !Tokens.is(Value.End, tok::semi, tok::comma, tok::r_brace, tok::r_paren,
                 tok::r_square))
    return false;
  TokenIndex Name = Value.Begin - 2;
  auto Declared = cxx::declarationAt(Tokens, Name);
  if (Declared)
    return Declared->IsReference && !Tokens.hasWord(Declared->Type, "const");
  return Tokens.is(Value.Begin - 1, tok::equal) &&
         Tokens.is(Name - 1, tok::amp);
}

static bool returnsReference(const TokenStream &Tokens, TokenIndex Return) {
  auto Function = cxx::enclosingFunction(Tokens, Return);
  if (!Function)
    return false;
  TokenIndex Name = cxx::qualifiedName(Tokens, Function->Name).Begin;
  return (!Function->IsLambda && Tokens.is(Name - 1, tok::amp, tok::ampamp)) ||
         Tokens.is(Function->Body - 1, tok::amp, tok::ampamp) ||
         Tokens.hasWord({Function->Head.Begin, Function->Body}, "decltype");
}

bool mayBeReferredTo(const TokenStream &Tokens, TokenRange Access) {
  // Any other operator makes a new value.
  TokenIndex Before = Tokens.previous(Access.Begin);
  if ((!Tokens.is(Before, tok::equal, tok::l_paren, tok::l_brace, tok::comma,
                  tok::question, tok::colon) &&
       Tokens.text(Before) != "return") ||
      !Tokens.is(Tokens.next(Access.last()), tok::semi, tok::r_paren,
                 tok::r_brace, tok::comma, tok::colon))
    return false;
  // A call on the way may hand the reference on, as std::max does.
  for (TokenIndex At = Before;
       At != NoToken && !Tokens.is(At, tok::semi) && !isBlock(Tokens, At);
       At = Tokens.previous(At)) {
    if (Tokens.is(At, tok::r_paren, tok::r_square, tok::r_brace)) {
      At = Tokens.partner(At);
    } else if (Tokens.text(At) == "return") {
      return returnsReference(Tokens, At);
    } else if (Tokens.text(At) == "cref" && cxx::callOf(Tokens, At)) {
      return true;
    } else if (auto Declared = cxx::declarationAt(Tokens, At)) {
      return Declared->IsReference ||
             Tokens.hasWord(Declared->Type, "decltype");
    }
  }
  return false;
}

/// The widest expression that may be the same object as \p Access: parentheses,
/// a conditional and a comma all hand their operand on.
static TokenRange handedOn(const TokenStream &Tokens, TokenRange Access) {
  while (Tokens.is(Access.Begin - 1, tok::l_paren, tok::comma, tok::question,
                   tok::colon) &&
         Tokens.is(Access.End, tok::r_paren, tok::comma, tok::colon)) {
    TokenIndex Open = Tokens.parent(Access.Begin);
    auto List = Tokens.is(Open, tok::l_paren) ? cxx::listAt(Tokens, Open)
                                              : std::nullopt;
    if (!List)
      break;
    for (TokenRange Each : List->Arguments)
      if (Each.contains(Access.Begin) && Each.End >= Access.End)
        Access = Each;
    bool IsCall =
        Tokens.is(Open - 1, tok::greater, tok::greatergreater)
            ? cxx::templateOpenOf(Tokens, Open - 1) != NoToken
            : Tokens.isWord(Open - 1) &&
                  !llvm::is_contained({"else", "do"}, Tokens.text(Open - 1));
    if (IsCall || Access.End != List->Close)
      break;
    Access = {Open, List->Close + 1};
  }
  return Access;
}

bool mayBeWritten(const SourceUnit &Unit, TokenRange Access) {
  const TokenStream &Tokens = Unit.tokens();
  Access = handedOn(Tokens, Access);
  TokenIndex Before = Tokens.previous(Access.Begin);
  TokenIndex After = Tokens.next(Access.last());
  bool IsAddress = Tokens.is(Before, tok::amp) &&
                   (Tokens.text(Before - 1) == "return" ||
                    !Tokens.is(Before - 1, tok::raw_identifier,
                               tok::numeric_constant, tok::r_square));
  // `stream >> field`, as opposed to a shift by it.
  if (IsAddress || bindsReference(Tokens, Access) ||
      Tokens.is(Before, tok::plusplus, tok::minusminus, tok::greatergreater) ||
      (After != NoToken && spellsEffect(Tokens, {After, After + 1})))
    return true;
  if (!Tokens.is(Before, tok::l_paren, tok::comma) ||
      !Tokens.is(After, tok::r_paren, tok::comma))
    return false;
  TokenIndex Callee = Tokens.previous(Tokens.parent(Access.Begin));
  cxx::Truth Writes = calleeMayWrite(Unit, Access);
  bool MayBeStandard =
      Writes == cxx::Truth::Unknown || Tokens.text(Callee - 2) == "std";
  return (MayBeStandard && llvm::is_contained({"swap", "exchange", "tie", "ref",
                                               "addressof", "from_chars"},
                                              Tokens.text(Callee))) ||
         Writes == cxx::Truth::True || mayBeAssignedByMacro(Unit, Access.Begin);
}

bool isGivenToUnknown(const SourceUnit &Unit, TokenRange Access) {
  const TokenStream &Tokens = Unit.tokens();
  // An archive takes what it loads as `archive & value`.
  if (Tokens.is(Tokens.previous(Access.Begin), tok::amp))
    return true;
  Access = handedOn(Tokens, Access);
  TokenIndex Open = Tokens.parent(Access.Begin);
  if (!Tokens.is(Open, tok::l_paren) ||
      !Tokens.is(Tokens.previous(Access.Begin), tok::l_paren, tok::comma) ||
      !Tokens.is(Tokens.next(Access.last()), tok::r_paren, tok::comma))
    return false;
  TokenIndex Callee = Tokens.previous(Open);
  if (TokenIndex Types = cxx::templateOpenOf(Tokens, Callee); Types != NoToken)
    Callee = Tokens.previous(Types);
  // The project's own function of that name is not the library's.
  StringRef Where = catalog::ruleValue("reads-arguments", Tokens.text(Callee));
  bool OnlyReads = !Where.empty() &&
                   (Where != "std" || Tokens.text(Callee - 2) == "std") &&
                   isLibraryName(Unit, Callee);
  return Tokens.isWord(Callee) &&
         !cxx::precedesExpression(Tokens.text(Callee)) && !OnlyReads &&
         calleeMayWrite(Unit, Access) != cxx::Truth::False;
}

} // namespace cudamigrate::rewrite
