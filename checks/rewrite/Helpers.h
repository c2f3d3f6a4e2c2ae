#ifndef CUDA_MIGRATE_REWRITE_HELPERS_H
#define CUDA_MIGRATE_REWRITE_HELPERS_H

#include "checks/core/Release.h"
#include "checks/core/SourceFile.h"
#include "checks/cxx/sema/UseFinder.h"

namespace cudamigrate::rewrite {

/// Each helper has an include guard of its own, so that helpers can be appended
/// to a header, and copies of one can meet in a unit.
using cxx::HelperGuardPrefix;

/// Code that fixed sources rely on. It includes no toolkit header and declares
/// nothing unless When holds, so it is harmless in any other build.
struct Helper {
  std::string Name;
  /// The condition under which Code is compiled; empty for always.
  std::string When = {};
  /// Where When fails, Name is a macro for this: the code from before the fix.
  /// Older toolkits and other platforms thus compile the tokens that they did.
  std::string Else = {};
  std::string Code = {};
  /// Of that macro, in parentheses; empty if it has none.
  std::string Parameters = {};
  /// Helpers that Code uses.
  SmallVector<StringRef, 2> Needs = {};
  /// The toolkit's names that Code defines again.
  SmallVector<StringRef, 2> Restores = {};
  /// The helper of this name that version 0.1.0 wrote behaves the same.
  bool SharesEarlierForm = false;
  /// What a release after the one that it imitates does otherwise, if anything.
  StringRef LaterDifference = {};

  /// With its guards, and without a final line break.
  std::string text() const;
  /// The words of Code outside its comments, each once.
  std::vector<StringRef> words() const;
  /// Whether it may stand within `extern "C"`.
  bool suitsCLinkage() const;
  /// Keeps compilers from warning that nothing calls its static functions.
  void allowToBeUnused();
};

/// The helper of helpers/ that is called \p Name, restores it or stands in for
/// it, in the form that behaves as \p From did.
std::optional<Helper> findHelper(StringRef Name, Release From);

/// Whether a word of \p Text is the guard of a helper. A guard of the
/// project's, such as CUDA_COMPAT_H, only starts like one.
bool hasHelperGuard(StringRef Text);

bool holdsHelper(const SourceFile &File, StringRef Name);

/// Whether the code of any helper has the word \p Name.
bool isWordOfHelpers(StringRef Name);

} // namespace cudamigrate::rewrite

#endif
