#include "checks/arch/Support.h"
#include <map>

namespace cudamigrate::arch {

using catalog::Architecture;

bool isSupported(Architecture Target, Release Under) {
  return catalog::architectureHistory(Target).usableIn(Under);
}

std::optional<Architecture> newName(Architecture Target, Release Under) {
  std::optional<Architecture> New = catalog::renumbered(Target);
  return New && isSupported(*New, Under) ? New : std::nullopt;
}

Architecture oldestTarget(Release Under) {
  // Asked for each item of each list.
  thread_local std::map<Release, Architecture> Known;
  auto [Oldest, IsNew] = Known.try_emplace(Under);
  if (IsNew)
    Oldest->second = catalog::architectures(Under).front();
  return Oldest->second;
}

} // namespace cudamigrate::arch
