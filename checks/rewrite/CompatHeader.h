#ifndef CUDA_MIGRATE_REWRITE_COMPATHEADER_H
#define CUDA_MIGRATE_REWRITE_COMPATHEADER_H

#include "checks/cxx/SourceIndex.h"

/// Finds the compatibility header that serves a file.
namespace cudamigrate::rewrite {

inline constexpr StringLiteral CompatHeaderName = "cuda_version_compat.h";
/// How a new compatibility header starts. Its code cannot suit the warnings of
/// every project, so it counts as a system header.
inline constexpr StringLiteral CompatHeaderPreamble =
    "/* Lets this project build with CUDA toolkits on both sides of an API "
    "change. */\n"
    "#if defined(__GNUC__) && __INCLUDE_LEVEL__\n"
    "#pragma GCC system_header\n"
    "#endif\n";

/// Whether a fix created \p File for helpers, even if it was renamed since.
bool isCompatHeader(const SourceFile &File);

/// Whether it is such a header, or one of the project's that stands in its
/// place, and whose code counts like any other.
bool takesHelpers(const SourceFile &File);

/// The innermost directory around \p Path that may be packaged or built by
/// itself, else the root. Its files share no header with those outside.
StringRef packageOf(const Project &Tree, StringRef Path);

/// The configured header, else one that \p User includes, else the nearest in
/// its package, else a new one beside \p User.
std::string compatHeaderFor(cxx::SourceIndex &Index, const SourceFile &User);

/// How an #include in \p Includer names \p Path without any include directory.
std::string relativeName(StringRef Path, const SourceFile &Includer);

/// Version 0.1.0 wrote helpers that include the toolkit's headers in any build.
bool hasEarlierHelpers(const SourceFile *Header);

} // namespace cudamigrate::rewrite

#endif
