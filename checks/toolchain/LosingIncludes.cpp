#include "checks/toolchain/LosingIncludes.h"
#include "checks/cxx/pp/UnitCache.h"
#include "checks/cxx/sema/ToolkitHeaders.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::toolchain {

namespace {

/// The names in the #include lines of a project, in any branch.
struct ProjectIncludes {
  llvm::StringMap<std::vector<StringRef>> FilesByName;
  /// Those that are headers of the toolkit with includes of their own.
  std::vector<std::string> LeadingOn;
};

ProjectIncludes gatherIncludes(cxx::SourceIndex &Index) {
  ProjectIncludes All;
  ArrayRef<StringRef> Sources = Index.includeGraph().sources();
  // Generated and ignored headers are not among the sources.
  llvm::SetVector<StringRef> Files(Sources.begin(), Sources.end());
  for (size_t I = 0; I < Files.size(); ++I) {
    StringRef Path = Files[I];
    for (const cxx::FileSummary::Include &Each : Index.summary(Path).Includes)
      All.FilesByName[Each.Name].push_back(Path);
    for (StringRef Included : Index.includes(Path))
      Files.insert(Included);
  }
  for (StringRef Name : All.FilesByName.keys())
    if (llvm::any_of(catalog::releases(), [&](Release Under) {
          return catalog::knowsIncludesOf(Name, Under);
        }))
      All.LeadingOn.push_back(Name.str());
  return All;
}

bool bringsInAny(StringRef Included, ArrayRef<StringRef> Headers,
                 Release Under) {
  return llvm::any_of(Headers, [&](StringRef Header) {
    return catalog::bringsIn(Included, Header, Under);
  });
}

/// Whether \p File, going by its own conditions, may include \p Header without
/// also bringing in one of \p Declaring.
bool mayIncludeAlone(cxx::SourceIndex &Index, const SourceFile &File,
                     StringRef Header, ArrayRef<StringRef> Declaring) {
  Release To = Index.options().To;
  auto Bare = Index.units().read(File, To, nullptr,
                                 cxx::TranslationUnit::Extent::MainFileOnly,
                                 cxx::VendorSwitches::Unknown);
  const cxx::TokenStream &Tokens = Index.directives(File);
  SmallVector<cxx::Reach> Losing, Providing;
  for (const cxx::Directive &Line : Tokens.directives()) {
    std::optional<cxx::IncludedName> Included = Tokens.includedName(Line);
    if (!Included)
      continue;
    cxx::Reach Where = Bare->reach(File, Included->Range.Begin);
    if (Included->Name == Header)
      Losing.push_back(Where);
    else if (!Index.included(Tokens, Line) &&
             bringsInAny(Included->Name, Declaring, To))
      Providing.push_back(Where);
  }
  return llvm::any_of(Losing, [&](const cxx::Reach &Lost) {
    auto ComesWith = [&](const cxx::Reach &Other) {
      return (Lost.Passes & ~Other.Passes) == 0 &&
             implies(Lost.Assumed, Other.Assumed) == cxx::Truth::True;
    };
    return Bare->presumedVersionHeader() ||
           (Lost.Passes != 0 && llvm::none_of(Providing, ComesWith));
  });
}

bool searchForLoss(cxx::SourceIndex &Index, StringRef Name) {
  const auto &All = Index.rememberAs<ProjectIncludes>(
      "includes by name", [&] { return gatherIncludes(Index); });
  Release To = Index.options().To;
  catalog::HeaderNames Now = catalog::headersDeclaring(Name, To);
  llvm::erase_if(Now, cxx::mayBeKeptOut);
  std::vector<StringRef> Lacking(All.LeadingOn.begin(), All.LeadingOn.end());
  Lacking.push_back(cxx::IncludedByNvcc);
  llvm::erase_if(Lacking,
                 [&](StringRef Each) { return bringsInAny(Each, Now, To); });
  auto IsIncludedAlone = [&](StringRef Header) {
    return llvm::any_of(All.FilesByName.lookup(Header), [&](StringRef Path) {
      const SourceFile *File = Index.workspace().tryOpen(Path);
      return File && mayIncludeAlone(Index, *File, Header, Now);
    });
  };

  for (Release Earlier : llvm::reverse(catalog::releases())) {
    if (Earlier >= To)
      continue;
    catalog::HeaderNames Then = catalog::headersDeclaring(Name, Earlier);
    for (StringRef Each : Lacking)
      if (bringsInAny(Each, Then, Earlier) &&
          (Each == cxx::IncludedByNvcc || IsIncludedAlone(Each)))
        return true;
    for (StringRef Each : Then)
      if (All.FilesByName.contains(Each) && !bringsInAny(Each, Now, To) &&
          IsIncludedAlone(Each))
        return true;
  }
  return false;
}

} // namespace

bool anyIncludeMayLose(cxx::SourceIndex &Index, StringRef Name) {
  return !Index.includeGraph().coversUnits() ||
         Index.remember("may lose " + Name,
                        [&] { return searchForLoss(Index, Name); });
}

} // namespace cudamigrate::toolchain
