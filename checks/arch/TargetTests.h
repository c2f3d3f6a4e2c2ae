#ifndef CUDA_MIGRATE_ARCH_TARGETTESTS_H
#define CUDA_MIGRATE_ARCH_TARGETTESTS_H

#include "checks/arch/SourceBranches.h"

namespace cudamigrate::arch {

inline constexpr StringLiteral TargetMacro = "__CUDA_ARCH__";

/// The number that \p Text is; nothing for anything else.
std::optional<unsigned> plainNumber(StringRef Text);

bool mayAskForTarget(StringRef Text);
/// Whether \p Text has a piece of the target's macro, and pastes words.
bool mayPasteTarget(StringRef Text);
/// Whether a line of \p File that is no comment of a script may ask for the
/// target, as an option that defines a macro does.
bool asksOutsideComments(const SourceFile &File);

/// Whether \p File only asks if there is a target, or compares it with numbers
/// that give \p Old and \p New the same answer.
bool readsTheSame(const SourceFile &File, unsigned Old, unsigned New);
/// Finds an #error that \p New may reach and \p Old does not.
std::optional<UnreadySource> judgeBranches(const SourceFile &File, unsigned Old,
                                           unsigned New);

} // namespace cudamigrate::arch

#endif
