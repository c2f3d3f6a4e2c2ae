#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/SwitchedNames.h"
#include "checks/rewrite/ToolkitNames.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Safe unless a macro quotes the call: every release has the free function,
/// in the header of the tuple. The calls of a chain change together, as the
/// type of a later one's object is not known once an earlier one has changed.
Outcome useFreeGet(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  TokenRange Access = cxx::postfixExpression(Tokens, Used.Name);
  Patch Edits(Unit, Used);
  Edits.reviewIfQuoted(Used.Name);
  refuseIfWrapped(Edits);
  std::string Get = spellNamespace(Unit, "thrust") + "::get";
  if (Get[0] == ':' &&
      Unit.file().text().take_front(Tokens.bytes(Access).Begin).ends_with(":"))
    Get.insert(0, " ");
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
    Edits.insert(Tokens.bytes(Access).Begin,
                 Get + oneLine(Tokens, {Index->Open, Call->Open}) +
                     (Tokens.is(Operator, tok::arrow) ? "(*" : "("));
    Edits.replace(TokenRange{Operator, Call->Close}, "");
  }
  return Edits.finish("use 'thrust::get'");
}

} // namespace cudamigrate::rewrite
