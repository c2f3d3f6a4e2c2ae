#include "checks/build/ir/ReleaseNames.h"
#include "checks/catalog/Catalog.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Whether a number is near enough to the known majors to be taken for one.
static bool isPlausibleMajor(unsigned Major) {
  constexpr unsigned Margin = 2;
  return Major + Margin >= catalog::releases().front().Major &&
         Major <= catalog::releases().back().Major + Margin;
}

std::optional<Release> parseToolkitVersion(StringRef Text) {
  Text.consume_front("cuda") || Text.consume_front("cu") ||
      Text.consume_front("v");
  unsigned Major = 0, Minor = 0;
  if (Text.consumeInteger(10, Major))
    return std::nullopt;
  if (Major >= 1000) {
    Minor = Major % 1000 / 10;
    Major /= 1000;
  } else if (Major >= 100) {
    Minor = Major % 10;
    Major /= 10;
  } else if (!Text.empty() && StringRef(".-_").contains(Text[0])) {
    Text.drop_front().take_while(llvm::isDigit).getAsInteger(10, Minor);
  }
  if (!isPlausibleMajor(Major))
    return std::nullopt;
  return Release{Major, Minor};
}

/// \p ShortDigits is how many digits must follow a mere "cu".
static std::vector<NamedRelease> releasesIn(StringRef Text,
                                            size_t ShortDigits) {
  std::vector<NamedRelease> Found;
  for (size_t At = 0; At + 1 < Text.size(); ++At) {
    if (llvm::toLower(Text[At]) != 'c' || llvm::toLower(Text[At + 1]) != 'u' ||
        (At > 0 && llvm::isAlpha(Text[At - 1])))
      continue;
    StringRef Rest = Text.substr(At + 2);
    bool IsShort = !Rest.consume_front_insensitive("da");
    if (!IsShort) {
      Rest = Rest.ltrim("-_");
      if (StringRef Word = Rest.take_while(llvm::isAlpha); llvm::is_contained(
              wordsOf(Convention::PinningName), "cuda" + Word.lower()))
        Rest = Rest.substr(Word.size());
      Rest = Rest.ltrim("-_:=/\\v ");
    }
    size_t Digits = Rest.take_while(llvm::isDigit).size();
    if (Digits < (IsShort ? ShortDigits : 2) || Digits > 3)
      continue;
    if (std::optional<Release> Toolkit = parseToolkitVersion(Rest)) {
      StringRef Version =
          Rest.take_while([](char C) { return llvm::isDigit(C) || C == '.'; })
              .rtrim('.');
      Found.push_back(
          {*Toolkit, {unsigned(At), unsigned(Version.end() - Text.begin())}});
    }
  }
  return Found;
}

// cu12 ends the name of a wheel; cu124 names a release.
std::vector<NamedRelease> namedReleases(StringRef Text) {
  return releasesIn(Text, 3);
}

std::optional<NamedRelease> namedMajor(StringRef Text) {
  std::vector<NamedRelease> Found = releasesIn(Text, 2);
  return Found.empty() ? std::nullopt : std::optional(Found.front());
}

} // namespace cudamigrate::build
