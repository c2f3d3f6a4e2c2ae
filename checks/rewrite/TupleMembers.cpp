#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/OwnOperators.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/SwitchedNames.h"
#include "checks/rewrite/ToolkitNames.h"
#include "checks/rewrite/Writes.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Whether the `operator` at \p At is a star with one operand.
static bool dereferences(const TokenStream &Tokens, TokenIndex At) {
  return Tokens.is(At + 1, tok::star) && Tokens.is(At + 3, tok::r_paren);
}

/// Whether \p Type has an ampersand, itself or through the file's aliases.
static bool spellsReference(const SourceUnit &Unit, TokenRange Type) {
  const TokenStream &Tokens = Unit.tokens();
  if (Type.empty() || Tokens.hasWord(Type, "&"))
    return !Type.empty();
  if (!Tokens.isWord(Type.last()) ||
      Tokens.is(Type.last() - 1, tok::coloncolon))
    return false;
  auto Aliases = declarationsOf(Unit, Tokens.text(Type.last()));
  llvm::erase_if(Aliases, [&](const cxx::OwnDeclaration &Each) {
    return &Each.Tokens->file() != &Unit.file() ||
           Each.Kind != cxx::OwnDeclaration::Role::TypeAlias;
  });
  return !Aliases.empty() &&
         llvm::all_of(Aliases, [](const cxx::OwnDeclaration &Each) {
           return Each.Parts.IsReference ||
                  Each.Tokens->hasWord(Each.Parts.Type, "&");
         });
}

/// Whether a file of the unit has a star or a subscript that returns a tuple by
/// value, or a type that an alias may make one.
static bool hasOperatorByValue(const SourceUnit &Unit) {
  auto GivesValue = [&](const TokenStream &Tokens, TokenIndex At) {
    return (Tokens.is(At + 1, tok::l_square) || dereferences(Tokens, At)) &&
           !spellsReference(SourceUnit(Unit.index(), Tokens.file()),
                            {cxx::statementBegin(Tokens, At), At});
  };
  return anyCompiledWith(Unit, "gives elements by value",
                         [&](const SourceFile &File) {
                           return !isCompatHeader(File) &&
                                  anyOperatorIn(Unit.index(), File, GivesValue);
                         });
}

/// Whether a star or a subscript may give a temporary for the operand at
/// \p Name. A zip iterator's is none that matters: it holds references.
static bool mayGiveCopies(const SourceUnit &Unit, TokenIndex Name) {
  const TokenStream &Tokens = Unit.tokens();
  auto Declared = Tokens.isWord(Name) && !cxx::isMemberAccess(Tokens, Name)
                      ? cxx::visibleDeclaration(Tokens, Name)
                      : std::nullopt;
  if (!Declared)
    return hasOperatorByValue(Unit);
  if (Declared->IsPointer || Tokens.is(Declared->Name + 1, tok::l_square))
    return false;
  TokenRange Source = Tokens.text(Declared->TypeName) == "auto"
                          ? Declared->Initializer
                          : Declared->Type;
  // The outermost one counts.
  for (TokenIndex At = Source.Begin; At < Source.End; ++At)
    if (StringRef Gives = catalog::ruleValue("gives-elements", Tokens.text(At));
        !Gives.empty())
      return Gives == "copies" ||
             (!isLibraryName(Unit, At) && hasOperatorByValue(Unit));
  return hasOperatorByValue(Unit);
}

/// Whether the object that ends at \p Last is made, or is the result of a
/// macro, a cast, an operator or a call other than an earlier `get`, or is a
/// member of such an object.
static bool mayBeTemporary(const SourceUnit &Unit, TokenIndex Last) {
  const TokenStream &Tokens = Unit.tokens();
  if (Tokens.isWord(Last))
    return usesMacroThat(Unit, {Last, Last + 1},
                         [](cxx::MacroDefinition Macro) {
                           return Macro.body().size() > 1;
                         }) ||
           (Tokens.is(Last - 1, tok::period) && mayBeTemporary(Unit, Last - 2));
  if (Tokens.is(Last, tok::r_square))
    return mayGiveCopies(Unit, Tokens.previous(Tokens.partner(Last)));
  if (!Tokens.is(Last, tok::r_paren, tok::r_brace))
    return false;
  TokenIndex Callee = Tokens.previous(Tokens.partner(Last));
  bool HasIndex = Tokens.is(Callee, tok::greater, tok::greatergreater);
  if (HasIndex)
    Callee = Tokens.previous(cxx::templateOpenOf(Tokens, Callee));
  if (!Tokens.isWord(Callee) || cxx::precedesExpression(Tokens.text(Callee))) {
    TokenRange Inner{Tokens.partner(Last) + 1, Last};
    if (Tokens.is(Inner.Begin, tok::star) && !Tokens.hasWord(Inner, "?"))
      return mayGiveCopies(Unit, Inner.Begin + 1 +
                                     Tokens.is(Inner.Begin + 1, tok::l_paren));
    return cxx::postfixExpression(Tokens, Last - 1).Begin != Inner.Begin ||
           mayStartWithCast(Tokens, Inner) || mayBeTemporary(Unit, Last - 1);
  }
  return !HasIndex || Tokens.text(Callee) != "get" ||
         llvm::none_of(Unit.uses(),
                       [&](const Use &Each) { return Each.Name == Callee; });
}

