#include "checks/build/model/LoosePackages.h"
#include "checks/build/ir/ReleaseNames.h"
#include "checks/build/model/DependencyFit.h"
#include "checks/catalog/Libraries.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Whether \p Text starts with a name, any extras, and a bound on its version.
static bool hasBound(StringRef Text) {
  Text = Text.drop_while([](char Byte) {
    return llvm::isAlnum(Byte) || Byte == '-' || Byte == '_' || Byte == '.';
  });
  Text = (Text.starts_with("[") ? Text.split(']').second : Text).ltrim(' ');
  StringRef Version = Text.ltrim("=<>~ ");
  return Version.size() < Text.size() && !Version.empty() &&
         llvm::isDigit(Version[0]);
}

static bool isOld(StringRef Text, bool IsImage, Release To) {
  Word Spelled{Text.str(), "", 0, {}};
  std::optional<PackageSpec> Spec =
      IsImage ? parseImage(Spelled) : parsePackage(Spelled);
  // A bare release, such as cu124, is not a package.
  return Spec && Spec->Stem != "cuda" &&
         (Spec->Known || Spec->Stem == "nvidia/cuda" ||
          !catalog::wheelName(Spec->Stem, To).empty()) &&
         fitOf(*Spec, To) == Fit::Old;
}

std::string firstOldPackage(StringRef Text, Release To) {
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line = Line.trim();
    if (Line.consume_front("FROM ") &&
        isOld(Line.split(' ').first, /*IsImage=*/true, To))
      return Line.split(' ').first.str();
    // On a line of its own, a requirement may have blanks or no version.
    if ((hasBound(Line) ||
         (Line.find_first_of(" \t,") == StringRef::npos && namedMajor(Line))) &&
        isOld(Line, /*IsImage=*/false, To))
      return Line.str();
    if (!Line.contains("==") && !Line.contains("<") && !Line.contains("~="))
      continue;
    for (StringRef Each; !Line.empty();) {
      std::tie(Each, Line) = llvm::getToken(Line, " \t\"'`\\");
      if (hasBound(Each) && isOld(Each, /*IsImage=*/false, To))
        return Each.str();
    }
  }
  return "";
}

} // namespace cudamigrate::build
