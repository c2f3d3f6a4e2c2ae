// A call of NPP without a context ran on the stream that its thread last gave
// to nppSetStream, on whatever device, or else on the default one: measured
// with the libraries of CUDA 11.8 and 12.8. Preconditions:
// - The function has a `_Ctx` form in --to, and no fake of it lacks that form.
// - To edit the call: its name and arguments are spelled out, no other platform
//   reads it, and on every release of the range that form takes the same
//   arguments and a context. Otherwise old releases keep the old call.
// - To pass a context of the project: the project never sets NPP's stream, and
//   the function has just one context, which is known to be filled in.

#include "checks/cxx/sema/TypeGuess.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/MacroArguments.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/NppForms.h"
#include "checks/rewrite/NppSizes.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/ToolkitNames.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::rewrite {

static constexpr StringLiteral ContextType = "NppStreamContext";
static constexpr StringLiteral StreamSetter = "nppSetStream";
static constexpr StringLiteral ThreadContext = "nppStreamContextCompat";

/// Whether \p Test holds where the project, and not a helper, names the setter.
static bool
namesStreamSetter(cxx::SourceIndex &Index,
                  function_ref<bool(const TokenStream &, TokenIndex)> Test) {
  return anyOccurrence(
      Index, StreamSetter, [&](const TokenStream &Tokens, TokenIndex At) {
        return Test(Tokens, At) && !(isIntroduced(Tokens, At) &&
                                     holdsHelper(Tokens.file(), StreamSetter));
      });
}

static bool setsStream(cxx::SourceIndex &Index) {
  return Index.remember("sets NPP's stream", [&] {
    return namesStreamSetter(
        Index, [](const TokenStream &, TokenIndex) { return true; });
  });
}

/// For a fix that relies on the stream which the helpers keep.
static void vetKeptStream(Patch &Edits) {
  cxx::SourceIndex &Index = Edits.unit().index();
  if (!setsStream(Index))
    return;
  if (namesStreamSetter(Index, isIntroduced))
    Edits.refuse(byHand("the project has a '" + StreamSetter +
                        "' of its own; pass a context for that stream to the "
                        "'_Ctx' functions"));
  Edits.review("on new toolkits each DLL or plug-in keeps its own stream");
}

/// The context that a call at \p At shows to be filled in when \p Site runs.
static TokenRange contextPassedAt(const TokenStream &Tokens, TokenIndex At,
                                  TokenIndex Site) {
  StringRef Name = Tokens.text(At);
  if (!Name.ends_with(NppContextSuffix) || !catalog::findSymbol(Name))
    return {};
  auto Call = cxx::callOf(Tokens, At);
  auto Around = statementAround(Tokens, At);
  if (!Call || Call->Arguments.empty() || !Around || Around->IsBareBody ||
      !cxx::scopeHolds(Tokens, Tokens.parent(Around->Tokens.Begin), Site))
    return {};
  TokenRange Last = Call->Arguments.back();
  for (TokenIndex Each = Last.Begin; Each < Last.End; ++Each)
    if (!Tokens.is(Each, tok::raw_identifier, tok::period, tok::arrow))
      return {};
  return Last;
}

/// The parameter at \p At, if it is a context that the caller has filled in.
static TokenRange contextDeclaredAt(const TokenStream &Tokens, TokenIndex At) {
  auto Declared = cxx::declarationAt(Tokens, At);
  if (!Declared || Tokens.text(Declared->TypeName) != ContextType ||
      Declared->IsPointer || Tokens.is(At + 1, tok::l_square) ||
      (Declared->IsReference && !Tokens.hasWord(Declared->Type, "const")))
    return {};
  return {At, At + 1};
}

