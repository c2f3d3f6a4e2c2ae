#include "checks/catalog/Rules.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/LibraryTypes.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Patch.h"
#include "checks/stack/LibraryFinding.h"
#include "checks/stack/LibraryFix.h"

namespace cudamigrate {

using catalog::LibraryVersion;

static Finding ownCopyFinding(const cxx::SourceUnit &Unit,
                              const cxx::IncludedName &Included,
                              const catalog::StackLibrary &Library) {
  Finding Found;
  Found.Level = Severity::Warning;
  Found.File = &Unit.file();
  Found.Range = Included.Range;
  Found.Symbol = Included.Name;
  Found.Library = Library.Name;
  Found.Message =
      ("this is the project's own copy of a header of " + Library.Name +
       ", so uses of the library are not checked here" +
       whyTarget(Library, Unit.options()))
          .str();
  Found.ByHand =
      "take the headers from the library that is linked, and scan again";
  return Found;
}

/// A name of \p Library that a file compiled with \p Unit has for a global or a
/// macro of its own, and that a wider header may thus clash with; or empty.
static StringRef nameTakenFrom(const cxx::SourceUnit &Unit,
                               const catalog::StackLibrary &Library) {
  for (const SourceFile *File : rewrite::filesCompiledWith(Unit)) {
    const cxx::TokenStream &Tokens = Unit.index().tokens(*File);
    for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
      if (!Tokens.isWord(At) || !rewrite::isIntroduced(Tokens, At) ||
          llvm::none_of(catalog::findEntities(Tokens.text(At)),
                        [&](const catalog::Entity &Each) {
                          return Each.Library == &Library;
                        }))
        continue;
      if ((Tokens[At].InDirective ||
           cxx::ownDeclarationAt(Tokens, At)->Scope ==
               cxx::OwnDeclaration::Level::Namespace) &&
          rewrite::isLiveWithCuda(Unit.index(), Tokens, At))
        return Tokens.text(At);
    }
  }
  return {};
}

static void checkLibraryInclude(const cxx::SourceUnit &Unit,
                                const cxx::Directive &Line, Findings &Found) {
  std::optional<cxx::IncludedName> Included = Unit.tokens().includedName(Line);
  const catalog::StackLibrary *Library =
      Included ? catalog::libraryOfHeader(Included->Name) : nullptr;
  const cxx::TranslationUnit *Context =
      Library ? Unit.contexts().find(Included->Range.Begin) : nullptr;
  if (!Context)
    return;
  if (Context->findInclude(Unit.file(), *Included)) {
    StringRef OwnName = Unit.file().path().rsplit('/').second;
    if (hasOwnCopy(*Context, *Library) && !catalog::libraryOfHeader(OwnName))
      Found.push_back(ownCopyFinding(Unit, *Included, *Library));
    return;
  }
  const Options &Opts = Unit.options();
  std::optional<catalog::Loss> Lost =
      LibraryVersion::target(*Library, Opts).lossOf("", Included->Name);
  if (!Lost)
    return;
  bool MayBeOthers = catalog::ruleLists("shared-header", Included->Name) &&
                     !cxx::usesLibrary(Unit.ownNames(*Context), *Library);
  if (MayBeOthers && llvm::all_of(Library->Namespaces, [&](StringRef Name) {
        return Unit.index().filesMentioning(Name).empty();
      })) {
    if (Trace *Reasons = Unit.traceOf(Line.Tokens.Begin))
      Reasons->note(Trace::Topic::Decision,
                    "no source ties this header to " + Library->Name);
    return;
  }

  Finding &New = Found.emplace_back(
      stack::libraryFinding(Unit.file(), Included->Range, *Lost, Opts));
  if (std::string Doubt = Unit.doubtAbout(Line.Tokens.Begin); !Doubt.empty())
    lowerByDoubt(New, Doubt);
  if (MayBeOthers)
    return lowerByDoubt(New, "another product has a header of this name");
  if (StringRef Header = catalog::renameOf(Lost->Old);
      !Header.empty() && stack::isThereThroughout(*Lost, Header, Opts)) {
    if (Context->findInclude(Unit.file(),
                             {Header, Included->Range, Included->IsAngled})) {
      New.ByHand = ("include the library's '" + Header +
                    "' by hand: the project has a file of that name")
                       .str();
      return;
    }
    if (StringRef Taken = nameTakenFrom(Unit, *Library); !Taken.empty()) {
      New.ByHand = ("include '" + Header + "' by hand: it may declare '" +
                    Taken + "', as the project does")
                       .str();
      return;
    }
    New.ByHand.clear();
    rewrite::Patch Edits(Unit, Line.Tokens.Begin);
    Edits.replace(Included->Range, Header);
    rewrite::settle(Edits.finish("include '" + Header + "'"), New);
  }
}

/// Whether \p Used, the name of the lost namespace \p Old, may be that of one
/// which the project opens for names of its own.
static bool isOwnNamespace(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                           const catalog::Entity &Old) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  if (Tokens.is(Used.Name + 1, cxx::tok::coloncolon))
    return catalog::findEntities(
               (Old.Name + "::" + Tokens.text(Used.Name + 2)).str())
        .empty();
  return llvm::any_of(Used.Context->files(), [&](const SourceFile *File) {
    const cxx::TokenStream &Other = Unit.index().tokens(*File);
    for (cxx::TokenIndex At = 0; At < Other.size(); ++At)
      if (Other.text(At) == Old.word() && Other.is(At + 1, cxx::tok::l_brace) &&
          llvm::is_contained({"namespace", "::"}, Other.text(At - 1)))
        return true;
    return false;
  });
}

Findings checkLibraryNames(const cxx::SourceUnit &Unit) {
  Findings Found;
  for (const cxx::Directive &Line : Unit.tokens().directives())
    checkLibraryInclude(Unit, Line, Found);
  for (const cxx::Use &Used : Unit.libraryUses()) {
    const auto &Library = *catalog::findStackLibrary(Used.Symbol.Library);
    std::optional<catalog::Loss> Lost =
        LibraryVersion::target(Library, Unit.options())
            .lossOf("", Used.Symbol.Name);
    if (!Lost || hasOwnCopy(*Used.Context, Library) ||
        (Lost->Old.Kind == catalog::EntityKind::Namespace &&
         isOwnNamespace(Unit, Used, Lost->Old)))
      continue;
    Finding &New = Found.emplace_back(stack::libraryFinding(
        Unit.file(), Unit.tokens()[Used.Name].Range, *Lost, Unit.options()));
    if (!Used.Doubt.empty())
      lowerByDoubt(New, Used.Doubt);
    if (!Used.ThroughMacro && (Used.Doubt.empty() || Used.IsDoubtGuessed))
      stack::renameLibraryName(Unit, Used.Name, *Lost, New);
  }
  return Found;
}

} // namespace cudamigrate
