#include "checks/catalog/Catalog.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/LastReads.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/LookUps.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/OwnOperators.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/Shipping.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::rewrite {

/// The '{' of the class that has a base just before \p At, or NoToken.
static TokenIndex bodyAfterBase(const TokenStream &Tokens, TokenIndex At) {
  if (!Tokens.is(At, tok::comma, tok::l_brace))
    return NoToken;
  while (!Tokens.is(At, tok::l_brace, tok::semi, tok::eof))
    At = Tokens.next(At);
  bool IsBody = Tokens.partner(At) != NoToken &&
                cxx::classWithBody(Tokens, At) != NoToken;
  return IsBody ? At : NoToken;
}

/// The same for the template named at \p Name.
static TokenIndex bodyOfDerivedClass(const TokenStream &Tokens,
                                     TokenIndex Name) {
  auto Types = cxx::templateArgumentsOf(Tokens, Name);
  return Types ? bodyAfterBase(Tokens, Tokens.next(Types->Close)) : NoToken;
}

/// Whether the tokens before \p End spell \p Type, and no longer type.
static bool endsInType(const TokenStream &Tokens, TokenIndex End,
                       TokenRange Type) {
  if (End < Type.size())
    return false;
  TokenIndex Begin = End - Type.size();
  for (unsigned Each = 0; Each < Type.size(); ++Each)
    if (Tokens.text(Begin + Each) != Tokens.text(Type.Begin + Each) &&
        !(Tokens.is(Begin + Each, tok::greater) &&
          Tokens.is(Type.Begin + Each, tok::greatergreater)))
      return false;
  return !llvm::is_contained({"unsigned", "signed", "long", "short", "::"},
                             Tokens.text(Begin - 1));
}

/// Whether the class has call operators, and each returns \p Result.
static bool callsReturn(const TokenStream &Tokens, TokenIndex Body,
                        TokenRange Result) {
  bool HasCall = false;
  for (TokenIndex At = Body; At < Tokens.partner(Body); ++At) {
    if (Tokens.text(At) != "operator" || !Tokens.is(At + 1, tok::l_paren) ||
        Tokens.parent(At) != Body)
      continue;
    TokenIndex End = At;
    while (Tokens.text(End - 1).starts_with("__") &&
           Tokens.text(End - 1).ends_with("__"))
      --End;
    if (Tokens.text(End - 1) != "result_type" &&
        !endsInType(Tokens, End, Result))
      return false;
    HasCall = true;
  }
  return HasCall;
}

/// Whether a word of \p Result may mean another type within the class, which
/// or whose other bases have a member of that name.
static bool mayHideResult(const SourceUnit &Unit, TokenIndex Body,
                          TokenRange Result) {
  const TokenStream &Tokens = Unit.tokens();
  TokenRange Head{cxx::classWithBody(Tokens, Body), Body};
  auto Base = cxx::listAt(Tokens, Tokens.findWord(Head, {"<"}));
  bool HasOtherBase = !Base || Tokens.next(Base->Close) != Body ||
                      Tokens.hasWord({Head.Begin, Base->Open}, ",");
  auto Hides = [&](const cxx::OwnDeclaration &Own) {
    if (Own.Scope != cxx::OwnDeclaration::Level::Member ||
        Own.Kind == cxx::OwnDeclaration::Role::Value)
      return false;
    return HasOtherBase || (&Own.Tokens->file() == &Unit.file() &&
                            Own.Tokens->parent(Own.Parts.Name) == Body);
  };
  for (TokenIndex At = Result.Begin; At < Result.End; ++At)
    if (Tokens.isWord(At) && !Tokens.is(At - 1, tok::coloncolon) &&
        llvm::any_of(declarationsOf(Unit, Tokens.text(At)), Hides))
      return true;
  return false;
}

/// Whether the `operator` at \p At is the call operator of a class whose base
/// is a parameter of its template, and so may be any functor.
static bool derivesFunctorFromParameter(const TokenStream &Tokens,
                                        TokenIndex At) {
  TokenIndex Body = Tokens.parent(At);
  TokenIndex Class =
      Tokens.is(At + 1, tok::l_paren) && Tokens.is(Body, tok::l_brace)
          ? cxx::classWithBody(Tokens, Body)
          : NoToken;
  if (Class == NoToken)
    return false;
  TokenRange Parameters{cxx::statementBegin(Tokens, Class), Class};
  for (TokenIndex Base = Class + 1; Base < Body; ++Base)
    if (auto Types = cxx::listAt(Tokens, Base))
      Base = Types->Close;
    else if (Tokens.isWord(Base) &&
             Tokens.hasWord(Parameters, Tokens.text(Base)))
      return true;
  return false;
}

