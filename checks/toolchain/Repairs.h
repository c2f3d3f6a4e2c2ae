#ifndef CUDA_MIGRATE_TOOLCHAIN_REPAIRS_H
#define CUDA_MIGRATE_TOOLCHAIN_REPAIRS_H

#include "checks/build/model/BuildModel.h"
#include "checks/build/model/Links.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/Toolchain.h"
#include "checks/cxx/SourceIndex.h"

/// The fixes of the toolchain checks. Each function gives a finding, which has
/// its place and message already, either a Repair or a ByHand.
namespace cudamigrate::toolchain {

/// \p Directory is the toolkit's include directory, and \p Option the -I or
/// -isystem that passes it, if one does.
void repairCcclInclude(Finding &Found, const build::Word &Directory,
                       const build::Word *Option, StringRef Subdirectory,
                       const build::BuildModel &Model);

/// \p Name is that of a package for CUDA \p Major, whose version the
/// requirement may constrain. \p Current is the package for --to.
void repairWheel(Finding &Found, const build::Word &Name, unsigned Major,
                 bool IsConstrained, StringRef Current,
                 const build::BuildModel &Model, cxx::SourceIndex &Index);

using build::LinkForm;

void repairLinkLibrary(Finding &Found, const build::Command &In,
                       const build::Word &Each, LinkForm How,
                       const catalog::RemovedLibrary &Library,
                       const build::BuildModel &Model);

void repairNvccFlag(Finding &Found, const build::Word &Name,
                    const catalog::NvccFlag &Flag,
                    const build::BuildModel &Model);

/// \p Spelling is the "14" of "-std=c++14", and \p Required is "17", which
/// the toolkits need from \p Since on.
void repairStandard(Finding &Found, const build::Word &Spelling,
                    StringRef Required, Release Since,
                    const build::BuildModel &Model);

/// \p Stale and \p Current are file names. The second is empty if the library
/// is gone.
void repairLibraryName(Finding &Found, StringRef Stale, StringRef Current,
                       const Options &Opts);

/// Sets nvcc's \p Option to false in \p Rules, which compile every source that
/// defines or launches a kernel. They are empty if one source has no rule.
/// \p Alternative is the cure in the source.
void repairLaunch(Finding &Found, ArrayRef<const build::Command *> Rules,
                  StringRef Option, StringRef Alternative,
                  const build::BuildModel &Model);

} // namespace cudamigrate::toolchain

#endif
