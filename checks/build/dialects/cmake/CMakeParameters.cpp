#include "checks/build/dialects/cmake/CMakeParameters.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Whether \p Body reads `ARGV<n>` for \p Position or a later one.
static bool readsNumbered(StringRef Body, size_t Position) {
  return llvm::any_of(
      llvm::drop_begin(llvm::split(Body, "ARGV")), [&](StringRef Rest) {
        size_t Number = 0;
        return !Rest.consumeInteger(10, Number) && Number >= Position;
      });
}

static bool bindsIn(const SourceFile &File, const Layout &Places,
                    StringRef Name, size_t Position) {
  return llvm::any_of(Places.Statements, [&](const Layout::Statement &Each) {
    ArrayRef<Layout::Item> Words = Places.wordsOf(Each);
    if (isOneOf(Each.Name, {"function", "macro"}) &&
        Words.size() > Position + 1 &&
        File.text(Words[0].Text).equals_insensitive(Name))
      return true;
    unsigned Function = Places.functionOf(Each.Block);
    return Function && Name.equals_insensitive(Places.Blocks[Function].Name) &&
           readsNumbered(File.text(Each.Range), Position);
  });
}

bool isBoundByPosition(const Layout::Statement &Call, size_t Position,
                       const BuildModel &Model) {
  return Call.Is == Layout::Statement::Runs &&
         llvm::any_of(
             Model.filesIn(Language::CMake), [&](const SourceFile *File) {
               const Program *Code =
                   File->text().contains_insensitive(Call.Name)
                       ? Model.readingOf(*File).Read
                       : nullptr;
               return Code && bindsIn(*File, Code->Places, Call.Name, Position);
             });
}

} // namespace cudamigrate::build
