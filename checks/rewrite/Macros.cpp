#include "checks/rewrite/Macros.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/OwnOperators.h"
#include "checks/rewrite/Statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::rewrite {

using cxx::MacroDefinition;

SmallVector<MacroDefinition, 2> definitionsOf(const SourceUnit &Unit,
                                              StringRef Name) {
  auto All = allDefinitionsOf(Unit.index(), Name);
  auto Near = All;
  llvm::erase_if(Near, [&](MacroDefinition Each) {
    return !llvm::is_contained(Unit.includedFiles(), &Each.Tokens->file());
  });
  return Near.empty() ? All : Near;
}

bool namesFreely(MacroDefinition Macro, StringRef Name) {
  const TokenStream &Tokens = *Macro.Tokens;
  auto Parameters = Tokens.macroParameters(*Macro.Line);
  if (Parameters && llvm::is_contained(*Parameters, Name))
    return false;
  for (TokenIndex At = Macro.body().Begin; At < Macro.body().End; ++At)
    if (Tokens.text(At) == Name && !cxx::isMemberAccess(Tokens, At))
      return true;
  return false;
}

bool usesMacroThat(const SourceUnit &Unit, TokenRange Range,
                   function_ref<bool(MacroDefinition)> Test) {
  llvm::SetVector<StringRef> Words;
  auto AddWords = [&](const TokenStream &Tokens, TokenRange Part) {
    for (TokenIndex At = Part.Begin; At < Part.End; ++At)
      if (Tokens.isWord(At))
        Words.insert(Tokens.text(At));
  };
  AddWords(Unit.tokens(), Range);
  // There are too many words to search the project for each.
  const cxx::TranslationUnit *Context =
      Unit.contexts().find(Unit.tokens().bytes(Range).Begin);
  if (!Context)
    Context = &Unit.contexts().alone();
  for (size_t Done = 0; Done < Words.size(); ++Done) {
    SmallVector<MacroDefinition, 2> Macros;
    for (const SourceFile *File : Context->files())
      llvm::append_range(
          Macros, cxx::definitionsInFile(Unit.index(), *File, Words[Done]));
    for (MacroDefinition Macro : Macros) {
      if (Test(Macro))
        return true;
      AddWords(*Macro.Tokens, Macro.body());
    }
  }
  return false;
}

bool isInMacroArguments(cxx::SourceIndex &Index, const TokenStream &Tokens,
                        TokenIndex At) {
  TokenIndex Open = Tokens.parent(At);
  return Tokens.is(Open, tok::l_paren) && Tokens.isWord(Open - 1) &&
         Index.isMacroOfProject(Tokens.text(Open - 1));
}

bool isFreeOfEffects(const SourceUnit &Unit, TokenRange Expression) {
  return !spellsEffect(Unit.tokens(), Expression) &&
         !mayRunOwnOperator(Unit, Expression) &&
         !usesMacroThat(Unit, Expression, [](MacroDefinition Macro) {
           return spellsEffect(*Macro.Tokens, Macro.body());
         });
}

} // namespace cudamigrate::rewrite
