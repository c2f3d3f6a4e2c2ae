#include "checks/core/WholeNames.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

static bool isInWholeName(char Byte) {
  return llvm::isAlnum(Byte) || Byte == '_' || Byte == '-';
}

bool endsBeforeName(StringRef Before) {
  size_t Begin = Before.size();
  while (Begin > 0 && isInWholeName(Before[Begin - 1]))
    --Begin;
  StringRef Joined = Before.substr(Begin);
  // A dash alone is that of ${NAME:-default}.
  if (Joined.empty() || Joined == "-" || Joined == "-l")
    return true;
  // The letter of \n or %s.
  return Joined.size() == 1 && Begin > 0 &&
         StringRef("\\%").contains(Before[Begin - 1]);
}

bool startsAfterName(StringRef After) {
  return After.empty() || !isInWholeName(After.front());
}

bool hasNameStart(StringRef Text, StringRef Start,
                  function_ref<bool(StringRef)> Fits) {
  for (size_t At = findText(Text, Start); At != StringRef::npos;
       At = findText(Text, Start, At + 1))
    if (endsBeforeName(Text.take_front(At)) &&
        Fits(Text.substr(At + Start.size())))
      return true;
  return false;
}

} // namespace cudamigrate
