#include "checks/cxx/sema/MacroUses.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::cxx {

bool anyUseOfMacro(const SourceUnit &Home, StringRef Macro, UseTest InWrapper,
                   UseTest InCode) {
  llvm::SetVector<StringRef> Macros;
  Macros.insert(Macro);
  auto Search = [&](const SourceUnit &User, StringRef Name) {
    const TokenStream &Tokens = User.tokens();
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (Tokens.text(At) != Name)
        continue;
      const Directive *Line = Tokens.directiveAround(At);
      if (!Line && InCode(User, At))
        return true;
      if (Line && Line->Kind == DirectiveKind::Define &&
          Tokens.macroBody(*Line).contains(At) && InWrapper(User, At))
        Macros.insert(Tokens.text(Line->operands().Begin));
    }
    return false;
  };
  for (size_t I = 0; I < Macros.size(); ++I) {
    // A use at home spares reading the rest of the project.
    if (Search(Home, Macros[I]))
      return true;
    for (const SourceFile *File : Home.index().filesMentioning(Macros[I]))
      if (File != &Home.file() && Search(SourceUnit(Home, *File), Macros[I]))
        return true;
  }
  return false;
}

} // namespace cudamigrate::cxx
