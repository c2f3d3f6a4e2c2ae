#include "checks/cxx/pp/IncludeResolver.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::cxx {

namespace path = llvm::sys::path;

bool isSystemHeader(StringRef Name) {
  return catalog::ruleLists("system-header", Name);
}

IncludeResolver::IncludeResolver(Workspace &Files, const Project &Tree,
                                 Release To)
    : Files(Files), To(To), ByName(Tree.Files.size()) {
  auto Add = [this](StringRef Path) {
    ByName[Path.rsplit('/').second.lower()].push_back(Path);
  };
  for (const ProjectFile &File : Tree.Files)
    if (isSource(File.Lang))
      Add(File.Path);
  for (StringRef Path : Tree.OtherFiles)
    Add(Path);
  for (auto &Each : ByName)
    llvm::sort(Each.second);
}

/// Those of the sorted \p Paths that start with \p Prefix.
static ArrayRef<StringRef> startingWith(ArrayRef<StringRef> Paths,
                                        StringRef Prefix) {
  const StringRef *First = llvm::lower_bound(Paths, Prefix);
  return {First, std::partition_point(First, Paths.end(), [&](StringRef Path) {
            return Path.starts_with(Prefix);
          })};
}

StringRef IncludeResolver::findIn(StringRef Directory, StringRef Name,
                                  bool LookOnDisk) const {
  llvm::SmallString<256> Path(path::is_absolute(Name) ? "" : Directory);
  path::append(Path, Name);
  path::remove_dots(Path, /*remove_dot_dot=*/true);
  auto Listed = ByName.find(path::filename(Name).lower());
  if (Listed != ByName.end())
    if (const auto *Found = llvm::lower_bound(Listed->second, Path.str());
        Found != Listed->second.end() && *Found == Path)
      return *Found;
  // Generated, linked and oddly named headers are not in the listing.
  const SourceFile *File = LookOnDisk ? Files.tryOpen(Path) : nullptr;
  return File ? File->path() : StringRef();
}

StringRef IncludeResolver::findNearest(StringRef Includer,
                                       StringRef Name) const {
  while (Name.consume_front("../") || Name.consume_front("./")) {
  }
  auto Listed = ByName.find(path::filename(Name).lower());
  if (Listed == ByName.end())
    return {};

  auto Fits = [&](StringRef Path) {
    return Path != Includer && Path.ends_with_insensitive(Name) &&
           Path.drop_back(Name.size()).ends_with("/");
  };
  ArrayRef<StringRef> All = Listed->second;
  if (All.size() == 1)
    return Fits(All[0]) ? All[0] : StringRef();

  // The right letter case counts first, then the innermost directory that holds
  // both files, then the shortest way down from it.
  for (bool NeedsCase : {true, false})
    for (size_t Slash = Includer.rfind('/'); Slash != StringRef::npos;
         Slash = Includer.rfind('/', Slash)) {
      StringRef Best;
      for (StringRef Path : startingWith(All, Includer.take_front(Slash + 1)))
        if (Fits(Path) && (!NeedsCase || Path.ends_with(Name)) &&
            (Best.empty() || Path.count('/') < Best.count('/')))
          Best = Path;
      if (!Best.empty())
        return Best;
    }
  return {};
}

StringRef IncludeResolver::resolve(StringRef Includer, StringRef Name,
                                   bool IsAngled,
                                   ArrayRef<std::string> Directories) const {
  std::string Portable = path::convert_to_slash(Name, path::Style::windows);
  Name = Portable;
  // A script called `random` is not what `#include "random"` means.
  StringRef Nearest = !Name.contains('.') && isSystemHeader(Name)
                          ? StringRef()
                          : findNearest(Includer, Name);
  if (!IsAngled)
    if (StringRef Beside = findIn(path::parent_path(Includer), Name,
                                  /*LookOnDisk=*/Nearest.empty());
        !Beside.empty())
      return Beside;

  // A copy of cuDNN's or TensorRT's headers must be replaced with the library.
  if (catalog::libraryOfHeader(Name) &&
      !catalog::ruleLists("shared-header", Name))
    return {};

  std::optional<catalog::Header> Toolkit = catalog::findHeader(Name);
  for (const std::string &Directory : Directories) {
    StringRef Found = findIn(Directory, Name, /*LookOnDisk=*/true);
    // The flags name the installed toolkit, which is the one being left.
    if (!Found.empty() && (!Toolkit || Found == Nearest))
      return Found;
  }

  // A stray cuda.h or math.h is rarely on the include path; a bundled copy of
  // a library with a directory of its own is there for a reason.
  bool IsShipped = Toolkit && Toolkit->Life.usableIn(To) && !Name.contains('/');
  return IsShipped || (IsAngled && isSystemHeader(Name)) ? StringRef()
                                                         : Nearest;
}

} // namespace cudamigrate::cxx