/// The fix writes a star for the arrow at \p Arrow, which is the same unless
/// the object may be of a class of the project.
static void vetArrow(Patch &Edits, TokenIndex Arrow) {
  const SourceUnit &Unit = Edits.unit();
  if (Unit.tokens().isWord(Arrow - 1) &&
      !cxx::isMemberAccess(Unit.tokens(), Arrow - 1))
    if (auto Declared = cxx::visibleDeclaration(Unit.tokens(), Arrow - 1);
        Declared && Declared->IsPointer)
      return;
  auto HasArrow = [&](const SourceFile &File) {
    return !isCompatHeader(File) &&
           anyOperatorIn(Unit.index(), File,
                         [](const TokenStream &Tokens, TokenIndex At) {
                           return Tokens.is(At + 1, tok::arrow);
                         });
  };
  auto HasArrowAlone = [&](const SourceFile &File) {
    return HasArrow(File) && !anyOperatorIn(Unit.index(), File, dereferences);
  };
  if (anyCompiledWith(Unit, "has an arrow alone", HasArrowAlone))
    Edits.refuse(byHand("the object may have '->' but no '*'; pass the tuple "
                        "to 'thrust::get'"));
  else if (anyCompiledWith(Unit, "has an arrow", HasArrow))
    Edits.review("the project's own '*' may give another object than '->'");
}

/// Safe unless a macro quotes the call or the tuple is a temporary: every
/// release has the free function, in the header of the tuple. The calls of a
/// chain change together, as the type of a later one's object is not known once
/// an earlier one has changed.
Outcome useFreeGet(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  TokenRange Access = cxx::postfixExpression(Tokens, Used.Name);
  Patch Edits(Unit, Used);
  Edits.reviewIfQuoted(Used.Name);
  refuseIfWrapped(Edits);
  std::string Get = spellNamespace(Unit, "thrust") + "::get";
  for (const Use &Each : llvm::reverse(Unit.uses())) {
    if (Each.Symbol.Name != Used.Symbol.Name ||
        cxx::postfixExpression(Tokens, Each.Name).Begin != Access.Begin)
      continue;
    auto Index = cxx::templateArgumentsOf(Tokens, Each.Name);
    auto Call = cxx::callOf(Tokens, Each.Name);
    if (Each.ThroughMacro || !Index || !Call || Access.size() < 3 ||
        mayStartWithCast(Tokens, Access))
      return byHand("it is not a plain call; pass the tuple to 'thrust::get'");
    refuseIfSwitched(Edits, Each);
    if (!Each.Doubt.empty())
      Edits.review(Each.Doubt);
    TokenIndex Operator = Each.Name - 1;
    Operator -= Tokens.text(Operator) == "template";
    if (Tokens.is(Operator, tok::arrow)) {
      vetArrow(Edits, Operator);
    } else if (mayBeTemporary(Unit, Operator - 1)) {
      if (mayBeWritten(Unit, {Access.Begin, Call->Close + 1}))
        return byHand("'thrust::get' gives nothing to write to in a temporary "
                      "tuple; keep the tuple in a variable, and fix again");
      Edits.review("an element of a temporary tuple may now be moved from");
    }
    Edits.insert(Tokens.bytes(Access).Begin,
                 Get + oneLine(Tokens, {Index->Open, Call->Open}) +
                     (Tokens.is(Operator, tok::arrow) ? "(*" : "("));
    Edits.replace(TokenRange{Operator, Call->Close}, "");
  }
  return Edits.finish("use 'thrust::get'");
}

} // namespace cudamigrate::rewrite