/// Whether the base also gives its result type to call operators that are not
/// spelled in \p Body: those of a macro, a fragment or a derived class.
static bool mayServeOtherCalls(const SourceUnit &Unit, TokenIndex Body) {
  auto HidesCall = [](const SourceUnit &In, TokenIndex Open) {
    TokenRange Members{Open, In.tokens().partner(Open)};
    return llvm::any_of(In.tokens().directives(),
                        [&](const cxx::Directive &Line) {
                          return Line.Kind == cxx::DirectiveKind::Include &&
                                 Members.contains(Line.Tokens.Begin);
                        }) ||
           usesMacroThat(In, Members, [](cxx::MacroDefinition Macro) {
             return Macro.Tokens->hasWord(Macro.body(), "operator");
           });
  };
  auto DerivesAny = [&](const SourceFile &File) {
    return anyOperatorIn(Unit.index(), File, derivesFunctorFromParameter);
  };
  if (HidesCall(Unit, Body) ||
      anyCompiledWith(Unit, "derives any functor", DerivesAny))
    return true;
  llvm::SetVector<StringRef> Classes;
  auto Add = [&](const TokenStream &Tokens, TokenIndex Name) {
    if (!llvm::is_contained({"struct", "class"}, Tokens.text(Name)))
      Classes.insert(Unit.index().save(Tokens.text(Name)));
  };
  auto AddsCall = [&](const TokenStream &Tokens, TokenIndex At) {
    auto Types = cxx::templateArgumentsOf(Tokens, At);
    TokenIndex After = Tokens.next(Types ? Types->Close : At);
    TokenIndex Head = cxx::statementBegin(Tokens, At);
    if (Tokens.text(Head) == "typedef" && Tokens.is(After + 1, tok::semi))
      Add(Tokens, After);
    if (Tokens.text(Head) == "using" && Tokens.is(Head + 2, tok::equal))
      Add(Tokens, Head + 1);
    TokenIndex Derived = bodyAfterBase(Tokens, After);
    if (Derived == NoToken || cxx::classWithBody(Tokens, Derived) >= At)
      return false;
    Add(Tokens, cxx::classWithBody(Tokens, Derived));
    return Tokens.hasWord({Derived, Tokens.partner(Derived)}, "operator") ||
           HidesCall(SourceUnit(Unit.index(), Tokens.file()), Derived);
  };
  Add(Unit.tokens(), cxx::classWithBody(Unit.tokens(), Body));
  for (size_t Done = 0; Done < Classes.size(); ++Done)
    if (anyOccurrence(Unit.index(), Classes[Done], AddsCall))
      return true;
  return false;
}

/// In a list that initializes an aggregate, the base takes the first place.
static bool mayBeAggregateWithData(const TokenStream &Tokens, TokenIndex Body) {
  StringRef Class = Tokens.text(cxx::classWithBody(Tokens, Body));
  bool HasData = false;
  for (TokenIndex At = Body + 1; At < Tokens.partner(Body); ++At) {
    if (Tokens.parent(At) == Body && Tokens.is(At, tok::semi))
      HasData |= !Tokens.is(At - 1, tok::r_brace) &&
                 Tokens.findWord({cxx::statementBegin(Tokens, At - 1), At},
                                 {"typedef", "using", "static", "friend",
                                  "operator", "static_assert"}) == NoToken;
    if (Tokens.parent(At) != Body || !Tokens.isWord(At))
      continue;
    if (!Tokens.is(At + 1, tok::l_paren))
      HasData |= cxx::declarationAt(Tokens, At).has_value();
    else if (Tokens.text(At) == Class && !Tokens.is(At - 1, tok::tilde) &&
             !Tokens.is(Tokens.partner(At + 1) + 1, tok::equal))
      return false;
  }
  return HasData;
}

/// Whether some list that initializes a \p Class starts with another list,
/// which may be the base's. The data may then come from another base or a
/// macro.
static bool isGivenNestedList(cxx::SourceIndex &Index, StringRef Class) {
  return anyOccurrence(
      Index, Class, [](const TokenStream &Tokens, TokenIndex At) {
        auto Types = cxx::templateArgumentsOf(Tokens, At);
        At = (Types ? Types->Close : At) + 1;
        At += Tokens.isWord(At);
        At += Tokens.is(At, tok::equal);
        return Tokens.is(At, tok::l_brace) && Tokens.is(At + 1, tok::l_brace);
      });
}

