#include "checks/build/model/FlowInBuild.h"
#include "checks/build/dialects/WordSearch.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

const SourceFile *followFlowThrough(ArrayRef<const SourceFile *> Files,
                                    const BuildModel &Model,
                                    ArrayRef<Origin> Spelled, Carriers &Known,
                                    const TextChange &What) {
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Known.size()) != Known.size();)
    for (const SourceFile *File : Files) {
      bool MayRead =
          llvm::any_of(Spelled,
                       [&](Origin Each) { return Each.File == File; }) ||
          llvm::any_of(Known, [&](StringRef Carrier) {
            return hasName(File->text(), Carrier.split('(').first);
          });
      if (!MayRead)
        continue;
      auto [Lang, Code] = Model.readingOf(*File);
      if (Code && !followFlow(*Code, *File, Lang, Spelled, Known, What))
        return File;
    }
  return nullptr;
}

} // namespace cudamigrate::build