/// The one context of the function around \p Site, or empty.
static std::string contextInScope(const TokenStream &Tokens, TokenIndex Site) {
  auto Function = cxx::enclosingFunction(Tokens, Site);
  if (!Function || Tokens[Site].InDirective)
    return "";
  std::string Only;
  for (TokenIndex At = std::min(Function->Parameters, Function->Body);
       At < Site; ++At) {
    if (!Tokens.isWord(At) || Tokens[At].InDirective)
      continue;
    TokenRange Context = Tokens.parent(At) == Function->Parameters
                             ? contextDeclaredAt(Tokens, At)
                             : contextPassedAt(Tokens, At, Site);
    if (Context.empty() || !isCompiledWith(Tokens, At, Site))
      continue;
    for (TokenIndex Later = Context.End; Later < Site; ++Later)
      if (Tokens.text(Later) == Tokens.text(Context.Begin) &&
          isIntroduced(Tokens, Later))
        return "";
    if (!Only.empty() && Only != oneLine(Tokens, Context))
      return "";
    Only = oneLine(Tokens, Context);
  }
  return Only;
}

/// The last argument for the call at the site.
static std::string supplyContext(Patch &Edits) {
  if (setsStream(Edits.unit().index())) {
    vetKeptStream(Edits);
    includeAllOfNpp(Edits);
    return useHelper(Edits, ThreadContext) + "()";
  }
  std::string Own = contextInScope(Edits.unit().tokens(), Edits.site());
  if (!Own.empty()) {
    Edits.review("it ran on NPP's default stream, and now runs on that of '" +
                 Own + "'");
    return Own;
  }
  // Asking old releases for their stream would need another library to link.
  Edits.review("a stream that code outside the project gives to '" +
               StreamSetter + "' is no longer used");
  return useHelper(Edits, NppDefaultContext) + "()";
}

/// Whether \p Form takes the arguments of \p Used and a context all along.
static bool onlyAddsContext(const SourceUnit &Unit, const Use &Used,
                            StringRef Form) {
  return llvm::all_of(catalog::releases(), [&](Release Each) {
    if (Each < Unit.options().From || !Used.Symbol.Life.usableIn(Each))
      return true;
    std::vector<std::string> Old = nppParameters(Used.Symbol.Name, Each);
    if (!Old.empty())
      Old.push_back(ContextType.str());
    return Old == nppParameters(Form, Each);
  });
}

/// Whether \p Name is all that a macro stands for, whose every use is a call.
static bool isCalledByAlias(const SourceUnit &Unit, TokenIndex Name) {
  const cxx::Directive *Line = Unit.tokens().directiveAround(Name);
  return Line && Line->Kind == cxx::DirectiveKind::Define &&
         Line->operands().size() == 2 &&
         !anyOccurrence(Unit.index(), Unit.tokens().text(Name - 1),
                        [](const TokenStream &Tokens, TokenIndex At) {
                          return !isIntroduced(Tokens, At) &&
                                 !Tokens.is(At + 1, tok::l_paren);
                        });
}

/// Whether the function at \p At is named so that no function-like macro is
/// expanded: in parentheses of its own, or for its address.
static bool escapesMacro(const TokenStream &Tokens, TokenIndex At) {
  if (Tokens.is(At + 1, tok::l_paren))
    return false;
  return Tokens.is(At - 1, tok::amp, tok::equal) ||
         (Tokens.is(At - 1, tok::l_paren) && Tokens.is(At + 1, tok::r_paren) &&
          (!Tokens.isWord(At - 2) ||
           cxx::precedesExpression(Tokens.text(At - 2))));
}

/// Whether some call of \p Used, by its name or through the macros that hold
/// it, has an argument with an effect.
static bool hasActiveArgument(const SourceUnit &Unit, const Use &Used) {
  llvm::SetVector<StringRef> Names;
  Names.insert(Used.Symbol.Name);
  Names.insert(Unit.tokens().text(Used.Name));
  auto IsActive = [&](const TokenStream &Tokens, TokenIndex At) {
    if (holdsHelper(Tokens.file(), Used.Symbol.Name) && Tokens[At].InDirective)
      return false;
    if (const cxx::Directive *Line = Tokens.directiveAround(At);
        Line && Line->Kind == cxx::DirectiveKind::Define)
      Names.insert(Tokens.text(Line->operands().Begin));
    auto Call = cxx::callOf(Tokens, At);
    return Call && !isFreeOfEffects(SourceUnit(Unit.index(), Tokens.file()),
                                    {Call->Open, Call->Close});
  };
  for (size_t Done = 0; Done < Names.size(); ++Done)
    if (anyOccurrence(Unit.index(), Names[Done], IsActive))
      return true;
  return false;
}

