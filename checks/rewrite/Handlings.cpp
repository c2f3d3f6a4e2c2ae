#include "checks/rewrite/Handlings.h"
#include "checks/catalog/Rewrites.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Trace.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/ConvertedNumbers.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/TestedValues.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

HandlingFinder::HandlingFinder(const SourceUnit &Unit, const Use &Used)
    : Unit(Unit), Tokens(Unit.tokens()) {
  Release To = Unit.options().To;
  for (const Use &Other : Unit.uses())
    if (Other.Symbol.Kind == catalog::SymbolKind::Enumerator &&
        Other.Symbol.Library == Used.Symbol.Library &&
        !Other.Symbol.Life.usableIn(To) &&
        Other.Symbol.Life.at(To).Since == Used.Symbol.Life.at(To).Since &&
        (Other.Name == Used.Name || !catalog::findRename(Other.Symbol.Name)))
      Removed.push_back(Other.Name);
}

/// \p Code, which is idle on new toolkits if the value that it tests is theirs.
static Handling handling(TokenRange Code, bool TestsToolkitValue) {
  return {Code,
          TestsToolkitValue
              ? ""
              : "the value may be a number that the library did not give"};
}

static bool isToolkitValue(const SourceUnit &Unit, TokenRange Value) {
  auto Variable = Value.size() == 1
                      ? cxx::visibleDeclaration(Unit.tokens(), Value.Begin)
                      : std::nullopt;
  return comesFromToolkit(Unit, Value) &&
         !(Variable && mayBeGivenNumber(Unit, *Variable));
}

static bool switchesOnToolkitValue(const SourceUnit &Unit, TokenIndex Label) {
  auto Value = switchedValue(Unit.tokens(), Label);
  return Value && isToolkitValue(Unit, *Value);
}

bool HandlingFinder::isRemovedLabel(TokenIndex Case) const {
  return Tokens.text(Case) == "case" && Tokens.is(Case + 2, tok::colon) &&
         llvm::is_contained(Removed, Case + 1);
}

/// Whether control cannot fall into the label at \p Label.
static bool followsJump(const TokenStream &Tokens, TokenIndex Label) {
  TokenIndex Last = Tokens.previous(Label);
  if (Tokens.is(Last, tok::l_brace))
    return true;
  // A block of its own, as in `case A: { ...; break; }`.
  if (Tokens.is(Last, tok::r_brace) &&
      Tokens.is(Tokens.previous(Tokens.partner(Last)), tok::colon))
    Last = Tokens.previous(Last);
  auto Before = statementAround(Tokens, Last);
  return Tokens.is(Last, tok::semi) && Before && !Before->IsBareBody &&
         llvm::is_contained({"break", "return", "continue", "throw", "goto"},
                            Tokens.text(Before->Tokens.Begin));
}

/// Whether \p Code is an attribute, or a `NAME` or `NAME()` that the project
/// does not define, which a header outside it may define as one.
static bool mayBeAttribute(const SourceUnit &Unit, const TokenStream &Tokens,
                           TokenRange Code) {
  if (Code.empty())
    return false;
  StringRef First = Tokens.text(Code.Begin);
  if (First == "__attribute__" ||
      (First == "[" && Tokens.is(Code.Begin + 1, tok::l_square)))
    return true;
  TokenIndex Rest = Code.Begin + 1;
  if (Tokens.is(Rest, tok::l_paren) && Tokens.is(Rest + 1, tok::r_paren))
    Rest += 2;
  return Tokens.isWord(Code.Begin) &&
         (Rest >= Code.End || Tokens.is(Rest, tok::semi)) &&
         !llvm::is_contained({"break", "return", "continue", "throw"}, First) &&
         !Unit.index().isMacroOfProject(First) &&
         declarationsOf(Unit, First).empty();
}

