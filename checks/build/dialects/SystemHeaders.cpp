#include "checks/build/dialects/SystemHeaders.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

/// A variable or a function may pass the keyword on. Most commands start with
/// a name of the project's choosing.
static bool passesSystemKeyword(const SourceFile &File, const Layout &Places,
                                const Layout::Statement &Each) {
  ArrayRef<Layout::Item> Words = Places.wordsOf(Each);
  if (Words.empty() ||
      (!Each.assigns() && isOneOf(Each.Name, {"if", "elseif", "else", "endif",
                                              "while", "message"})))
    return false;
  return llvm::any_of(Words.drop_front(Each.Name != "include_directories"),
                      [&](const Layout::Item &Word) {
                        return File.text(Word.Text) == "SYSTEM";
                      });
}

bool marksSystemHeaders(const SourceFile &File, Language Lang,
                        const Layout &Places) {
  if (Lang == Language::Meson)
    return hasName(File.text(), "is_system", [](StringRef Rest) {
      Rest = Rest.ltrim();
      return Rest.consume_front(":") &&
             Rest.ltrim().take_while(isIdentifierByte) != "false";
    });
  return Lang == Language::CMake &&
         llvm::any_of(Places.Statements, [&](const Layout::Statement &Each) {
           return passesSystemKeyword(File, Places, Each);
         });
}

} // namespace cudamigrate::build
