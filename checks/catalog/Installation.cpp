#include "checks/catalog/Installation.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Table.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/STLExtras.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view Installation, Programs;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

Property installationFact(StringRef Name, Release Under) {
  Table Facts(embedded::Installation);
  Property Found{Facts.lookUp(Name, Under), Under};
  for (Release Each : releases())
    if (Each < Found.Since && Facts.lookUp(Name, Each) == Found.Value)
      Found.Since = Each;
  return Found;
}

std::vector<RemovedProgram> removedPrograms() {
  std::vector<RemovedProgram> All;
  Table(embedded::Programs).forEachRow([&](Row Fields) {
    All.push_back(
        {Fields[0], Fields[1], parseHistory(Fields[2]), Fields[3], Fields[4]});
  });
  return All;
}

bool hasLostWheelDirectory(StringRef Name, Release Under) {
  std::string Stem = (WheelPackage + "-" + Name).str();
  std::replace(Stem.begin(), Stem.end(), '_', '-');
  return wheelName(Stem, Under) == Stem;
}

bool hasSignOfMovedPath(StringRef Text) {
  static const std::vector<StringRef> Signs = ruleNames("moved-path-sign");
  return llvm::any_of(Signs,
                      [&](StringRef Sign) { return containsText(Text, Sign); });
}

} // namespace cudamigrate::catalog
