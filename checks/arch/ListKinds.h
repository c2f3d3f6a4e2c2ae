#ifndef CUDA_MIGRATE_ARCH_LISTKINDS_H
#define CUDA_MIGRATE_ARCH_LISTKINDS_H

#include "checks/arch/Mentions.h"
#include "checks/conventions/Conventions.h"

/// Which variables, properties and keywords hold lists of architectures.
namespace cudamigrate::arch {

/// What a variable, property or keyword says about the list that it holds.
struct ListKind {
  Mention::Syntax In = Mention::Syntax::OtherList;
  /// Visual Studio and rules_cuda pair a virtual and a real architecture.
  bool HasPairs = false;
  /// The guess by which it is a list of architectures, if no tool defines it.
  std::string Guess;
  /// Why it may be no list of what is built; or empty.
  std::string Doubt;
};

std::optional<ListKind> listHolding(catalog::Content Holds);
/// A list that only \p Name suggests. FOO_CUDA_ARCHITECTURES is written like
/// the tool's list that ends its name.
std::optional<ListKind> listGuessed(StringRef Name, Convention Guess);
/// The list that a tool keeps in \p Name, or else one that the name suggests.
std::optional<ListKind> listNamed(StringRef Name);

} // namespace cudamigrate::arch

#endif
