#include "checks/rewrite/ToolkitNames.h"
#include "checks/catalog/Rules.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

Expected<std::string> spellToolkitName(const SourceUnit &Unit, TokenIndex At,
                                       StringRef Name) {
  if (Name.contains("::"))
    return Name.str();
  bool IsHidden = false;
  bool IsRedefined = llvm::any_of(
      allDefinitionsOf(Unit.index(), Name), [&](cxx::MacroDefinition Macro) {
        return llvm::is_contained(filesCompiledWith(Unit),
                                  &Macro.Tokens->file()) &&
               isLiveWithCuda(Unit.index(), *Macro.Tokens,
                              Macro.Line->Tokens.Begin);
      });
  for (const cxx::OwnDeclaration &Own : declarationsOf(Unit, Name)) {
    if (!isLiveWithCuda(Unit.index(), *Own.Tokens, Own.Parts.Name))
      continue;
    TokenIndex Scope = Own.Tokens->parent(Own.Parts.Name);
    bool IsGlobal =
        Scope == NoToken || Own.Tokens->isString(Own.Tokens->previous(Scope));
    (IsGlobal ? IsRedefined : IsHidden) = true;
  }
  if (IsRedefined || (IsHidden && Unit.mayBeC()))
    return byHand("the project has a '" + Name +
                  "' of its own; call the toolkit's by hand");
  bool IsQualified =
      Unit.tokens().is(Unit.tokens().previous(At), tok::coloncolon);
  return ((IsHidden || IsQualified ? "::" : "") + Name).str();
}

void refuseIfWrapped(Patch &Edits) {
  cxx::SourceIndex &Index = Edits.unit().index();
  for (StringRef Macro : catalog::ruleNames("wraps-namespace"))
    if (Index.isMacroOfProject(Macro) || Index.anyBuildDefines(Macro))
      return Edits.refuse(
          byHand("the project moves the library's namespace with '" + Macro +
                 "'; port this under that name"));
}

std::string spellNamespace(const SourceUnit &Unit, StringRef Namespace) {
  auto IsNested = [&](const SourceFile *File) {
    if (!Unit.index().hasWord(*File, Namespace))
      return false;
    const TokenStream &Tokens = Unit.index().tokens(*File);
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (Tokens.text(At) == Namespace &&
          Tokens.is(At + 1, tok::l_brace, tok::coloncolon) &&
          Tokens.text(cxx::qualifiedName(Tokens, At).Begin - 1) ==
              "namespace" &&
          Tokens.text(cxx::qualifiedName(Tokens, At).Begin - 2) != "using" &&
          (Tokens.parent(At) != NoToken || Tokens.is(At - 1, tok::coloncolon)))
        return true;
    return false;
  };
  bool IsHidden =
      llvm::any_of(filesCompiledWith(Unit), IsNested) ||
      llvm::any_of(declarationsOf(Unit, Namespace),
                   [](const cxx::OwnDeclaration &Own) {
                     return Own.Kind != cxx::OwnDeclaration::Role::Value;
                   });
  return ((IsHidden ? "::" : "") + Namespace).str();
}

std::string standInPrefix(const SourceUnit &Unit, const Use &Used) {
  StringRef Namespace = Used.Symbol.outermostScope();
  bool IsGlobal = Unit.tokens().is(Used.Spelling.Begin, tok::coloncolon) ||
                  spellNamespace(Unit, Namespace) != Namespace;
  return IsGlobal ? "::" : "";
}

} // namespace cudamigrate::rewrite
