#include "checks/rewrite/QualifiedCalls.h"
#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

void repairUnqualifiedCall(const SourceUnit &Unit, TokenIndex Name,
                           StringRef Namespace, Finding &Found) {
  std::string Qualified = (Namespace + "::" + Unit.tokens().text(Name)).str();
  Patch Edits(Unit, Name);
  Edits.rename({Name, Name + 1}, Qualified);
  Edits.review("the call may have meant the function of another namespace");
  settle(Edits.finish("call '" + Qualified + "'"), Found);
}

} // namespace cudamigrate::rewrite
