#ifndef CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKECALL_H
#define CUDA_MIGRATE_BUILD_DIALECTS_CMAKE_CMAKECALL_H

#include "checks/build/ir/Program.h"

namespace cudamigrate::build {

/// One command of a CMake file, as it is written.
struct CMakeCommand {
  struct Argument {
    Node Code;
    bool IsQuoted = false;
  };

  std::string Name; ///< In lower case.
  std::vector<Argument> Args;
  Origin Where;

  /// Argument \p I if it is a plain, unquoted word; otherwise empty.
  std::string keyword(size_t I) const;
  /// The position of \p Keyword, or the number of arguments. Those before \p
  /// From are names of the project's.
  size_t find(StringRef Keyword, size_t From = 0) const;
  /// Likewise for the CACHE of set(), which may also be a name or a value.
  size_t cacheKeyword() const;
  /// The arguments of project() or enable_language() that may be languages.
  std::vector<Argument> languages() const;
  /// Empty text past the last argument.
  Node operator[](size_t I) const;
  /// The arguments from \p Begin up to \p End as one string.
  Node joined(size_t Begin, size_t End = ~size_t{0},
              StringRef Between = ";") const;
  /// Where the numbers after CUDA_ARCHITECTURES begin and end.
  std::pair<size_t, size_t> unquotedArchitectures() const;
};

/// A node that \p Does something with all the arguments of \p Call.
Node withArguments(Op Does, const CMakeCommand &Call);
/// Runs the project's own function, if it has one in the place of CMake's.
Node callIfDefined(const CMakeCommand &Call);

} // namespace cudamigrate::build

#endif
