#include "checks/catalog/Rules.h"
#include "checks/rewrite/LastReads.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OldestRelease.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

/// Whether \p At ends the arguments of a template, or is in the last one of a
/// call to a member of one of CUB's classes.
static bool mayBeDropped(const TokenStream &Tokens, TokenIndex At) {
  if (Tokens.is(At - 1, tok::comma) &&
      Tokens.is(At + 1, tok::greater, tok::greatergreater))
    return true;
  TokenIndex Callee = Tokens.previous(Tokens.parent(At));
  auto Call =
      Tokens.isWord(Callee) ? cxx::callOf(Tokens, Callee) : std::nullopt;
  return Call && !Call->Arguments.empty() &&
         Call->Arguments.back().contains(At) &&
         Tokens.is(Callee - 1, tok::coloncolon) &&
         catalog::findSymbol(("cub::" + Tokens.text(Callee - 2)).str());
}

/// Casts to void the variables that only such last arguments read.
static void keepVariablesUsed(Patch &Edits, const Use &Used, TokenRange Last) {
  const TokenStream &Tokens = Edits.unit().tokens();
  auto GoesToo = [&](TokenIndex At) { return mayBeDropped(Tokens, At); };
  auto Around = statementAround(Tokens, Used.Name);
  for (const cxx::Declaration &Each : namesLastReadIn(Tokens, Last, GoesToo)) {
    StringRef Name = Tokens.text(Each.Name);
    // A #pragma applies to the next statement.
    const cxx::Directive *Above =
        Around ? Tokens.directiveAround(Around->Tokens.Begin - 1) : nullptr;
    if (!Around || Around->IsBareBody ||
        Tokens.findWord(Each.Type, {"typedef", "using"}) != NoToken ||
        Around->Tokens.Begin < Each.Name ||
        (Above && Above->Kind == cxx::DirectiveKind::Other))
      return Edits.review("nothing reads '" + Name + "' any more");
    // For nvcc, a variable that is only cast to void is set but never used.
    bool IsSet = !Tokens.is(Tokens.parent(Each.Name), tok::l_paren) &&
                 Tokens.findWord(Each.Type, {"const", "constexpr"}) == NoToken;
    addLineBefore(Edits, Around->Tokens.Begin,
                  (IsSet ? "(void)&" : "(void)") + Name + ";");
  }
}

/// Whether the call \p List, once it has lost its last argument, has as many as
/// another overload, which may take the stream before that for a number.
static bool mayFitOtherOverload(const TokenStream &Tokens, const Use &Used,
                                const ArgumentList &List) {
  return Tokens.is(List.Open, tok::l_paren) &&
         llvm::is_contained(
             llvm::split(catalog::ruleValue("debug-argument-if-bool",
                                            (Used.Symbol.Name +
                                             "::" + Tokens.text(List.Open - 1))
                                                .str()),
                         ' '),
             std::to_string(List.Arguments.size()));
}

/// A declaration may be chosen by the type that \p List completes, as a
/// specialization or an overload is, and so by its last argument.
static void vetChoiceByType(Patch &Edits, const Use &Used,
                            const ArgumentList &List) {
  const TokenStream &Tokens = Edits.unit().tokens();
  if (Tokens.is(List.Close + 1, tok::coloncolon) ||
      cxx::enclosingFunction(Tokens, Used.Name))
    return;
  TokenIndex Outer = Used.Name;
  while (Tokens.is(Tokens.parent(Outer), tok::l_paren))
    Outer = Tokens.parent(Outer);
  TokenRange Head{cxx::statementBegin(Tokens, Outer), Outer};
  bool IsTemplate = Tokens.text(Head.Begin) == "template";
  if ((!IsTemplate && Outer == Used.Name) ||
      Tokens.findWord(Head, {"using", ":"}) != NoToken)
    return;
  TokenRange Last = List.Arguments.back();
  if (IsTemplate && Last.size() == 1 && Tokens.isWord(Last.Begin) &&
      Tokens.hasWord(Head, Tokens.text(Last)))
    return Edits.refuse(
        byHand("'" + Tokens.text(Last) +
               "' may be deduced from it; delete that template parameter too"));
  Edits.review("another overload or specialization may now have the same type");
}

/// Safe if the argument has no effect, and is either its default or ignored by
/// every build of the file.
Outcome dropTrailingArgument(const SourceUnit &Unit, const Use &Used,
                             const ArgumentList &List) {
  const TokenStream &Tokens = Unit.tokens();
  TokenRange Last = List.Arguments.back();
  SmallVector<Argument> Kept;
  for (unsigned Old = 0; Old + 1 < List.Arguments.size(); ++Old)
    Kept.push_back({Old, ""});
  Patch Edits(Unit, Used);
  if (mayFitOtherOverload(Tokens, Used, List)) {
    StringRef Stream = Tokens.text(List.Arguments[Kept.size() - 1]);
    // The default stream goes without saying.
    if (llvm::is_contained({"0", "NULL", "nullptr", "cudaStreamDefault"},
                           Stream))
      Kept.pop_back();
    else if (Unit.index().isMacroOfProject(Stream))
      Edits.review("if '" + Stream +
                   "' is a number, the call may now fit another overload");
  }
  Edits.reshape(List, Kept);
  keepVariablesUsed(Edits, Used, Last);

  bool IsCall = Tokens.is(List.Open, tok::l_paren);
  if (!IsCall)
    vetChoiceByType(Edits, Used, List);
  bool IsDefault =
      IsCall && (Tokens.text(Last) == "false" || Tokens.text(Last) == "0");
  if (IsCall && !isFreeOfEffects(Unit, Last))
    Edits.review("the argument is no longer evaluated");
  if (!IsDefault && IsCall &&
      oldestRelease(Unit, Used) < catalog::debugArgumentIgnoredSince())
    Edits.review("the oldest toolkits no longer synchronize after each kernel");
  if (!IsDefault && isPorted(Unit, {})) {
    if (!canGuardStatement(Tokens, Used.Name))
      return byHand("another platform may still read the argument; delete it "
                    "under a version guard");
    guardStatement(Edits, VersionTest::of(Used.Symbol.Library,
                                          {Unit.options().To.Major, 0}));
  }
  return Edits.finish("delete the last argument");
}

} // namespace cudamigrate::rewrite