/// Whether the statement that ends at \p Last is an attribute, or a lone macro
/// that may be one. `[[fallthrough]];` must be followed by a label.
static bool marksFallthrough(const SourceUnit &Unit, TokenIndex Last,
                             Trace *Reasons) {
  auto SeemsSo = [&](StringRef Text) {
    std::string Guess = guessFrom(Text, Convention::Fallthrough);
    if (Reasons && !Guess.empty())
      Reasons->note(Trace::Topic::Guess, Guess);
    return !Guess.empty();
  };
  const TokenStream &Tokens = Unit.tokens();
  while (Tokens.is(Last, tok::r_brace))
    Last = Tokens.previous(Last);
  if (!Tokens.is(Last, tok::semi))
    return Tokens.isWord(Last);
  TokenIndex Begin = cxx::statementBegin(Tokens, Last - 1);
  // After a label, as in `case A: MARK();`.
  for (TokenIndex At = Begin; At < Last; ++At)
    if (Tokens.is(At, tok::colon) && Tokens.parent(At) == Tokens.parent(Last))
      Begin = At + 1;
  return mayBeAttribute(Unit, Tokens, {Begin, Last}) ||
         SeemsSo(Tokens.text({Begin, Last})) ||
         usesMacroThat(
             Unit, {Begin, Last},
             [&](cxx::MacroDefinition Macro) {
               return !Macro.body().empty() &&
                      (mayBeAttribute(Unit, *Macro.Tokens, Macro.body()) ||
                       SeemsSo(Macro.Tokens->text(Macro.body())));
             }) ||
         (Tokens.isWord(Last - 1) &&
          Tokens.is(Last - 2, tok::semi, tok::r_brace) &&
          !llvm::is_contained({"break", "return", "continue", "throw"},
                              Tokens.text(Last - 1)));
}

static bool declaresOrLabels(const TokenStream &Tokens, TokenRange Statement) {
  for (TokenIndex At = Statement.Begin; At < Statement.End; ++At) {
    bool IsLabel = Tokens.text(At) == "case" ||
                   (Tokens.is(At + 1, tok::colon) &&
                    Tokens.is(Tokens.previous(At), tok::semi, tok::colon,
                              tok::l_brace, tok::r_brace));
    if (IsLabel || (Tokens.parent(At) == Tokens.parent(Statement.Begin) &&
                    cxx::declarationAt(Tokens, At)))
      return true;
  }
  return false;
}

/// The label, and its statements too if nothing else leads to them.
std::optional<Handling> HandlingFinder::caseOf(TokenIndex Name) const {
  if (!isRemovedLabel(Name - 1))
    return std::nullopt;
  constexpr unsigned LabelSize = 3;
  TokenRange Labels{Name - 1, Name + 2};
  while (isRemovedLabel(Labels.Begin - LabelSize))
    Labels.Begin -= LabelSize;
  while (isRemovedLabel(Labels.End))
    Labels.End += LabelSize;
  if (marksFallthrough(Unit, Tokens.previous(Labels.Begin),
                       Unit.traceOf(Name)) &&
      !llvm::is_contained({"case", "default"}, Tokens.text(Labels.End)))
    return std::nullopt;
  bool IsKnown = switchesOnToolkitValue(Unit, Name);
  if (!followsJump(Tokens, Labels.Begin))
    return handling(Labels, IsKnown);

  TokenRange All = Labels;
  for (TokenIndex At = Tokens.next(All.last());
       !Tokens.is(At, tok::r_brace) && Tokens.text(At) != "case" &&
       Tokens.text(At) != "default";
       At = Tokens.next(All.last())) {
    TokenIndex End = statementEnd(Tokens, At);
    // Later cases may use what it declares, or jump to its label.
    if (End == NoToken || declaresOrLabels(Tokens, {At, End}))
      return handling(Labels, IsKnown);
    All.End = End + 1;
    // What follows a jump can only be a label that a macro writes.
    if (followsJump(Tokens, Tokens.next(End)))
      break;
  }
  return handling(holdsDirective(Tokens, All) ? Labels : All, IsKnown);
}

/// `case 20: return NAME;` or `case 20: x = NAME; break;`.
std::optional<Handling> HandlingFinder::resultOfCase(TokenIndex Name) const {
  bool IsReturned = Tokens.text(Name - 1) == "return";
  bool IsAssigned =
      Tokens.is(Name - 1, tok::equal) && Tokens.text(Name + 2) == "break";
  TokenIndex Case = Name - (IsReturned ? 4 : 5);
  if (!(IsReturned || IsAssigned) || !Tokens.is(Name + 1, tok::semi) ||
      Tokens.text(Case) != "case" || !followsJump(Tokens, Case))
    return std::nullopt;
  return Handling{{Case, Name + (IsReturned ? 2 : 4)},
                  "that case takes the default path with newer toolkits"};
}

