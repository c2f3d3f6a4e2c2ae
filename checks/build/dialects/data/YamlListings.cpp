#include "checks/build/dialects/FileTrail.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

bool isFilterLine(StringRef Line, const SourceFile &Yaml) {
  StringRef Key = Line.split(':').first;
  return !Line.contains(' ') ||
         (isOneOf(llvm::sys::path::stem(Yaml.path()),
                  {".pre-commit-config", ".pre-commit-hooks"})
              ? isOneOf(Key, {"files", "exclude"})
              : isOneOf(Key, {"paths", "paths-ignore"}));
}

} // namespace cudamigrate::build
