#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPROBE_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKEPROBE_H

#include "checks/build/dialects/RunOrder.h"
#include "checks/build/dialects/cmake/CMakeBranches.h"
#include "checks/core/Finding.h"

namespace cudamigrate::build {

/// The variable that tells the release of the compiler which gets the text of a
/// statement. Testing it is safe where it has its value: it is set on every way
/// to the statement, or on some way to it and on none after it.
class CMakeProbe {
public:
  /// The builds that read the statement. Most statements need none of them.
  using OrderFinder = std::function<std::vector<const RunOrder *>()>;

  CMakeProbe(const SourceFile &File, const Layout &Places,
             const CMakeBranches &Branches, const Layout::Statement &Subject,
             ArrayRef<const Command *> Consumers, OrderFinder Orders);

  StringRef variable() const { return Version; }
  bool isKnown() const { return isKnown(Version) && !mayBeOverwritten(); }
  /// Whether the variable belongs to the compiler of each of \p Consumers, and
  /// the project sets neither of the two behind CMake's back.
  bool tellsReleaseOf(ArrayRef<const Command *> Consumers) const;
  /// The statement further down that makes the release known, if nothing uses
  /// the subject's variable unless that statement has run.
  const Layout::Statement *laterEnabler() const;
  /// The variable in which a line above has put what nvcc says; or empty.
  StringRef earlierAnswer() const;
  /// Lines that look for nvcc as CMake will, and put its version in \p Says.
  /// They serve every guard from \p FirstUse on, where they can.
  Edit askLikelyCompiler(StringRef Says, unsigned FirstUse,
                         StringRef Step) const;

private:
  StringRef versionFor(ArrayRef<const Command *> Consumers) const;
  /// The first statement of the file that always sets \p Variable in time.
  const Layout::Statement *enablerOf(StringRef Variable) const;
  bool isKnown(StringRef Variable) const;
  /// Whether the project may give the variable another value in between.
  bool mayBeOverwritten() const;
  bool isKnownIn(const RunOrder &Order, StringRef Variable) const;

  const SourceFile &File;
  const Layout &Places;
  const CMakeBranches &Branches;
  const Layout::Statement &Subject;
  OrderFinder Orders;
  StringRef Version;
};

} // namespace cudamigrate::build

#endif
