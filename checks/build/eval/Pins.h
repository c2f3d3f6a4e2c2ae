#ifndef CUDA_MIGRATE_BUILD_EVAL_PINS_H
#define CUDA_MIGRATE_BUILD_EVAL_PINS_H

#include "checks/build/eval/Evaluation.h"
#include "checks/build/ir/Value.h"

namespace cudamigrate::build {

/// The toolkit releases that a file names, and the scopes that they hold for.
class PinFinder {
public:
  explicit PinFinder(const SourceFile &Root);
  void finish(Evaluation &Result);

  /// Runs \p Follow in a job, stage or configuration of its own.
  void inScope(StringRef Name, function_ref<void()> Follow);
  size_t scope() const { return Current; }
  void add(Release Toolkit, Origin Where, bool IsGuessed = false);
  /// Only its name says that \p Variable holds the release.
  void addGuessed(Release Toolkit, Origin Where, StringRef Variable,
                  Convention Guess);
  /// What a text is known to be. One that may be prose does not choose the
  /// toolkit of its scope.
  enum class Kind : std::uint8_t { Any, Packages, Prose };
  void findIn(const Value &Text, Kind Is = Kind::Any);
  /// \p Held as a certain pin, if it was a guessed one and has since chosen an
  /// image or a package.
  Value settled(Value Held, Release To) const;
  size_t confirmed() const { return Confirmed.size(); }

private:
  void findInName(StringRef Name);

  std::vector<Pin> Pins;
  /// The guessed pins that have chosen one.
  std::vector<std::pair<Origin, Release>> Confirmed;
  std::vector<Evaluation::Scope> Scopes{1};
  size_t Current = 0;
};

} // namespace cudamigrate::build

#endif
