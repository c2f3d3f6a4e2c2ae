#include "checks/evidence/SuppliedNames.h"
#include "checks/catalog/Catalog.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::evidence {

/// Whether the copy of CCCL with \p Version is known to lack \p Name, as the
/// toolkit that came with the same version does.
static bool lacks(llvm::VersionTuple Version, StringRef Name) {
  std::optional<catalog::Symbol> Symbol = catalog::findSymbol(Name);
  std::optional<catalog::Header> Header = catalog::findHeader(Name);
  return llvm::any_of(catalog::releases(), [&](Release Each) {
    return catalog::versionMacro("CCCL_MAJOR_VERSION", Each) ==
               Version.getMajor() &&
           catalog::versionMacro("CCCL_MINOR_VERSION", Each) ==
               Version.getMinor().value_or(0) &&
           (Symbol ? !Symbol->Life.usableIn(Each)
                   : Header && !Header->Life.usableIn(Each));
  });
}

std::string judgeSuppliedName(Finding &Found, ArrayRef<build::OwnLibrary> Own) {
  std::string Doubt;
  for (const build::OwnLibrary &Copy : Own) {
    if (Copy.Library != Found.Library ||
        !Found.File->path().starts_with(Copy.Directory + "/") ||
        lacks(Copy.Version, Found.Symbol))
      continue;
    std::string Source = (" its own " + Copy.Library + ", in '" +
                          llvm::sys::path::filename(Copy.Where->path()) + "'")
                             .str();
    // A copy of an unknown version may be as new as the toolkit's.
    if (Copy.IsCertain && (!Copy.Version.empty() || Copy.Library == "NVTX"))
      return "the build brings" + Source;
    Doubt = "the build may bring" + Source;
    restOnGuess(Found, Copy.Guess);
  }
  if (!Doubt.empty() && Found.Level == Severity::Error)
    lowerByDoubt(Found, Doubt);
  return {};
}

} // namespace cudamigrate::evidence
