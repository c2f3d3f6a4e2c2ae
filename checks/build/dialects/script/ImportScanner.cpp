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
    return Item.ltrim(" \t(").take_while(
        [](char C) { return isIdentifierByte(C) || C == '.'; });
  };
  for (size_t At = 0; (At = findText(Text, Keyword, At)) != StringRef::npos;) {
    StringRef Before = Text.slice(Text.rfind('\n', At) + 1, At).trim(Around);
    StringRef Items = Text.substr(At + Keyword.size()).split('\n').first;
    At += Keyword.size() + Items.size();
    bool HasPackage = Before.consume_front("from");
    if (!llvm::isSpace(Items.empty() ? 0 : Items.front()) ||
        (!HasPackage && !Before.empty()))
      continue;
    for (StringRef Item : llvm::split(Items.split('#').first, ','))
      Visit(HasPackage ? (FirstName(Before) + "." + FirstName(Item)).str()
                       : FirstName(Item).str());
  }
}

} // namespace cudamigrate::build
