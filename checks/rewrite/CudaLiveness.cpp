#include "checks/rewrite/CudaLiveness.h"
#include "checks/catalog/Catalog.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/OtherVendors.h"
#include "checks/cxx/pp/Contexts.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// As in `#define cudaMalloc hipMalloc`.
static bool mapsToOtherVendor(const SourceUnit &Home, TokenIndex At) {
  const cxx::Directive *Line = Home.tokens().directiveAround(At);
  if (!Line || Line->Kind != cxx::DirectiveKind::Define)
    return false;
  TokenRange Body = Home.tokens().macroBody(*Line);
  StringRef Name = Body.empty() ? "" : Home.tokens().text(Body.Begin);
  StringRef Macro = Home.tokens().text(Line->operands().Begin);
  // Their name is CUDA's with only the prefix changed.
  auto IsTwin = [&](StringRef Prefix) {
    StringRef Stem = Name, Own = Macro;
    return Stem.consume_front(Prefix) && !Stem.empty() &&
           Own.consume_back(Stem) &&
           (Own.equals_insensitive("cuda") || Own.equals_insensitive("cu") ||
            catalog::findSymbol(("cuda" + Stem).str()));
  };
  return (catalog::ruleLists("other-vendor-name", Name) ||
          llvm::any_of(catalog::ruleNames("other-vendor-prefix"), IsTwin)) &&
         !Home.index().isMacroOfProject(Name);
}

bool isLiveWithCuda(const SourceUnit &Home, Release Toolkit, TokenIndex At) {
  if (Home.isLiveUnder(Toolkit, At))
    return true;
  std::vector<StringRef> Off = Home.contextsUnder(Toolkit).switchesGuessedOff();
  if (Off.empty() || At >= Home.tokens().size() || mapsToOtherVendor(Home, At))
    return false;
  cxx::OtherVendors Vendors(Home.index());
  if (llvm::all_of(Off, [&](StringRef Switch) {
        return Vendors.areChosenBy(Switch, true);
      }))
    return false;
  auto MayBeCuda = [&](const cxx::TranslationUnit &Unit,
                       const cxx::Reach &Where) {
    return !Vendors.areNeededAt(Unit, Home.file(), Where) &&
           llvm::none_of(Off, [&](StringRef Switch) {
             return cxx::assumedTruth(Where.Assumed, Switch, true) ==
                        cxx::Truth::True &&
                    Vendors.areChosenBy(Switch, true);
           });
  };
  return cxx::Contexts(Home.index(), Home.file(), Toolkit,
                       cxx::VendorSwitches::Unknown)
             .find(Home.tokens()[At].Range.Begin, MayBeCuda) != nullptr;
}

bool isLiveWithCuda(cxx::SourceIndex &Index, const TokenStream &Tokens,
                    TokenIndex At) {
  SourceUnit Home(Index, Tokens.file());
  return isLiveWithCuda(Home, Index.options().To,
                        Home.tokens().tokenAt(Tokens[At].Range.Begin));
}

} // namespace cudamigrate::rewrite
