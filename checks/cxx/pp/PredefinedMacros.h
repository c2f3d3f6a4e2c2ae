#ifndef CUDA_MIGRATE_CXX_PP_PREDEFINEDMACROS_H
#define CUDA_MIGRATE_CXX_PP_PREDEFINEDMACROS_H

#include "checks/core/Language.h"
#include "checks/core/Release.h"
#include "checks/cxx/pp/Condition.h"

namespace cudamigrate {
struct Options;
namespace catalog {
struct StackLibrary;
} // namespace catalog
} // namespace cudamigrate

namespace cudamigrate::cxx {

/// What is known of a macro that the project does not define.
struct PredefinedMacro {
  Truth IsDefined = Truth::Unknown;
  std::optional<std::int64_t> Value;
  bool FollowsToolkit = false;
  /// It is a version macro, and its header has not been included.
  bool LacksHeader = false;
  /// It is a version macro, and its header is only presumed to be included.
  bool PresumesHeader = false;

  bool operator==(const PredefinedMacro &) const = default;
};

/// The macros that the compiler and the headers included so far define.
class PredefinedMacros {
public:
  /// \p Lang is Language::Header for a header that is read on its own.
  PredefinedMacros(const Options &Opts, Release Toolkit, Language Lang);

  /// Takes in an #include that leads outside the project.
  void include(StringRef Header);
  /// Whether a header was included whose contents we do not know.
  bool sawForeignHeader() const { return SawForeign; }
  /// Whether \p Header, one that catalog::headerIncludes() knows, is in.
  bool has(StringRef Header) const;
  /// Whether a header of \p Library is in.
  bool has(const catalog::StackLibrary &Library) const;

  /// __CUDA_ARCH__ is not among them, as it differs from pass to pass.
  PredefinedMacro find(StringRef Name) const;
  /// A library's macro that makes one number of the parts of a version.
  MacroDefinition versionFunction(StringRef Name) const;

private:
  bool hasHeaderOf(StringRef VersionMacro) const;
  PredefinedMacro findLibraryVersion(const catalog::StackLibrary &Library,
                                     StringRef Name) const;

  const Options *Opts;
  Release Toolkit;
  Language Lang;
  SmallVector<StringRef, 3> Included;
  SmallVector<const catalog::StackLibrary *, 2> IncludedLibraries;
  bool SawLibrary = false;
  bool SawForeign = false;
};

} // namespace cudamigrate::cxx

#endif
