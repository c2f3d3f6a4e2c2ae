#ifndef CUDA_MIGRATE_BUILD_DIALECTS_SHELL_HEREDOCUMENTS_H
#define CUDA_MIGRATE_BUILD_DIALECTS_SHELL_HEREDOCUMENTS_H

#include "checks/core/Language.h"

namespace cudamigrate::build {

/// What becomes of the text of a here-document.
struct DocumentUse {
  /// Shell or Make; Other if it is not known to hold commands.
  Language Lang = Language::Other;
  /// Whether the script is seen to run them.
  bool IsRun = false;
};

/// \p Line is the text from the command that gets \p Document to the end of its
/// line, and \p After is the script below the document.
DocumentUse useOfDocument(StringRef Line, StringRef Document, StringRef After);

} // namespace cudamigrate::build

#endif
