#include "checks/toolchain/PassedOn.h"
#include "checks/build/dialects/Flow.h"
#include "checks/build/dialects/WordSearch.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::toolchain {

bool isWordOnlyPassedOn(build::Origin Spelled, const build::BuildModel &Model) {
  build::Carriers Known;
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Known.size()) != Known.size();)
    for (const SourceFile *File : Model.evaluatedFiles()) {
      auto [Lang, Code] = Model.readingOf(*File);
      bool MayRead =
          File == Spelled.File || llvm::any_of(Known, [&](StringRef Carrier) {
            return build::hasName(File->text(), Carrier.split('(').first);
          });
      if (Code && MayRead &&
          !build::followFlow(*Code, *File, Lang, Spelled, Known,
                             {/*HasOtherLetters=*/true, ""}))
        return false;
    }
  return true;
}

} // namespace cudamigrate::toolchain
