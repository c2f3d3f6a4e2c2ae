#include "checks/rewrite/HelperSupply.h"
#include "checks/cxx/pp/IncludeResolver.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/IncludeLines.h"
#include "checks/rewrite/Insertion.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/MacroShields.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Placement.h"
#include "checks/rewrite/RuntimeNeed.h"
#include "checks/rewrite/Shipping.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cudamigrate::rewrite {

/// Whether \p Lines are of a source, where compilers warn of an unused static
/// function, and a condition or a macro may keep a call from being compiled.
static bool mayLeaveCodeOut(const TokenStream &Lines) {
  return isMainFile(Lines.file().language()) &&
         llvm::any_of(Lines.directives(), [](const cxx::Directive &Line) {
           return Line.opensConditional() ||
                  Line.Kind == cxx::DirectiveKind::Define;
         });
}

namespace {

class HelperSupplier {
public:
  HelperSupplier(Patch &Edits, ArrayRef<Place> Places)
      : Edits(Edits), Index(Edits.unit().index()), Places(Places) {}

  /// Supplies what \p Wanted needs, then itself, and returns its name.
  std::string supply(Helper Wanted) {
    for (StringRef Name : Wanted.Needs)
      renameIn(Wanted, Name, supply(*findHelper(Name, Index.options().From)));
    if (Edits.library() != "runtime" &&
        llvm::any_of(Wanted.words(), isRuntimeFunction))
      requireRuntime(Edits);
    Wanted.When = confinedToToolkit(Edits, Wanted.When);
    std::string Plain = Wanted.Name;
    if (Wanted.Restores.empty())
      Wanted.Name = firstFree(
          Plain, [&](StringRef Name) { return isTaken(Name, Wanted); });
    renameIn(Wanted, Plain, Wanted.Name);
    for (Place Each : Places)
      supplyAt(Each, Wanted);
    return Wanted.Name;
  }

  /// A toolkit name that the project also defines is restored for one file.
  void keepLocalIfClashing(const Helper &Wanted) {
    for (StringRef Name : Wanted.Restores)
      KeepsLocal |= anyOccurrence(
          Index, Name, [&](const TokenStream &Tokens, TokenIndex At) {
            return !holdsHelper(Tokens.file(), Wanted.Name) &&
                   isIntroduced(Tokens, At);
          });
  }

private:
  static void renameIn(Helper &Wanted, StringRef Old, StringRef New) {
    for (size_t At = cxx::findWord(Wanted.Code, Old); At != StringRef::npos;
         At = cxx::findWord(Wanted.Code, Old, At + New.size()))
      Wanted.Code.replace(At, Old.size(), New);
  }

  /// The header through which \p Site gets helpers; empty if it may have none.
  const std::string &headerFor(Place Site) {
    auto [Known, IsNew] = Headers.try_emplace(Site.File);
    if (!IsNew || KeepsLocal)
      return Known->second;
    std::string Path = compatHeaderFor(Index, *Site.File);
    SourceUnit User(Index, *Site.File);
    bool IsExposed = Site.File->language() == Language::Header ||
                     hasEarlierHelpers(Index.workspace().tryOpen(Path));
    if (Path != Site.File->path() && !Site.HasCLinkage &&
        linkageBlockWithLibrary(User.tokens(), Site.At) == NoToken &&
        !(IsExposed && mayBeImitated(User, Edits.toolkitName())) &&
        !servesBuildWithoutCuda(User, Site.At) &&
        !leavesTheTree(Index, *Site.File, Path))
      Known->second = std::move(Path);
    return Known->second;
  }

  bool isTaken(StringRef Name, const Helper &Wanted) {
    return anyOccurrence(Index, Name,
                         [&](const TokenStream &Tokens, TokenIndex At) {
                           const SourceFile &File = Tokens.file();
                           if (!holdsHelper(File, Name))
                             return isIntroduced(Tokens, At);
                           // Our macro would rename the function of an earlier
                           // helper.
                           if (Wanted.Else.empty() ||
                               File.text().contains(("undef " + Name).str()))
                             return false;
                           return !Wanted.SharesEarlierForm ||
                                  llvm::any_of(Places, [&](Place Each) {
                                    return headerFor(Each) != File.path();
                                  });
                         });
  }

