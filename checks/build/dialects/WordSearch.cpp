#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/core/TextSearch.h"

namespace cudamigrate::build {

bool hasName(StringRef Text, StringRef Name,
             function_ref<bool(StringRef)> Fits) {
  for (size_t At = findText(Text, Name); At != StringRef::npos;
       At = findText(Text, Name, At + 1)) {
    StringRef Rest = Text.drop_front(At + Name.size());
    if ((At == 0 || !isIdentifierByte(Text[At - 1])) &&
        (Rest.empty() || !isIdentifierByte(Rest[0])) && (!Fits || Fits(Rest)))
      return true;
  }
  return false;
}

bool grepsFor(StringRef Text, StringRef Name) {
  return hasName(Text, "grep", [&](StringRef Rest) {
    StringRef Before = Text.drop_back(Rest.size());
    return !Before.substr(Before.rfind('\n') + 1).ltrim().starts_with("#") &&
           hasName(Rest.take_front(Rest.find_first_of("\n;&")), Name);
  });
}

bool startsAssignment(StringRef Text) {
  Text = Text.ltrim(" \t").ltrim("+:?");
  return Text.consume_front("=") && !Text.starts_with("=");
}

bool hasPatternFor(StringRef Text, StringRef Extension) {
  for (size_t At = findText(Text, Extension, 1); At != StringRef::npos;
       At = findText(Text, Extension, At + 1))
    if (StringRef("*})%\"'").contains(Text[At - 1]) &&
        Text.substr(At + Extension.size(), 1)
            .take_while(isIdentifierByte)
            .empty())
      return true;
  return false;
}

} // namespace cudamigrate::build
