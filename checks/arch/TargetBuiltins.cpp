#include "checks/arch/TargetBuiltins.h"
#include "checks/arch/TargetTests.h"
#include "checks/catalog/Rules.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::arch {

/// Whether the function whose name is at \p At is one that the toolkit has for
/// \p New but not for \p Old.
static bool arrivesWithTarget(const cxx::TokenStream &Tokens,
                              cxx::TokenIndex At, unsigned Old, unsigned New) {
  for (StringRef Each :
       llvm::split(catalog::ruleValue("from-target", Tokens.text(At)), ' ')) {
    auto [Target, Type] = Each.split(':');
    unsigned First = plainNumber(Target).value_or(0);
    if (Old < First && First <= New &&
        (Type.empty() || Tokens.hasWord({At + 2, At + 4}, Type)))
      return true;
  }
  return false;
}

/// Whether an unqualified call outside the namespace \p Body finds its names.
static bool isOpened(const cxx::TokenStream &Tokens, cxx::TokenIndex Body) {
  if (!Tokens.isWord(Body - 1) || Tokens.text(Body - 1) == "namespace" ||
      Tokens.text(Body - 3) == "inline")
    return true;
  for (cxx::TokenIndex At = Body; At < Tokens.size(); ++At)
    if (Tokens.text(At) == Tokens.text(Body - 1) &&
        Tokens.text(cxx::statementBegin(Tokens, At)) == "using")
      return true;
  return false;
}

std::optional<UnreadySource> judgeDefinitions(const SourceFile &File,
                                              unsigned Old, unsigned New) {
  static const std::vector<StringRef> Names = catalog::ruleNames("from-target");
  if (llvm::none_of(Names, [&](StringRef Name) {
        return containsText(File.text(), Name);
      }))
    return std::nullopt;
  cxx::TokenStream Tokens(File);
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    cxx::TokenIndex Scope = Tokens.parent(At);
    auto Parameters =
        Tokens.isWord(At) &&
                !catalog::ruleValue("from-target", Tokens.text(At)).empty() &&
                (Scope == cxx::NoToken || cxx::isNamespaceBody(Tokens, Scope))
            ? cxx::callOf(Tokens, At)
            : std::nullopt;
    if (!Parameters || !Tokens.is(Parameters->Close + 1, cxx::tok::l_brace) ||
        !arrivesWithTarget(Tokens, At, Old, New))
      continue;
    // In a namespace it hides the toolkit's, unless a call finds both.
    bool IsOpened = Scope != cxx::NoToken && isOpened(Tokens, Scope);
    if (Scope != cxx::NoToken && !IsOpened && isMainFile(File.language()))
      continue;
    // Under any other condition, the new target may well leave it out.
    bool IsForEachTarget = IsOpened;
    for (const cxx::Directive &Line : Tokens.directives())
      if (Line.Tokens.End <= At && (Line.opensConditional() || Line.endsArm()))
        IsForEachTarget = Tokens.text(Line.Tokens.Begin + 1) == "ifdef" &&
                          Tokens.text(Line.operands()) == TargetMacro;
    return UnreadySource{
        &File, IsForEachTarget && (IsOpened || Scope == cxx::NoToken),
        ("defines '" + Tokens.text(At) + "', which the toolkit has itself for")
            .str()};
  }
  return std::nullopt;
}

} // namespace cudamigrate::arch