  void supplyAt(Place Site, const Helper &Wanted) {
    const TokenStream &Tokens = Index.tokens(*Site.File);
    const std::string &Path = headerFor(Site);
    if (Path.empty()) {
      if (!isWrittenBefore(Tokens, Site.At, Wanted))
        Edits.addOnce(insertBefore(
            Tokens, Site.At,
            shieldedFromMacros(
                Index, *Site.File, textWithin(*Site.File, Wanted),
                [&](StringRef Name) {
                  return isWordOfHelpers(Name) &&
                         cxx::containsWord(Wanted.Code, Name) &&
                         !llvm::is_contained(Wanted.Restores, Name);
                }),
            Compiled::AlsoWithoutSite,
            Wanted.suitsCLinkage() ? linkageBlockWithLibrary(Tokens, Site.At)
                                   : NoToken));
      return;
    }
    // One edit for each helper, so that one that two fixes need is added once.
    const SourceFile *Header = Index.workspace().tryOpen(Path);
    std::string Text = "\n" + Wanted.text() + "\n";
    if (!Header) {
      for (StringRef Part : {StringRef(CompatHeaderPreamble), StringRef(Text)})
        Edits.addOnce(Edit{Path, {}, insertText(*Site.File, 0, Part).Text});
    } else if (!holdsHelper(*Header, Wanted.Name)) {
      Edits.addOnce(insertText(*Header, Header->text().size(), Text));
    }
    if (!Header || !isIncludedLast(Tokens, Site.At, *Header))
      Edits.addOnce(insertBefore(
          Tokens, Site.At,
          shieldedFromMacros(Index, *Site.File,
                             "#include \"" + relativeName(Path, *Site.File) +
                                 "\"",
                             isWordOfHelpers),
          hasEarlierHelpers(Header) ? Compiled::OnlyWithSite
                                    : Compiled::AlsoWithoutSite));
  }

  /// In a file of the project, its warning flags apply to a helper too.
  std::string textWithin(const SourceFile &File, Helper Wanted) {
    if (mayLeaveCodeOut(Index.directives(File)))
      Wanted.allowToBeUnused();
    SourceUnit User(Index, File);
    auto IsGlobal = [&](StringRef Name) {
      return llvm::any_of(
          declarationsOf(User, Name), [&](const cxx::OwnDeclaration &Own) {
            return Own.Scope == cxx::OwnDeclaration::Level::Namespace &&
                   Name != Wanted.Name &&
                   !llvm::is_contained(Wanted.Restores, Name) &&
                   !findHelper(Name, Index.options().From);
          });
    };
    std::string Ignored;
    if (llvm::any_of(Wanted.words(), IsGlobal))
      Ignored += "#pragma GCC diagnostic ignored \"-Wshadow\"\n";
    // Strict C89 and C++98 object to such a macro.
    if (cxx::containsWord(Wanted.Code, "__VA_ARGS__"))
      Ignored += "#pragma GCC diagnostic ignored \"-Wvariadic-macros\"\n";
    if (Ignored.empty())
      return Wanted.text();
    return "#ifdef __GNUC__\n#pragma GCC diagnostic push\n" + Ignored +
           "#endif\n" + Wanted.text() +
           "\n#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif";
  }

  static bool isWrittenBefore(const TokenStream &Tokens, TokenIndex Site,
                              const Helper &Wanted) {
    TokenIndex Guard = Tokens.findWord(
        {0, Site}, StringRef(HelperGuardPrefix.str() + Wanted.Name));
    if (Guard == NoToken)
      return false;
    const cxx::Directive *First = Tokens.directiveAround(Guard);
    if (First && !Wanted.When.empty() && First != Tokens.directives().begin())
      --First;
    return First && isCompiledWith(Tokens, First->Tokens.Begin, Site);
  }

  /// Whether \p Header is included, and nothing after it can be what brings in
  /// the library that a helper tests for.
  bool isIncludedLast(const TokenStream &Tokens, TokenIndex Site,
                      const SourceFile &Header) {
    const cxx::Directive *Own =
        includeBefore(Tokens, Site, [&](const cxx::IncludedName &Included) {
          return Index.findInclude(Tokens.file(), Included, {}) == &Header;
        });
    if (!Own)
      return false;
    if (Tokens.file().language() == Language::Cuda &&
        Edits.library() == "runtime")
      return true;
    return llvm::all_of(Tokens.directives(), [&](const cxx::Directive &Line) {
      auto Included = Tokens.includedName(Line);
      return &Line <= Own || Line.Tokens.End > Site || !Included ||
             cxx::isSystemHeader(Included->Name) ||
             !standsInScope(Tokens, Line.Tokens.Begin);
    });
  }

  Patch &Edits;
  cxx::SourceIndex &Index;
  ArrayRef<Place> Places;
  std::map<const SourceFile *, std::string> Headers;
  bool KeepsLocal = false;
};

} // namespace

std::string useHelper(Patch &Edits, Helper Wanted) {
  auto Places = placesFor(Edits.unit(), Edits.site(), Edits.library());
  if (!Places) {
    Edits.refuse(Places.takeError());
    return Wanted.Name;
  }
  if (cxx::containsWord(Wanted.Code, "static") &&
      isInExternalInline(Edits.unit(), Edits.site()))
    Edits.review("C compilers warn of a static helper in an inline function "
                 "that is not static");
  HelperSupplier Supplier(Edits, *Places);
  Supplier.keepLocalIfClashing(Wanted);
  return Supplier.supply(std::move(Wanted));
}

std::string useHelper(Patch &Edits, StringRef Name) {
  return useHelper(Edits, *findHelper(Name, Edits.unit().options().From));
}

} // namespace cudamigrate::rewrite
