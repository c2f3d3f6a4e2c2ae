#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

bool isTakenWithin(const SourceUnit &Unit, TokenRange Function,
                   StringRef Name) {
  const TokenStream &Tokens = Unit.tokens();
  for (TokenIndex At = Function.Begin; At < Function.End; ++At)
    if (Tokens.text(At) == Name && !cxx::isMemberAccess(Tokens, At))
      return true;
  // Hiding a member or a global fails a build with -Wshadow and -Werror.
  return llvm::any_of(declarationsOf(Unit, Name),
                      [](const cxx::OwnDeclaration &Own) {
                        return Own.Scope != cxx::OwnDeclaration::Level::Local;
                      }) ||
         !allDefinitionsOf(Unit.index(), Name).empty() ||
         usesMacroThat(Unit, Function, [&](cxx::MacroDefinition Macro) {
           return namesFreely(Macro, Name);
         });
}

std::string firstFree(const Twine &Wanted,
                      function_ref<bool(StringRef)> IsTaken) {
  std::string Name = Wanted.str();
  for (unsigned Number = 2; IsTaken(Name); ++Number)
    Name = (Wanted + Twine(Number)).str();
  return Name;
}

} // namespace cudamigrate::rewrite
