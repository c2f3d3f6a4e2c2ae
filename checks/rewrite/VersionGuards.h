#ifndef CUDA_MIGRATE_REWRITE_VERSIONGUARDS_H
#define CUDA_MIGRATE_REWRITE_VERSIONGUARDS_H

#include "checks/rewrite/Patch.h"

/// Version guards. Each takes the old path where it cannot tell the release.
namespace cudamigrate::rewrite {

/// With more uses of one name in a file, a helper takes over.
inline constexpr unsigned MaxGuardsPerName = 2;

/// Tells the releases from one on from those before it.
struct VersionTest {
  StringRef Macro;
  StringRef Header; ///< That defines Macro.
  std::int64_t Value = 0;

  /// Tests the runtime's macro if \p Library has none that changes at \p Since.
  static VersionTest of(StringRef Library, Release Since);
  /// The test for the release that removed the name of \p Used.
  static VersionTest ofRemoval(const SourceUnit &Unit, const Use &Used);
  std::string isNew() const;
  std::string isOld() const;
  /// As isNew(), for a place that a build without the library may read.
  std::string isDefinedAndNew() const;
};

/// \p Condition, made to fail on other platforms if the project defines one of
/// its version macros for them. Refuses the fix if it does so for CUDA too.
std::string confinedToToolkit(Patch &Edits, StringRef Condition);
/// Includes the header that defines the macro of \p Test, if the site may lack
/// it.
void includeVersionHeader(Patch &Edits, const VersionTest &Test);

/// Whether a version guard around the statement of \p Used reads better than a
/// helper: the statement allows one, and few would repeat it.
bool prefersGuard(const SourceUnit &Unit, const Use &Used);
/// Whether \p Site is in a whole statement on lines of its own, outside any
/// macro's body or arguments.
bool canGuardStatement(const TokenStream &Tokens, TokenIndex Site);
/// Makes the edits gathered so far in a copy of the site's statement, under
/// \p Condition, and keeps it as it is otherwise. Needs canGuardStatement().
void guardStatement(Patch &Edits, StringRef Condition);
void guardStatement(Patch &Edits, const VersionTest &Test);
/// Leaves \p Range to old releases and other platforms alone.
void keepForOldReleases(Patch &Edits, TokenRange Range,
                        const VersionTest &Test);

} // namespace cudamigrate::rewrite

#endif
