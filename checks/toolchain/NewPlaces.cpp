#include "checks/toolchain/NewPlaces.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::toolchain {

static bool joinsToPath(const SourceFile &File, StringRef Leaf,
                        const build::BuildModel &Model) {
  auto Joins = [&](const build::Word &Each) {
    return llvm::any_of(Each.Parts, [&](const build::Word::Part &Part) {
      StringRef Text = Each.Text;
      return Part.Spelled.File == &File &&
             Text.slice(Part.InText.Begin, Part.InText.End) == Leaf &&
             Text.find_first_of("/\\.") != StringRef::npos;
    });
  };
  return llvm::any_of(Model.commands(), [&](const build::Command &Line) {
    return llvm::any_of(Line.Words, Joins);
  });
}

bool spellsNewPlace(const SourceFile &File, StringRef Leaf,
                    const build::BuildModel &Model,
                    function_ref<bool(StringRef)> Fits) {
  return Model.spells(File, [&](StringRef Text) {
    return Fits(Text) && (Text != Leaf || joinsToPath(File, Leaf, Model));
  });
}

} // namespace cudamigrate::toolchain
