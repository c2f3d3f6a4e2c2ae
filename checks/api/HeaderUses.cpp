#include "checks/api/HeaderUses.h"
#include "checks/cxx/pp/Contexts.h"

namespace cudamigrate::api {

std::vector<HeaderUse>
includesOfToolkitNames(const cxx::SourceUnit &Unit,
                       function_ref<bool(const catalog::History &)> Wanted) {
  std::vector<HeaderUse> Uses;
  for (const cxx::Directive &Line : Unit.tokens().directives()) {
    std::optional<cxx::IncludedName> Included =
        Unit.tokens().includedName(Line);
    std::optional<catalog::Header> Header =
        Included ? catalog::findHeader(Included->Name) : std::nullopt;
    if (Included && Header && Wanted(Header->Life))
      Uses.push_back({&Line, *Included, *Header});
  }
  return Uses;
}

std::vector<HeaderUse>
headerUses(const cxx::SourceUnit &Unit,
           function_ref<bool(const catalog::History &)> Wanted) {
  std::vector<HeaderUse> Uses = includesOfToolkitNames(Unit, Wanted);
  llvm::erase_if(Uses, [&](const HeaderUse &Used) {
    auto LeavesProject = [&](const cxx::TranslationUnit &Context,
                             const cxx::Reach &) {
      return !Context.findInclude(Unit.file(), Used.Included);
    };
    return !Unit.contexts().find(Used.Included.Range.Begin, LeavesProject);
  });
  return Uses;
}

} // namespace cudamigrate::api
