#ifndef CUDA_MIGRATE_REWRITE_SPELLINGS_H
#define CUDA_MIGRATE_REWRITE_SPELLINGS_H

#include "checks/rewrite/Patch.h"

namespace cudamigrate::rewrite {

/// What a fix does with a name of the toolkit.
enum class NameRole : std::uint8_t { Retired, Written };

/// A file, of whatever kind, that spells \p Name other than plainly and that
/// bears on \p Unit; null if there is none. These are the plain spellings:
///
/// - a call of a function, or a macro that only stands for the name and is
///   itself used plainly;
/// - a string within a function that calls it, or a longer string anywhere;
/// - for a name that is Written, any other use in a function or macro;
/// - a use of a type, constant or macro that does not declare, define or, if it
///   is Retired, test it;
/// - a call in a script, a comment, a helper of ours, code for another vendor.
const SourceFile *fileThatObscures(const SourceUnit &Unit,
                                   const catalog::Symbol &Name, NameRole Role);

} // namespace cudamigrate::rewrite

#endif
