#include "checks/arch/ListKinds.h"
#include "checks/catalog/BuildNames.h"

namespace cudamigrate::arch {

std::optional<ListKind> listHolding(catalog::Content Holds) {
  switch (Holds) {
  case catalog::Content::CMakeArchitectures:
    return ListKind{Mention::Syntax::CMakeList, false, {}, {}};
  case catalog::Content::TorchArchitectures:
    return ListKind{Mention::Syntax::TorchList, false, {}, {}};
  case catalog::Content::ArchitecturePairs:
    return ListKind{Mention::Syntax::OtherList, /*HasPairs=*/true, {}, {}};
  case catalog::Content::Architectures:
    return ListKind{};
  default:
    return std::nullopt;
  }
}

std::optional<ListKind> listGuessed(StringRef Name, Convention Guess) {
  if (!suggests(Name, Guess))
    return std::nullopt;
  std::optional<ListKind> Kind;
  for (StringRef End = Name; !Kind && !End.empty(); End = End.split('_').second)
    Kind = listHolding(catalog::contentOf(End.upper()));
  ListKind Guessed = Kind.value_or(ListKind());
  Guessed.Guess = describeGuess(Name, Guess);
  return Guessed;
}

std::optional<ListKind> listNamed(StringRef Name) {
  // A key has its path before it, as in env.CUDAARCHS.
  StringRef Last = Name.substr(Name.find_last_of(".: ") + 1);
  // To the preprocessor, these are numbers.
  if (Last == "__CUDA_ARCH__" || Last == "__CUDA_ARCH_LIST__")
    return std::nullopt;
  std::optional<ListKind> Kind = listHolding(catalog::contentOf(Last));
  for (Convention Guess :
       {Convention::ArchitectureList, Convention::CapabilityList})
    if (!Kind)
      Kind = listGuessed(Name, Guess);
  if (Kind && suggests(Name, Convention::ArchitectureBound))
    Kind->Doubt = describeGuess(Name, Convention::ArchitectureBound);
  return Kind;
}

} // namespace cudamigrate::arch
