#include "checks/build/eval/OtherVersions.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/catalog/Rules.h"

namespace cudamigrate::build {

/// Whether a tool defines \p Name in a file of \p Lang. Apart from Python's
/// own, all such names are CMake's.
static bool isDefinedByTool(StringRef Name, Language Lang) {
  StringRef Owner = catalog::ruleValue("other-tool-version", Name);
  return Owner == "Python" || (!Owner.empty() && Lang == Language::CMake);
}

static std::string guessedVersionIn(const Node &Condition, Language Lang) {
  std::string Guess;
  bool HasNumber = false;
  walk(Condition, [&](const Node &Each) {
    if (Each.Does == Op::Literal)
      HasNumber |= looksLikeReleaseOrArchitecture(Each.spelling());
    if (Each.Does != Op::Variable)
      return;
    std::string Name = plainName(Each.Args[0].spelling()).str();
    if (suggests(Name, Convention::OtherVersion) &&
        !isDefinedByTool(Name, Lang))
      Guess = describeGuess(Name, Convention::OtherVersion);
  });
  return HasNumber ? Guess : "";
}

static bool spellsPlace(const Node &Code, Origin Place) {
  bool Spells = false;
  walk(Code, [&](const Node &Each) {
    for (const Piece &Part : Each.Constant.Pieces)
      Spells |= Part.From.File == Place.File &&
                Part.From.Range.contains(Place.Range.Begin);
  });
  return Spells;
}

std::string guessedVersionAround(const Program &Code, Origin Place) {
  std::string Found;
  walk(Code.Body, [&](const Node &Each) {
    if (Each.Does != Op::If || !Found.empty())
      return;
    if (std::string Guess =
            guessedVersionIn(Each.Args[0], Place.File->language());
        !Guess.empty() && spellsPlace(Each, Place))
      Found = Guess;
  });
  return Found;
}

} // namespace cudamigrate::build