/// Whether the map declared at \p Declared is only ever asked for one key,
/// which comes from the toolkit.
static bool isOnlyLookedUp(const SourceUnit &Unit, TokenIndex Declared) {
  const TokenStream &Home = Unit.tokens();
  TokenIndex Block = Home.parent(Declared);
  bool IsLocal = cxx::enclosingFunction(Home, Declared).has_value();
  return !anyOccurrence(
      Unit.index(), Home.text(Declared),
      [&](const TokenStream &Tokens, TokenIndex At) {
        bool IsHome = &Tokens.file() == &Home.file();
        if ((IsHome && At == Declared) ||
            (IsLocal && (!IsHome || At < Block || At > Home.partner(Block))))
          return false;
        TokenIndex Open = At + 1;
        if (Tokens.is(Open, tok::period)) {
          StringRef Method = Tokens.text(At + 2);
          if (Method == "end" || Method == "cend")
            return false;
          if (!llvm::is_contained({"at", "find", "count", "contains"}, Method))
            return true;
          Open += 2;
        } else if (!Tokens.is(Open, tok::l_square)) {
          return true;
        }
        return Tokens.partner(Open) == NoToken ||
               !isToolkitValue(SourceUnit(Unit.index(), Tokens.file()),
                               {Open + 1, Tokens.partner(Open)});
      });
}

/// `NAME`, `{NAME, "text"}`, `ENTRY(NAME)` or `[NAME] = "text"` in a table.
std::optional<Handling> HandlingFinder::entryOf(TokenIndex Name) const {
  auto IsList = [&](TokenIndex Open) {
    return Tokens.is(Open, tok::l_brace) && !isBlock(Tokens, Open) &&
           !cxx::isNamespaceBody(Tokens, Open) &&
           cxx::classWithBody(Tokens, Open) == NoToken;
  };
  TokenIndex Table = Tokens.parent(Name);
  if (IsList(Tokens.parent(Table)))
    Table = Tokens.parent(Table);
  auto List = IsList(Table) ? cxx::listAt(Tokens, Table) : std::nullopt;
  if (!List || List->Arguments.size() < 2)
    return std::nullopt;
  TokenRange Head{cxx::statementBegin(Tokens, Table), Table};
  auto IsContainer = [&](TokenIndex At) {
    return At != NoToken && Tokens.is(At + 1, tok::less) &&
           isLibraryName(Unit, At);
  };
  bool IsMap = IsContainer(Tokens.findWord(Head, {"map", "unordered_map"}));
  // The members of a structure are not entries.
  if (!IsMap && !Tokens.text(Head).contains('[') &&
      !IsContainer(Tokens.findWord(Head, {"vector", "set", "unordered_set"})))
    return std::nullopt;

  TokenRange Entry = *llvm::find_if(
      List->Arguments, [Name](TokenRange Each) { return Each.contains(Name); });
  while (Tokens[Entry.Begin].InDirective)
    ++Entry.Begin;
  while (Tokens[Entry.last()].InDirective)
    --Entry.End;
  Entry.End += Tokens.is(Entry.End, tok::comma);
  // An array's length and holes show, and so does a map that is walked.
  TokenIndex Map = Table - 1 - Tokens.is(Table - 1, tok::equal);
  if (IsMap && Entry.Begin + 1 == Name &&
      Tokens.is(Entry.Begin, tok::l_brace) && Tokens.isWord(Map) &&
      isOnlyLookedUp(Unit, Map))
    return Handling{Entry};
  return Handling{Entry, "the table loses an entry with newer toolkits"};
}

/// Whether \p Operand is \p Name, as it is or converted to another type.
static bool isValueOf(const SourceUnit &Unit, const TokenStream &Tokens,
                      TokenRange Operand, StringRef Name) {
  if (!Tokens.is(Operand.last(), tok::r_paren))
    return Operand.size() == 1 && Tokens.text(Operand) == Name;
  TokenIndex Open = Tokens.partner(Operand.last());
  if (Open + 3 != Operand.End || Tokens.text(Open + 1) != Name)
    return false;
  StringRef Head = Tokens.text(Operand.Begin);
  if (Head == "static_cast")
    return Tokens.findWord({Operand.Begin, Open}, StringRef(">")) == Open - 1;
  auto Own = declarationsOf(Unit, Head);
  return Open == Operand.Begin ||
         (Open == Operand.Begin + 1 &&
          (Head == "int" ||
           (!Own.empty() && llvm::all_of(Own, [](const auto &Each) {
             return Each.Kind == cxx::OwnDeclaration::Role::TypeAlias;
           }))));
}

