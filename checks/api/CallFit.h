#ifndef CUDA_MIGRATE_API_CALLFIT_H
#define CUDA_MIGRATE_API_CALLFIT_H

#include "checks/cxx/SourceUnit.h"
#include "checks/cxx/pp/Condition.h"

namespace cudamigrate::api {

/// Whether the call at \p Used compiles with the toolkit \p Under. True if it
/// is no call, or if the function's arguments never changed.
cxx::Truth callFits(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                    Release Under);

/// For a call to which a macro adds arguments: the use with an empty range for
/// each of those. Nothing if the type of one of them would decide.
std::optional<cxx::Use> callWithMacrosCounted(const cxx::SourceUnit &Unit,
                                              const cxx::Use &Used);

/// A variable may be called like a function of the toolkit, such as `max`.
bool isToolkitConstant(StringRef Text);

/// Why \p Argument of \p Used seems to be a structure that a library outside
/// the project supplies; or empty.
std::string guessAboutArgument(const cxx::SourceUnit &Unit,
                               const cxx::Use &Used, cxx::TokenRange Argument);

/// For a call that fits both \p Old and \p New: the argument, a literal 0, that
/// was a number and is now a pointer, so that those after it shift in meaning.
std::optional<unsigned> shiftedArgument(const cxx::SourceUnit &Unit,
                                        const cxx::Use &Used, Release Old,
                                        Release New);

} // namespace cudamigrate::api

#endif
