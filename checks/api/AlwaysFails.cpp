#include "checks/api/ApiFinding.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/UseFinder.h"

namespace cudamigrate {

using cxx::TokenIndex;
namespace tok = cxx::tok;

/// Whether the constant at \p At may reach a function whose name starts with
/// \p Callee. Code that only tells records apart by it does not fail.
static bool mayBePassedTo(StringRef Callee, const cxx::TokenStream &Tokens,
                          TokenIndex At) {
  TokenIndex Before = Tokens.previous(At), After = Tokens.next(At);
  if (Tokens.text(Before) == "case" ||
      Tokens.is(Before, tok::equalequal, tok::exclaimequal) ||
      Tokens.is(After, tok::equalequal, tok::exclaimequal))
    return false;
  for (TokenIndex Each = 0; Each < Tokens.size(); ++Each)
    if (Tokens.text(Each).starts_with(Callee) &&
        catalog::findSymbol(Tokens.text(Each)))
      return true;
  return false;
}

Findings checkAlwaysFails(const cxx::SourceUnit &Unit) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  Findings Found;
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isWord(At))
      continue;
    StringRef Name = Tokens.text(At);
    StringRef Family = catalog::ruleValue("fails-when-called", Name);
    bool IsFunction = !Family.empty();
    if (!IsFunction)
      Family = catalog::ruleValue("fails-when-passed", Name);
    if (Family.empty())
      continue;
    std::optional<Release> Since =
        Release::parse(catalog::ruleValue("fails-since", Family));
    if (!Since || Unit.options().To < *Since ||
        (!IsFunction &&
         !mayBePassedTo(catalog::ruleValue("fails-in", Family), Tokens, At)))
      continue;
    std::optional<cxx::Use> Used = cxx::findUseOfStableName(Unit, At);
    if (!Used || !Used->Symbol.Life.usableIn(Unit.options().To) ||
        !api::isWorthWarning(Unit, *Used))
      continue;
    // No error, as the program may never get here, or may handle the result.
    Found.push_back(api::findingAt(
        Unit, *Used, Severity::Warning,
        "'" + Name + "' still compiles, but since CUDA " + Since->str() +
            (IsFunction ? " it" : " a call that takes it") +
            " always returns " + catalog::ruleValue("fails-with", Family),
        api::WithAdvice::No));
    Found.back().ByHand = catalog::ruleValue("fails-advice", Family);
  }
  return Found;
}

} // namespace cudamigrate
