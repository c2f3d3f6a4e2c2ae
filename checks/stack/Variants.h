#ifndef CUDA_MIGRATE_STACK_VARIANTS_H
#define CUDA_MIGRATE_STACK_VARIANTS_H

#include "checks/build/model/BuildModel.h"
#include "checks/build/model/Dependency.h"
#include <map>

namespace cudamigrate::stack {

/// Tells a dependency that was left behind from one that is offered beside its
/// successor. Each query is about a dependency that is Fit::Old.
class Variants {
public:
  explicit Variants(const build::BuildModel &Model);

  /// What has moved the environment of \p Old to the new major, if anything.
  const build::Dependency *movedBy(const build::Dependency &Old) const;
  /// Whether its file asks for the new build as an alternative to it.
  bool hasAlternative(const build::Dependency &Old) const;
  /// What suggests that it is not meant for the new toolkit; or empty.
  std::string guessAgainst(const build::Dependency &Old) const;

private:
  using Group = std::vector<const build::Dependency *>;

  /// The dependencies of the project with the stem of \p Each.
  const Group &alike(const build::Dependency &Each) const;
  bool hasAlternativeInPlace(const build::Dependency &Old) const;
  bool isNamedForNew(const build::Dependency &Each) const;

  Release To;
  std::map<StringRef, Group> ByStem;
  /// By environment, what ties it to the new major; its image if that does.
  std::map<unsigned, const build::Dependency *> Movers;
  /// The environments that install one package for both majors.
  std::vector<unsigned> ForBoth;
  bool HasNamedVariant = false;
};

} // namespace cudamigrate::stack

#endif
