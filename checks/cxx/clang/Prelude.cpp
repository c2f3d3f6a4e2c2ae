#include "checks/cxx/clang/Prelude.h"
#include "checks/cxx/prefilter/WatchList.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/cxx/sema/Enclosure.h"

namespace cudamigrate::embedded {
extern const std::string_view Prelude;
} // namespace cudamigrate::embedded

namespace cudamigrate::cxx {

StringRef preludeText() { return embedded::Prelude; }

StringRef preludeReturnType(StringRef Name) {
  static const SourceFile File("prelude.h", preludeText().str());
  static const TokenStream Tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (Tokens.isWord(At) && Name.ends_with(Tokens.text(At)) &&
        ("::" + namespacesAround(Tokens, At).value_or("") +
         Tokens.text(At).str())
            .ends_with("::" + Name.str()))
      if (std::optional<Declaration> Function = declarationAt(Tokens, At);
          Function && hasVendorPrefix(Tokens.text(Function->TypeName)))
        return Tokens.text(Function->TypeName);
  return {};
}

} // namespace cudamigrate::cxx