/// Leaves the call alone, and defines its name where NPP has lost it.
static Outcome defineWithContext(const SourceUnit &Unit, const Use &Used,
                                 StringRef Form) {
  StringRef Name = Used.Symbol.Name;
  if (llvm::any_of(
          declarationsOf(Unit, Name), [&](const cxx::OwnDeclaration &Own) {
            return Own.Tokens->parent(Own.Parts.Name) != NoToken &&
                   !Own.Tokens->isString(Own.Tokens->parent(Own.Parts.Name) -
                                         1) &&
                   isLiveWithCuda(Unit.index(), *Own.Tokens, Own.Parts.Name);
          }))
    return byHand("a macro would rename the project's own '" + Name +
                  "' too; call '" + Form + "' under a version guard");
  if (Unit.index().remember("escapes a macro: " + Name, [&] {
        return anyOccurrence(Unit.index(), Name, escapesMacro);
      }))
    return byHand("a macro would miss a use that is no plain call; port that "
                  "to '" +
                  Form + "', and fix again");
  StringRef Context =
      setsStream(Unit.index()) ? ThreadContext : NppDefaultContext;
  Patch Edits(Unit, Used);
  requireFakeOf(Edits, Name, Form);
  vetKeptStream(Edits);
  if (Unit.index().remember("has an active argument: " + Used.Symbol.Name +
                                " as " + Unit.tokens().text(Used.Name),
                            [&] { return hasActiveArgument(Unit, Used); }))
    Edits.review("if an argument changes the device, the context may be that "
                 "of the earlier one");
  includeAllOfNpp(Edits);
  useHelper(Edits,
            Helper{.Name = Name.str(),
                   .When = VersionTest::ofRemoval(Unit, Used).isDefinedAndNew(),
                   .Code = ("#define " + Name + "(...) " + Form +
                            "(__VA_ARGS__, " + Context + "())")
                               .str(),
                   .Needs = {Context},
                   .Restores = {Name}});
  return Edits.finish("define '" + Name + "' as a call of '" + Form +
                      "' where the toolkit lacks it");
}

Outcome addNppContext(const SourceUnit &Unit, const Use &Used) {
  StringRef Name = Used.Symbol.Name, Form = nppContextForm(Unit, Name);
  Patch Edits(Unit, Used);
  if (auto Restored = findHelper(Name, Unit.options().From)) {
    if (isFaked(Unit.index(), Name) && Name != StreamSetter)
      return byHand("the project defines its own '" + Name +
                    "', which a helper would pass by; port that first");
    vetKeptStream(Edits);
    includeAllOfNpp(Edits);
    useHelper(Edits, std::move(*Restored));
    return Edits.finish("define '" + Name + "' where the toolkit does not");
  }
  if (Form.empty())
    return byHand("it has no form with a context; port this code, or keep it "
                  "for older toolkits under a version guard");
  auto Call = cxx::callOf(Unit.tokens(), Used.Name);
  if (!Call && !Used.Call && !isCalledByAlias(Unit, Used.Name))
    return byHand("it is not called here; use '" + Form +
                  "', and pass a context wherever that is called");
  if (passesNarrowSize(Unit, Used))
    return keepNarrowSize(Unit, Used);
  if (Used.ThroughMacro || !Call || Call->Arguments.empty() ||
      holdsDirective(Unit.tokens(), {Call->Open, Call->Close}) ||
      quoting(Unit, Used.Name) != Quoted::No || isPorted(Unit, Name) ||
      !onlyAddsContext(Unit, Used, Form))
    return defineWithContext(Unit, Used, Form);

  requireFakeOf(Edits, Name, Form);
  Expected<std::string> Spelled = spellToolkitName(Unit, Used.Name, Form);
  if (!Spelled)
    return Spelled.takeError();
  std::string Context = supplyContext(Edits);
  Edits.rename(Used.Spelling, *Spelled);
  Edits.insert(Unit.tokens().bytes(Call->Arguments.back()).End, ", " + Context);
  return Edits.finish("call '" + Form + "' with '" + Context + "'");
}

} // namespace cudamigrate::rewrite
