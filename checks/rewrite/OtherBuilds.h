#ifndef CUDA_MIGRATE_REWRITE_OTHERBUILDS_H
#define CUDA_MIGRATE_REWRITE_OTHERBUILDS_H

#include "checks/rewrite/Patch.h"

/// Whether a build other than the project's CUDA one reads a file. Each answer
/// errs towards yes, which only costs a more conservative form of fix.
namespace cudamigrate::rewrite {

/// \p Condition, made false in a build for HIP or another platform.
std::string unlessOtherPlatform(const Twine &Condition);

/// A header that \p File includes, and that is neither the project's nor the
/// system's, the toolkit's or another vendor's; or empty.
StringRef foreignHeaderOf(cxx::SourceIndex &Index, const SourceFile &File);

/// Whether HIP or another platform also compiles the file, or the project maps
/// or stubs one of the toolkit's \p Names. Such a build knows only the names
/// that the file uses today.
bool isPorted(const SourceUnit &Unit, ArrayRef<StringRef> Names);
/// The same, or only a foreign header can give the file \p Names of the runtime
/// or the driver. That is enough to choose a form of fix, but not to refuse
/// one.
bool mayBeImitated(const SourceUnit &Unit, ArrayRef<StringRef> Names);
/// Whether only a foreign header can give the file the namespace \p Scope,
/// which it may make an alias of another platform's.
bool getsLibrarySecondHand(const SourceUnit &Unit, StringRef Scope);

/// Whether a unit that need not include a toolkit header holds the file.
bool isReadWithoutCuda(const SourceUnit &Unit);

/// Whether the file is a header that a unit without CUDA can include, because
/// \p Site is in a macro or under a condition.
bool servesBuildWithoutCuda(const SourceUnit &Unit, TokenIndex Site);

} // namespace cudamigrate::rewrite

#endif
