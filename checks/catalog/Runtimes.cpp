#include "checks/catalog/Runtimes.h"
#include "checks/catalog/HardwareTable.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view RuntimeLibraries;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

using namespace hardware;

static RuntimeLibrary readLibrary(Row Fields) {
  RuntimeLibrary Library{list(Fields[0]), list(Fields[1]), {}};
  for (StringRef Pair : list(Fields[2])) {
    auto [Version, Major] = Pair.split(':');
    Library.Majors.emplace_back(number(Version), number(Major));
  }
  return Library;
}

ArrayRef<RuntimeLibrary> runtimeLibraries() {
  static const auto All = readAll(embedded::RuntimeLibraries, readLibrary);
  return All;
}

} // namespace cudamigrate::catalog
