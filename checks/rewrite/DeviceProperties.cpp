#include "checks/cxx/OtherTexts.h"
#include "checks/cxx/sema/ExecutionSpace.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/FieldVariables.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/OwnOperators.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/VersionGuards.h"
#include "checks/rewrite/Writes.h"

namespace cudamigrate::rewrite {

/// Whether only the truth of \p Access matters.
static bool isTested(const SourceUnit &Unit, TokenRange Access) {
  const TokenStream &Tokens = Unit.tokens();
  TokenIndex Before = Tokens.previous(Access.Begin);
  // A macro may put any operator beside its argument.
  if (isInMacroArguments(Unit.index(), Tokens, Access.Begin))
    return Tokens.is(Before, tok::exclaim);
  TokenIndex After = Tokens.next(Access.last());
  auto IsLogical = [&](TokenIndex At) {
    return Tokens.is(At, tok::ampamp, tok::pipepipe) && !overloadsLogic(Unit);
  };
  bool StartsOperand = IsLogical(Before) || Tokens.text(Before) == "return" ||
                       Tokens.is(Before, tok::l_paren, tok::comma, tok::equal);
  bool ComparesWithZero =
      Tokens.is(After, tok::equalequal, tok::exclaimequal, tok::greater) &&
      Tokens.text(After + 1) == "0" &&
      Tokens.is(Tokens.next(After + 1), tok::r_paren, tok::semi, tok::comma,
                tok::question, tok::ampamp, tok::pipepipe);
  // GNU's `a ?: b` has the value of `a`.
  bool Chooses = Tokens.is(After, tok::question) &&
                 !Tokens.is(Tokens.next(After), tok::colon);
  return Tokens.is(Before, tok::exclaim) ||
         (StartsOperand && (IsLogical(After) || ComparesWithZero || Chooses)) ||
         (Tokens.is(After, tok::r_paren) &&
          (IsLogical(Before) || (Tokens.is(Before, tok::l_paren) &&
                                 Tokens.text(Before - 1) == "if")));
}

/// Another field tells the same as this flag, but can be more than 1.
static Outcome testOtherField(Patch &Edits, TokenRange Access,
                              StringRef Other) {
  const TokenStream &Tokens = Edits.unit().tokens();
  bool IsTested = isTested(Edits.unit(), Access);
  if (!IsTested)
    Edits.insert(Tokens.bytes(Access).Begin, "(");
  Edits.replace(Tokens[Access.last()].Range,
                Other + (IsTested ? "" : " ? 1 : 0)"));
  return Edits.finish("use '" + Other + "'");
}

/// A function of the structure, and before the removal a macro that reads the
/// field.
static Helper readerOf(const SourceUnit &Unit, const Use &Used, StringRef Name,
                       const catalog::DeviceField &Field) {
  Helper Reader{.Name = (Name + "Compat").str(),
                .When = VersionTest::ofRemoval(Unit, Used).isDefinedAndNew(),
                .Else = ("(prop)." + Name).str(),
                .Parameters = "(prop)"};
  std::string Body = "  (void)prop;\n  return 0;";
  if (!Field.Attribute.empty()) {
    Reader.Needs = {"cudaRememberedAttributeCompat"};
    Body = ("  return " + Reader.Needs.front() + "(" + Field.Attribute +
            ", &prop);")
               .str();
  } else if (!Field.TestOf.empty()) {
    Body = ("  return prop." + Field.TestOf + " != 0;").str();
  }
  Reader.Code = "static __inline int " + Reader.Name +
                "(struct cudaDeviceProp prop) {\n" + Body + "\n}";
  return Reader;
}

/// Whether \p Access follows a cast, and the build warns of one of a call.
static bool mayNotBecomeCall(const SourceUnit &Unit, TokenRange Access) {
  return Unit.tokens().is(Unit.tokens().previous(Access.Begin), tok::r_paren) &&
         !cxx::otherTextsNaming(Unit.index(), "Wbad-function-cast").empty();
}

/// Turns `object.field` into `Reader(object)`.
static void passStructure(Patch &Edits, TokenRange Access, StringRef Reader) {
  const TokenStream &Tokens = Edits.unit().tokens();
  TokenIndex Operator = Access.last() - 1;
  // The reader may be a macro, whose argument a comma would split.
  bool HasComma = Tokens.hasWord(Access, ",");
  Edits.insert(Tokens.bytes(Access).Begin,
               (mayNotBecomeCall(Edits.unit(), Access) ? "+" : "") + Reader +
                   (HasComma ? "((" : "(") +
                   (Tokens.is(Operator, tok::arrow) ? "*" : ""));
  ByteRange Member = Tokens.bytes({Operator, Access.End});
  unsigned ObjectEnd = Tokens[Operator - 1].Range.End;
  if (Tokens.file().text({ObjectEnd, Member.Begin}).trim().empty())
    Member.Begin = ObjectEnd;
  Edits.replace(Member, HasComma ? "))" : ")");
}

/// Whether any source sets a member called \p Name, of whatever structure.
static bool isSetAnywhere(cxx::SourceIndex &Index, StringRef Name) {
  return anyOccurrence(
      Index, Name, [&](const TokenStream &Tokens, TokenIndex At) {
        return cxx::isMemberAccess(Tokens, At) &&
               mayBeWritten(SourceUnit(Index, Tokens.file()),
                            cxx::postfixExpression(Tokens, At));
      });
}

/// Whether another arm of an #if gives the variable at \p Object a class of the
/// project that has a member \p Name too.
static bool mayHaveOwnType(const SourceUnit &Unit, TokenIndex Object,
                           StringRef Name) {
  const TokenStream &Tokens = Unit.tokens();
  auto IsItsType = [&](const cxx::OwnDeclaration &Member) {
    auto Nearest = Member.Scope == cxx::OwnDeclaration::Level::Member
                       ? cxx::visibleDeclaration(Tokens, Object)
                       : std::nullopt;
    return Nearest &&
           cxx::visibleDeclaration(Tokens, Object, [&](TokenIndex At) {
             auto Parts = cxx::declarationAt(Tokens, At);
             return Parts &&
                    Tokens.parent(At) == Tokens.parent(Nearest->Name) &&
                    Tokens.text(Parts->TypeName) == Member.Owner;
           });
  };
  return llvm::any_of(declarationsOf(Unit, Name), IsItsType);
}

/// A traced local gets variables. Any other read goes through a helper, which
/// finds the device by the structure's PCI address once and remembers the
/// answer. That is safe if the runtime filled the structure, nothing writes to
/// it or keeps a reference to the field, and the value cannot change.
Outcome rewriteDeviceProperty(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  auto [Structure, Name] = Used.Symbol.Name.rsplit("::");
  auto Field = catalog::findDeviceField(Name);
  if (!Field)
    return byHand("no attribute has its value; do without it");
  if (Used.ThroughMacro)
    return byHand("a macro makes this name a member; query the value outside "
                  "the macro");
  if (!Used.Doubt.empty())
    return byHand("the object may be of another type; if it is a '" +
                  Structure + "', query its device instead");
  TokenRange Access = cxx::postfixExpression(Tokens, Used.Name);
  bool IsAccess = cxx::isMemberAccess(Tokens, Used.Name) && Access.size() >= 3;
  if (IsAccess && Access.size() == 3 &&
      mayHaveOwnType(Unit, Access.Begin, Name))
    return byHand("another build gives the variable a type of the project; "
                  "query the value where it is a '" +
                  Structure + "'");
  bool IsPorted = mayBeImitated(Unit, Structure);
  std::optional<TracedLocal> Local;
  if (IsAccess && Tokens.is(Used.Name - 1, tok::period))
    Local = traceLocal(Unit, {Access.Begin, Used.Name - 1});
  if (Local && !IsPorted && !Field->Attribute.empty())
    if (auto Result = readIntoVariables(Unit, Used, *Local))
      return std::move(*Result);
  if (!IsAccess || mayStartWithCast(Tokens, Access) ||
      mayBeWritten(Unit, Access))
    return byHand("the field is not simply read here; keep the value in a "
                  "variable of your own");

  Patch Edits(Unit, Used);
  Edits.reviewIfQuoted(Used.Name);
  if (mayBeReferredTo(Tokens, Access))
    Edits.review("a reference to the field now refers to a temporary copy");
  if (Local && isGivenToUnknown(Unit, Access))
    Edits.review("the callee gets a copy, and cannot change the field");
  bool IsAsFilled = Local && Local->Written.empty();
  if (!Field->TestOf.empty() && !IsAsFilled &&
      (isSetAnywhere(Unit.index(), Name) ||
       isSetAnywhere(Unit.index(), Field->TestOf)))
    Edits.review("the project sets this field or '" + Field->TestOf + "'");
  if (!Field->TestOf.empty() && !IsPorted)
    return testOtherField(Edits, Access, Field->TestOf);
  if (llvm::is_contained(
          {cxx::ExecutionSpace::Device, cxx::ExecutionSpace::Both},
          cxx::executionSpace(Unit, Used.Name)))
    return byHand("this is device code; query the value on the host and pass "
                  "it in");

  if (!Field->Attribute.empty())
    for (StringRef Query : {"cudaGetDeviceCount", "cudaDeviceGetAttribute"})
      requireFakeOf(Edits, "cudaGetDeviceProperties", Query);
  if (!Field->Attribute.empty() && !IsAsFilled)
    Edits.review("a structure that the runtime did not fill, or that was "
                 "changed, reads differently");
  if (!Field->Review.empty())
    Edits.review(Field->Review);
  std::string Reader = useHelper(Edits, readerOf(Unit, Used, Name, *Field));
  passStructure(Edits, Access, Reader);
  return Edits.finish("read it through '" + Reader + "'");
}

} // namespace cudamigrate::rewrite
