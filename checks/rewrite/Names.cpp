#include "checks/rewrite/Names.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/OtherVendors.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Macros.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

std::vector<cxx::OwnDeclaration> declarationsOf(const SourceUnit &Unit,
                                                StringRef Name) {
  return cxx::declarationsAround(Unit.index(), Unit.file(), Name);
}

bool mayBeDeclaredByMacro(const SourceUnit &Unit, StringRef Name) {
  for (const SourceFile *File : filesCompiledWith(Unit)) {
    if (!Unit.index().hasWord(*File, Name))
      continue;
    const TokenStream &Tokens = Unit.index().tokens(*File);
    for (TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (Tokens.text(At) != Name ||
          !Tokens.is(At - 1, tok::l_paren, tok::comma) ||
          !Tokens.is(At + 1, tok::r_paren, tok::comma))
        continue;
      // In a macro's body, a parameter may stand for the macro that declares.
      const cxx::Directive *Line = Tokens.directiveAround(At);
      if (Line ? Line->Kind == cxx::DirectiveKind::Define &&
                     Tokens.macroBody(*Line).contains(At)
               : !cxx::enclosingFunction(Tokens, At) &&
                     Tokens.text(At - 2) != "decltype")
        return true;
    }
  }
  return false;
}

/// As in `#define cudaMalloc hipMalloc`.
static bool mapsToOtherVendor(const SourceUnit &Home, TokenIndex At) {
  const cxx::Directive *Line = Home.tokens().directiveAround(At);
  if (!Line || Line->Kind != cxx::DirectiveKind::Define)
    return false;
  TokenRange Body = Home.tokens().macroBody(*Line);
  StringRef Name = Body.empty() ? "" : Home.tokens().text(Body.Begin);
  StringRef Macro = Home.tokens().text(Line->operands().Begin);
  auto IsTwin = [&](StringRef Prefix) {
    return Name.starts_with(Prefix) && Name != Prefix &&
           Macro.ends_with(Name.drop_front(Prefix.size()));
  };
  return (catalog::ruleLists("other-vendor-name", Name) ||
          llvm::any_of(catalog::ruleNames("other-vendor-prefix"), IsTwin)) &&
         !Home.index().isMacroOfProject(Name);
}

bool isLiveWithCuda(const SourceUnit &Home, Release Toolkit, TokenIndex At) {
  if (Home.isLiveUnder(Toolkit, At))
    return true;
  std::vector<StringRef> Off = Home.contextsUnder(Toolkit).switchesGuessedOff();
  if (Off.empty() || At >= Home.tokens().size() || mapsToOtherVendor(Home, At))
    return false;
  cxx::OtherVendors Vendors(Home.index());
  if (llvm::all_of(Off, [&](StringRef Switch) {
        return Vendors.areChosenBy(Switch, true);
      }))
    return false;
  auto MayBeCuda = [&](const cxx::TranslationUnit &Unit,
                       const cxx::Reach &Where) {
    return !Vendors.areNeededAt(Unit, Home.file(), Where) &&
           llvm::none_of(Off, [&](StringRef Switch) {
             return cxx::assumedTruth(Where.Assumed, Switch, true) ==
                        cxx::Truth::True &&
                    Vendors.areChosenBy(Switch, true);
           });
  };
  return cxx::Contexts(Home.index(), Home.file(), Toolkit,
                       cxx::VendorSwitches::Unknown)
             .find(Home.tokens()[At].Range.Begin, MayBeCuda) != nullptr;
}

bool isLiveWithCuda(cxx::SourceIndex &Index, const TokenStream &Tokens,
                    TokenIndex At) {
  SourceUnit Home(Index, Tokens.file());
  return isLiveWithCuda(Home, Index.options().To,
                        Home.tokens().tokenAt(Tokens[At].Range.Begin));
}

bool isIntroduced(const TokenStream &Tokens, TokenIndex At) {
  const cxx::Directive *Line = Tokens.directiveAround(At);
  if (!Line)
    return cxx::ownDeclarationAt(Tokens, At).has_value();
  return Line->Kind == cxx::DirectiveKind::Define &&
         Line->operands().Begin == At;
}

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

} // namespace cudamigrate::rewrite
