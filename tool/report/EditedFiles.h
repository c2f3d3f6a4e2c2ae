#ifndef CUDA_MIGRATE_REPORT_EDITEDFILES_H
#define CUDA_MIGRATE_REPORT_EDITEDFILES_H

#include "checks/core/Finding.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace cudamigrate::report {

/// The text that an edit applies to, which may lie outside the finding's file.
class EditedFiles {
public:
  /// Empty for a file that the edit creates.
  const SourceFile &operator()(const Finding &Item, const Edit &Change);

private:
  llvm::StringMap<std::unique_ptr<SourceFile>> Others;
};

} // namespace cudamigrate::report

#endif
