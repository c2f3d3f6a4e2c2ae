#ifndef CUDA_MIGRATE_ARCH_DEPENDENCE_H
#define CUDA_MIGRATE_ARCH_DEPENDENCE_H

#include "checks/arch/Entries.h"
#include "checks/cxx/SourceIndex.h"

/// What a build makes of an entry, other than a target for the compiler.
namespace cudamigrate::arch {

/// Whether the other items of its list must keep their places. \p LeavesOne
/// says that no more than one of them stays.
bool holdsPosition(const build::BuildModel &Build, cxx::SourceIndex &Index,
                   const Entry &Going, bool LeavesOne);

/// Whether the build looks the entry up in a table that lacks \p New.
bool lacksEntryFor(const build::BuildModel &Build, cxx::SourceIndex &Index,
                   const Entry &Going, StringRef New);

/// A name that the build forms of the entry, such as an output's or a macro's,
/// and that a file of the project spells out; empty if there is none. If the
/// entry \p IsReplaced, a source of that name counts too.
std::string nameFormedOf(const build::BuildModel &Build, const Entry &Going,
                         bool IsReplaced);

/// How the entry's own file is seen to fail without it, and with the number
/// \p New in its place unless that is empty; empty if it is not.
std::string failureWithout(const Entry &Going, StringRef New);

/// A macro to which an option or a generated header gives the entry's number.
struct NumberMacro {
  StringRef Name;
  /// A source whose #if compares it with single values.
  const SourceFile *User = nullptr;
};
std::optional<NumberMacro> macroMatchedBy(const build::BuildModel &Build,
                                          const Entry &Going);

} // namespace cudamigrate::arch

#endif
