#include "checks/api/clash/Meeting.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/rewrite/QualifiedCalls.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate {

using namespace cxx;

static bool isOfKind(const Twine &Name, catalog::SymbolKind Kind, Release To) {
  std::optional<catalog::Symbol> Symbol = catalog::findSymbol(Name.str());
  return Symbol && Symbol->Kind == Kind && Symbol->Life.usableIn(To);
}

/// An algorithm takes an execution policy, so its header has Thrust's policies.
/// What Thrust merely takes over from libcu++, such as `get`, is one function.
static bool isThrustAlgorithm(StringRef Name, Release To) {
  return llvm::any_of(catalog::headersDeclaring(Name, To),
                      [&](StringRef Header) {
                        return catalog::bringsIn(
                            Header, "thrust/detail/execution_policy.h", To);
                      });
}

/// Whether the file names a type that leads argument-dependent lookup into
/// cuda::std. A plain iterator of Thrust does not.
static bool mayCarryCudaStd(const SourceUnit &Unit, Release To) {
  const TokenStream &Tokens = Unit.tokens();
  for (TokenIndex At = 2; At < Tokens.size(); ++At) {
    StringRef Word = Tokens.text(At);
    if (catalog::ruleLists("carries-cuda-std", Word) &&
        ((Tokens.is(At - 1, tok::coloncolon) &&
          Tokens.text(At - 2) == "thrust") ||
         declarationsAround(Unit.index(), Unit.file(), Word).empty()))
      return true;
    if (!Tokens.is(At - 1, tok::coloncolon))
      continue;
    StringRef Scope = Tokens.text(At - 2);
    Word.consume_front("make_");
    if ((Scope == "cuda" && Word == "std") ||
        (Scope == "thrust" &&
         isOfKind("cuda::std::" + Word, catalog::SymbolKind::Type, To)))
      return true;
  }
  return false;
}

Findings checkAmbiguousCall(const SourceUnit &Unit) {
  const TokenStream &Tokens = Unit.tokens();
  Release To = Unit.options().To;
  if (!mayCarryCudaStd(Unit, To))
    return {};
  Findings Found;
  for (TokenIndex At = 1; At < Tokens.size(); ++At) {
    if (!Tokens.isWord(At) || !Tokens.is(At + 1, tok::l_paren) ||
        Tokens.is(At - 1, tok::coloncolon) || isMemberAccess(Tokens, At))
      continue;
    StringRef Name = Tokens.text(At);
    std::string Thrusts = ("thrust::" + Name).str();
    std::string Standards = ("cuda::std::" + Name).str();
    if (!isOfKind(Thrusts, catalog::SymbolKind::Function, To) ||
        !isOfKind(Standards, catalog::SymbolKind::Function, To) ||
        !isThrustAlgorithm(Thrusts, To))
      continue;
    auto Headers = [&](Release Under) {
      return catalog::headersDeclaring(Standards, Under);
    };
    auto Met = api::findMeeting(Unit, At, api::HeadersUnder(Headers));
    if (!Met || !Unit.ownNames(*Met->Context).named(Name).empty() ||
        !arrivalOfAny(*Met->Context, catalog::headersDeclaring(Thrusts, To),
                      To))
      continue;
    Met->Doubt.clear();
    Found.push_back(api::clashAt(
        Unit, Tokens[At].Range, Thrusts, *Met, Severity::Warning,
        "this call is ambiguous if an argument involves a tuple, a pair or "
        "another type of libcu++: it also finds '" +
            Standards + "', which " + api::describeArrival(*Met)));
    Found.back().Library = "Thrust";
    rewrite::repairUnqualifiedCall(Unit, At, "thrust", Found.back());
  }
  return Found;
}

} // namespace cudamigrate
