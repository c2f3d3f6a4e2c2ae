#include "checks/cxx/sema/MacroSearch.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::cxx {

SmallVector<MacroDefinition, 2>
definitionsInFile(SourceIndex &Index, const SourceFile &File, StringRef Name) {
  SmallVector<MacroDefinition, 2> Found;
  const TokenStream &Tokens = Index.directives(File);
  for (const Directive &Line : Tokens.directives())
    if (Line.Kind == DirectiveKind::Define &&
        Tokens.text(Line.operands().Begin) == Name)
      Found.push_back({&Tokens, &Line});
  return Found;
}

SmallVector<MacroDefinition, 2> allDefinitionsOf(SourceIndex &Index,
                                                 StringRef Name) {
  return Index.rememberAs<SmallVector<MacroDefinition, 2>>(
      "definitions of " + Name, [&] {
        SmallVector<MacroDefinition, 2> Found;
        for (const SourceFile *File : Index.filesMentioning(Name))
          llvm::append_range(Found, definitionsInFile(Index, *File, Name));
        return Found;
      });
}

} // namespace cudamigrate::cxx
