#include "checks/api/OwnHeaders.h"
#include "checks/catalog/BuildNames.h"
#include "checks/core/FileSystem.h"
#include "checks/cxx/pp/Contexts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::api {

/// The include directory that \p Each of \p In gives; or empty.
static StringRef includeDirectoryIn(const build::Command &In,
                                    const build::Word &Each) {
  bool HasPrevious = &Each != &In.Words.front();
  for (StringRef Option : {"-I", "-isystem", "-iquote", "--include-path"}) {
    if (StringRef Path = Each.Text; Path.consume_front(Option))
      return Path.ltrim('=');
    if (HasPrevious && std::prev(&Each)->Text == Option)
      return Each.Text;
  }
  bool IsListed = Each.Holds == catalog::Content::IncludeDirectories ||
                  Each.Holds == catalog::Content::SearchPath;
  return IsListed ? StringRef(Each.Text) : "";
}

/// Whether the build has \p Directory among its include directories.
static bool buildNames(const build::BuildModel &Build, StringRef Directory) {
  bool IsNamed = false;
  Build.forEachLiveWord([&](const build::Command &In, const build::Word &Each) {
    StringRef Path = IsNamed ? "" : includeDirectoryIn(In, Each);
    if (Path.empty())
      return;
    // An unknown variable may hold all that comes before the rest.
    if (size_t Variable = Path.rfind('}'); Variable != StringRef::npos) {
      Path = Path.substr(Variable + 1).trim('/');
      IsNamed = !Path.empty() && Directory.ends_with(("/" + Path).str());
      return;
    }
    llvm::SmallString<128> Full(
        Path.starts_with("/") ? Path.str() : joinPath(In.Directory, Path));
    llvm::sys::path::remove_dots(Full, /*remove_dot_dot=*/true);
    IsNamed = Full == Directory;
  });
  return IsNamed;
}

std::vector<OwnHeaderUse>
usesOfStrayHeaders(const cxx::SourceUnit &Unit, const build::BuildModel &Build,
                   function_ref<bool(const catalog::History &)> Wanted) {
  std::vector<OwnHeaderUse> Uses;
  for (const HeaderUse &Used : includesOfToolkitNames(Unit, Wanted)) {
    const cxx::IncludedName &Included = Used.Included;
    const cxx::TranslationUnit *Context =
        Unit.contexts().find(Included.Range.Begin);
    const SourceFile *Own =
        Context ? Context->findInclude(Unit.file(), Included) : nullptr;
    StringRef Directory = Own ? Own->path() : "";
    if (!Directory.consume_back_insensitive(("/" + Included.Name).str()))
      continue;
    // The headers of a bundled library find each other if any is found.
    StringRef Includer = Unit.file().path();
    bool IsNear =
        isWithin(Includer,
                 joinPath(Directory, Included.Name.split('/').first)) ||
        (!Included.IsAngled &&
         llvm::sys::path::parent_path(Includer) == Directory);
    if (!IsNear &&
        llvm::none_of(
            Context->includeDirectories(),
            [&](StringRef Each) { return realPath(Each) == Directory; }) &&
        !buildNames(Build, Directory))
      Uses.push_back({Used, Own});
  }
  return Uses;
}

} // namespace cudamigrate::api