/// Whether \p Macro only handles its first argument: its body is
/// `case first: ... return ...` or `if (x == first) ...`.
static bool handlesFirstArgument(const SourceUnit &Unit,
                                 cxx::MacroDefinition Macro) {
  const TokenStream &Tokens = *Macro.Tokens;
  TokenRange Body = Macro.body();
  auto Parameters = Tokens.macroParameters(*Macro.Line);
  if (!Parameters || Parameters->empty() || Body.size() < 4)
    return false;
  Body.End -= Tokens.is(Body.last(), tok::semi);
  StringRef First = Parameters->front();
  if (Tokens.text(Body.Begin) == "case") {
    TokenIndex Jump = Tokens.findWord(Body, {"break", "return", "throw"});
    if (Jump == NoToken)
      return false;
    TokenIndex End = Tokens.findWord({Jump, Body.End}, StringRef(";"));
    return Tokens.text(Body.Begin + 1) == First &&
           Tokens.is(Body.Begin + 2, tok::colon) &&
           Tokens.is(Jump - 1, tok::colon, tok::semi, tok::l_brace) &&
           Tokens.findWord({Body.Begin + 1, Body.End},
                           {"case", "if", "for", "while"}) == NoToken &&
           (End == NoToken || End + 2 == Body.End);
  }
  TokenIndex Open = Body.Begin + 1, Close = Tokens.partner(Open);
  if (Tokens.text(Body.Begin) != "if" || Close == NoToken)
    return false;
  TokenIndex Then = Close + 1;
  bool Compares = (Tokens.is(Open + 2, tok::equalequal) &&
                   isValueOf(Unit, Tokens, {Open + 3, Close}, First)) ||
                  (Tokens.is(Close - 2, tok::equalequal) &&
                   isValueOf(Unit, Tokens, {Open + 1, Close - 2}, First));
  return Compares &&
         (Tokens.is(Then, tok::l_brace) ? Tokens.partner(Then) == Body.last()
                                        : !Tokens.hasWord(Body, ";"));
}

/// The use of such a macro that ends at \p Last, if it is one.
static TokenIndex handlerEndingAt(const SourceUnit &Unit, TokenIndex Last) {
  const TokenStream &Tokens = Unit.tokens();
  Last -= Tokens.is(Last, tok::semi);
  TokenIndex Macro = Tokens.previous(Tokens.partner(Last));
  if (!Tokens.is(Last, tok::r_paren) || !Tokens.isWord(Macro))
    return NoToken;
  auto Definitions = definitionsOf(Unit, Tokens.text(Macro));
  auto Handles = [&](cxx::MacroDefinition Each) {
    return handlesFirstArgument(Unit, Each);
  };
  return !Definitions.empty() && llvm::all_of(Definitions, Handles) ? Macro
                                                                    : NoToken;
}

/// Whether the value with which \p Macro, used at \p Use, compares its first
/// argument comes from the toolkit.
static bool comparesToolkitValue(const SourceUnit &Unit,
                                 cxx::MacroDefinition Macro, TokenIndex Use) {
  const TokenStream &Tokens = Unit.tokens(), &Body = *Macro.Tokens;
  auto Parameters = *Body.macroParameters(*Macro.Line);
  TokenIndex Open = Macro.body().Begin + 1;
  StringRef Value = Body.text(Open + 1);
  if (!Body.is(Open + 2, tok::equalequal) || Value == Parameters.front())
    Value = Body.text(Body.partner(Open) - 1);
  size_t Place = llvm::find(Parameters, Value) - Parameters.begin();
  if (auto Call = cxx::callOf(Tokens, Use); Call && Place < Parameters.size())
    return Place < Call->Arguments.size() &&
           isToolkitValue(Unit, Call->Arguments[Place]);
  auto Function = cxx::enclosingFunction(Tokens, Use);
  for (TokenIndex At = Use; Function && At-- > Function->Head.Begin;)
    if (Tokens.text(At) == Value && !Tokens[At].InDirective)
      if (auto Declared = cxx::declarationAt(Tokens, At))
        return hasToolkitType(Unit, Tokens, *Declared) &&
               !mayBeGivenNumber(Unit, *Declared);
  return false;
}

