#include "checks/cxx/pp/SwitchNames.h"
#include "checks/catalog/Catalog.h"
#include "llvm/ADT/StringMap.h"

namespace cudamigrate::cxx {

static std::optional<Convention> matchToolkitProbe(StringRef Name) {
  // What the compiler or the toolkit defines does not come from the build.
  if (Name.starts_with("__") || catalog::findSymbol(Name))
    return std::nullopt;
  for (Convention Guess :
       {Convention::VersionMacro, Convention::LibraryVersion})
    if (suggests(Name, Guess))
      return Guess;

  // HAVE_CUDA and USE_CUBLAS_LT are plain switches: a feature has more words.
  constexpr size_t FeatureWords = 2;
  SmallVector<StringRef, 8> Words = wordsOf(Name);
  if (Words.size() <= FeatureWords)
    return std::nullopt;
  StringRef Subject = Name.take_front(
      Words[Words.size() - FeatureWords].begin() - Name.begin());
  for (Convention Guess :
       {Convention::ToolkitFeatureMacro, Convention::LibraryFeatureMacro})
    if (suggests(Subject, Guess))
      return Guess;
  return std::nullopt;
}

std::optional<Convention> guessToolkitProbe(StringRef Name) {
  // Every unit asks about the same few hundred names.
  thread_local llvm::StringMap<std::optional<Convention>> Known;
  auto [Entry, IsNew] = Known.try_emplace(Name);
  if (IsNew)
    Entry->second = matchToolkitProbe(Name);
  return Entry->second;
}

} // namespace cudamigrate::cxx
