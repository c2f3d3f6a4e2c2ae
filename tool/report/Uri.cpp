#include "tool/report/Uri.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::report {

std::string percentEncoded(StringRef Path) {
  std::string Uri;
  for (char C : Path) {
    if (llvm::isAlnum(C) || StringRef("-._~/").contains(C))
      Uri += C;
    else
      Uri += "%" + llvm::toHex(StringRef(&C, 1));
  }
  return Uri;
}

} // namespace cudamigrate::report