/// Whether the project can tell that a class has the base: it reads the
/// typedefs, itself or through an adaptor, or names the base in another role.
static bool mayObserveBase(cxx::SourceIndex &Index, StringRef Base) {
  for (StringRef Word : catalog::ruleNames("functor-trait"))
    if (!Index.filesMentioning(Word).empty())
      return true;
  return anyOccurrence(Index, Base,
                       [](const TokenStream &Tokens, TokenIndex At) {
                         return !(Tokens.is(At + 1, tok::semi) &&
                                  Tokens.text(At - 2) == "thrust") &&
                                bodyOfDerivedClass(Tokens, At) == NoToken;
                       });
}

/// Whether only such bases have a local name that is among their \p Types.
static bool holdsLastUse(const TokenStream &Tokens, StringRef Base,
                         const cxx::ArgumentList &Types) {
  auto IsInBase = [&](TokenIndex At) {
    return Tokens.hasWord({cxx::statementBegin(Tokens, At), At}, Base);
  };
  return !namesLastReadIn(Tokens, {Types.Open, Types.Close}, IsInBase).empty();
}

static Outcome deleteBase(const SourceUnit &Unit, const Use &Used,
                          TokenIndex Last) {
  const TokenStream &Tokens = Unit.tokens();
  TokenIndex First = Used.Spelling.Begin;
  while (llvm::is_contained({"public", "protected", "private", "virtual"},
                            Tokens.text(Tokens.previous(First))))
    First = Tokens.previous(First);
  TokenIndex Before = Tokens.previous(First), After = Tokens.next(Last);
  if (!Tokens.is(Before, tok::colon, tok::comma) ||
      (!Tokens[First].InDirective &&
       holdsDirective(Tokens, {Before - 1, After + 2})))
    return replaceLibraryName(Unit, Used);

  Patch Edits(Unit, Used);
  Edits.reviewIfQuoted(Used.Name);
  ByteRange Base = Tokens.bytes({First, Last + 1});
  ByteRange Gap{Tokens[Before - 1].Range.End, Base.Begin};
  if (Tokens.is(Before, tok::colon) && Tokens.is(After, tok::comma)) {
    Edits.replace(ByteRange{Base.Begin, Tokens[After + 1].Range.Begin}, "");
  } else if (Unit.file().text(Gap).contains('/')) {
    Edits.replace(Tokens[Before].Range, "");
    Edits.replace(Base, "");
  } else {
    Edits.replace(ByteRange{Gap.Begin, Base.End}, "");
  }
  return Edits.finish("delete the base class");
}

/// Older Thrust took a functor's result type from this base, so any fix is safe
/// only if the call operators return that type. The base is deleted if nothing
/// can tell, here or in another project; otherwise it gets a stand-in, which is
/// in the same namespace.
Outcome removeFunctorBase(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  StringRef Word = Tokens.text(Used.Name);
  auto Types = cxx::templateArgumentsOf(Tokens, Used.Name);
  TokenIndex Body = bodyOfDerivedClass(Tokens, Used.Name);
  if (Used.ThroughMacro || !Types || Types->Arguments.empty())
    return Tokens.is(Used.Name + 1, tok::semi)
               ? replaceLibraryName(Unit, Used)
               : byHand("it is not simply instantiated here; spell out the "
                        "types that it stands for");

  bool KeepsResult =
      Body != NoToken
          ? callsReturn(Tokens, Body, Types->Arguments.back()) &&
                !mayHideResult(Unit, Body, Types->Arguments.back()) &&
                !mayServeOtherCalls(Unit, Body)
          // Outside a class or a function, it is an alias that may be a base.
          : Tokens.parent(Used.Name) != NoToken &&
                !cxx::isNamespaceBody(Tokens, Tokens.parent(Used.Name));
  if (Body != NoToken) {
    TokenIndex Again = Tokens.findWord({Body, Tokens.partner(Body)}, Word);
    if (Again != NoToken && !cxx::templateArgumentsOf(Tokens, Again))
      return byHand("the class names its base again; delete the base and spell "
                    "out the types that it stands for");
    if (KeepsResult && !mayBeAggregateWithData(Tokens, Body) &&
        !isGivenNestedList(Unit.index(),
                           Tokens.text(cxx::classWithBody(Tokens, Body))) &&
        !holdsLastUse(Tokens, Word, *Types) &&
        !mayObserveBase(Unit.index(), Word) && !isPorted(Unit, {}) &&
        !mayLeadLookUp(Unit) &&
        !leavesTheTree(Unit.index(), Unit.file(), Unit.file().path()))
      return deleteBase(Unit, Used, Types->Close);
  }
  Outcome Result = replaceLibraryName(Unit, Used);
  if (Result && !KeepsResult)
    markForReview(*Result, "newer Thrust goes by the call operator's return "
                           "type, not by 'result_type'");
  return Result;
}

} // namespace cudamigrate::rewrite