/// `HANDLE(NAME);` as a statement of a block, which nothing else leads into.
std::optional<Handling> HandlingFinder::macroCaseOf(TokenIndex Name) const {
  TokenIndex Open = Tokens.parent(Name), Close = Tokens.partner(Open);
  if (Open + 1 != Name || !Tokens.is(Name + 1, tok::r_paren, tok::comma) ||
      Close == NoToken || handlerEndingAt(Unit, Close) != Open - 1)
    return std::nullopt;
  TokenIndex Before = Tokens.previous(Open - 1);
  TokenIndex End = Close + 1 + Tokens.is(Close + 1, tok::semi);
  cxx::MacroDefinition Macro =
      definitionsOf(Unit, Tokens.text(Open - 1)).front();
  bool StandsAlone =
      handlerEndingAt(Unit, Before) != NoToken ||
      (Macro.Tokens->text(Macro.body().Begin) == "case"
           ? followsJump(Tokens, Open - 1)
           : Tokens.is(Before, tok::semi, tok::l_brace, tok::r_brace));
  if (!StandsAlone || Tokens.text(End) == "else")
    return std::nullopt;
  return handling({Open - 1, End},
                  Macro.Tokens->text(Macro.body().Begin) == "case"
                      ? switchesOnToolkitValue(Unit, Name)
                      : comparesToolkitValue(Unit, Macro, Open - 1));
}

/// `if (x == NAME) ...`, up to its `else`.
std::optional<Handling> HandlingFinder::comparisonOf(TokenIndex Name) const {
  TokenRange Test;
  if (Tokens.is(Name - 1, tok::equalequal))
    Test = {cxx::postfixExpression(Tokens, Name - 2).Begin, Name + 1};
  else if (Tokens.is(Name + 1, tok::equalequal) && Tokens.isWord(Name + 2))
    Test = {Name, Name + 3};
  if (Test.empty() || !isFreeOfEffects(Unit, Test))
    return std::nullopt;
  TokenIndex Before = Test.Begin - 1, After = Test.End;
  if (!Tokens.is(Before, tok::l_paren) || !Tokens.is(After, tok::r_paren) ||
      Tokens.text(Before - 1) != "if")
    return std::nullopt;

  TokenIndex If = Before - 1, End = statementEnd(Tokens, Tokens.next(After));
  if (End == NoToken)
    return std::nullopt;
  bool IsKnown = isToolkitValue(Unit, Test.Begin == Name
                                          ? TokenRange{Name + 2, Test.End}
                                          : TokenRange{Test.Begin, Name - 1});
  if (Tokens.text(End + 1) == "else")
    return handling({If, End + 2}, IsKnown);
  if (Tokens.text(If - 1) == "else")
    return handling({If - 1, End + 1}, IsKnown);
  if (Tokens.is(Tokens.previous(If), tok::semi, tok::l_brace, tok::r_brace))
    return handling({If, End + 1}, IsKnown);
  return std::nullopt;
}

std::optional<Handling> HandlingFinder::of(TokenIndex Name) const {
  if (Tokens[Name].InDirective)
    return std::nullopt;
  for (auto Find : {&HandlingFinder::caseOf, &HandlingFinder::macroCaseOf,
                    &HandlingFinder::resultOfCase,
                    &HandlingFinder::comparisonOf, &HandlingFinder::entryOf})
    if (auto Found = (this->*Find)(Name))
      if (allowsDirective(Tokens, Found->Tokens.Begin) &&
          !holdsDirective(Tokens, Found->Tokens))
        return Found;
  return std::nullopt;
}

std::optional<Handling> HandlingFinder::around(TokenIndex Name) const {
  auto Own = of(Name);
  if (!Own)
    return std::nullopt;
  Handling Run;
  for (TokenIndex Other : Removed) {
    auto Next = of(Other);
    if (!Next || Next->Review != Own->Review)
      continue;
    if (!Run.Tokens.empty() && Next->Tokens.Begin <= Run.Tokens.End)
      Run.Tokens.End = std::max(Run.Tokens.End, Next->Tokens.End);
    else if (Run.Tokens.contains(Name))
      break;
    else
      Run = *Next;
  }
  return Run;
}

} // namespace cudamigrate::rewrite
