#include "checks/build/dialects/script/ImportScanner.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

void forEachImport(StringRef Text, function_ref<void(StringRef)> Visit) {
  constexpr StringLiteral Keyword = "import";
  // A notebook holds each line in quotes.
  constexpr StringLiteral Around = " \t\r\"\xEF\xBB\xBF";
  auto FirstName = [](StringRef Item) {
    return Item.ltrim(" \t\r\n\\(").take_while([](char C) {
      return isIdentifierByte(C) || C == '.';
    });
  };
  for (size_t At = 0; (At = findText(Text, Keyword, At)) != StringRef::npos;) {
    size_t Begin = Text.rfind('\n', At) + 1;
    if (Text.take_front(Begin).rtrim("\r\n").ends_with("\\"))
      Begin = Text.rfind('\n', Begin - 1) + 1;
    StringRef Line = Text.slice(Begin, At).trim(Around);
    At += Keyword.size();
    StringRef Items = Text.slice(At, Text.find_first_of("\n#;", At));
    // After a colon, a bare `import` is more often prose.
    StringRef Before = Line.substr(Line.find_last_of(":;") + 1).ltrim();
    bool HasPackage = !Line.starts_with("#") && Before.consume_front("from");
    if (Items.find_first_of(" \t\\(*") != 0 || (!HasPackage && !Line.empty()))
      continue;
    for (StringRef Item : llvm::split(Items, ','))
      Visit(HasPackage ? (FirstName(Before) + "." + FirstName(Item)).str()
                       : FirstName(Item).str());
  }
}

} // namespace cudamigrate::build
