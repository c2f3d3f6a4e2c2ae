#include "checks/build/model/OwnLibraries.h"
#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/Roots.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace cudamigrate::build {

/// The listed libraries of the repository that \p Address names: a URL, or
/// "gh:NVIDIA/cccl@3.1.0" as CPM has it.
static StringRef librariesAt(StringRef Address) {
  std::string Lower = Address.lower();
  SmallVector<StringRef, 8> Parts;
  llvm::SplitString(Lower, Parts, "/:@#. \t\r");
  for (size_t I = 1; I < Parts.size(); ++I)
    if (StringRef Libraries = catalog::ruleValue(
            "library-repository", (Parts[I - 1] + "/" + Parts[I]).str());
        !Libraries.empty())
      return Libraries;
  return {};
}

/// From a tag such as v3.1.0, alone or at the end of an address.
static llvm::VersionTuple versionIn(const Command &Call) {
  llvm::VersionTuple Version;
  for (const Word &Each : Call.Words) {
    StringRef Tag = Each.Text;
    Tag = Tag.substr(Tag.find_last_of("@#") + 1);
    Tag.consume_front("v");
    if (Tag.contains('.') && !Version.tryParse(Tag))
      break;
  }
  return Version;
}

static void addEach(StringRef Libraries, OwnLibrary Copy,
                    std::vector<OwnLibrary> &All) {
  for (StringRef Library : llvm::split(Libraries, ',')) {
    Copy.Library = Library;
    // The headers of NVTX 2 are found only through a further directory.
    Copy.IsCertain &= Library != "NVTX";
    if (!Library.empty())
      All.push_back(Copy);
  }
}

/// Whether a target in the directory of \p Fetch, or below, links CCCL or has
/// an include directory in the fetched tree.
static bool isUsedBeside(const Command &Fetch, const BuildModel &Model) {
  std::string Tree = "${" + Fetch.Words.front().Text + "_source_dir}";
  bool IsUsed = false;
  Model.forEachLiveWord([&](const Command &Made, const Word &Each) {
    IsUsed =
        IsUsed || (Made.Shape == Form::Target && Made.Root == Fetch.Root &&
                   StringRef(Made.Directory).starts_with(Fetch.Directory) &&
                   (catalog::contentOf(Each.Text) == catalog::Content::Cccl ||
                    StringRef(Each.Text).contains_insensitive(Tree)));
  });
  return IsUsed;
}

static void addFetched(const Command &Call, const BuildModel &Model,
                       std::vector<OwnLibrary> &All) {
  StringRef Repository = catalog::ruleValue("library-fetcher", Call.Name);
  if (Repository.empty())
    return;
  StringRef Libraries = librariesAt(Repository);
  // SOURCE_DIR and its like say where to put it, not what it is.
  bool IsDirectory = false;
  for (const Word &Each : Call.Words) {
    if (Libraries.empty() && Each.isLive() && !IsDirectory)
      Libraries = librariesAt(Each.Text);
    IsDirectory =
        StringRef(Each.Text).ends_with("_DIR") || Each.Text == "PREFIX";
  }
  if (Libraries.empty())
    return;
  OwnLibrary Copy{"", Call.Where.File, topOf(*Call.Root, Call.Directory).str(),
                  false, versionIn(Call)};
  addEach(Libraries, Copy, All);
  Copy.Directory = Call.Directory;
  Copy.IsCertain =
      !(Call.Marks & (Switched | Doubtful)) && isUsedBeside(Call, Model);
  addEach(Libraries, Copy, All);
}

/// A directory nvtx3 on the include path brings back <nvToolsExt.h>: if it is
/// seen to have that header, or lies where NVTX installs it.
static void addNvtxDirectory(const Command &Made, const Word &Each,
                             Workspace &Files, const Project &Tree,
                             std::vector<OwnLibrary> &All) {
  StringRef Text = StringRef(Each.Text).rtrim('/');
  if (!Text.ends_with("/nvtx3") ||
      (!Text.consume_front("-I") &&
       Each.Holds != catalog::Content::IncludeDirectories))
    return;
  llvm::SmallString<128> Path(Text);
  llvm::sys::fs::make_absolute(Made.Directory, Path);
  StringRef Parent = Text.rsplit('/').first;
  bool IsThere = Parent.rsplit('/').second == "include" ||
                 llvm::is_contained({catalog::Content::ToolkitInclude,
                                     catalog::Content::ToolkitIncludes},
                                    catalog::contentOf(variableIn(Parent)));
  if (Path.starts_with(Tree.Root + "/") && llvm::sys::fs::is_directory(Path)) {
    IsThere = Files.tryOpen((Path + "/nvToolsExt.h").str()) != nullptr;
    if (!IsThere)
      return;
  }
  All.push_back({"NVTX",
                 Made.Root,
                 topOf(*Made.Root, Made.Directory).str(),
                 IsThere && !Each.has(Optional | Doubtful),
                 {}});
}

std::vector<OwnLibrary> ownLibrariesOf(const BuildModel &Model,
                                       Workspace &Files, const Project &Tree) {
  std::vector<OwnLibrary> All;
  for (const Command &Made : Model.commands())
    if (Made.Shape == Form::Call && Made.Where)
      addFetched(Made, Model, All);
  Model.forEachLiveWord([&](const Command &Made, const Word &Each) {
    addNvtxDirectory(Made, Each, Files, Tree, All);
  });
  // One that is checked out is found by the includes themselves.
  if (const SourceFile *Modules = Files.tryOpen(Tree.Root + "/.gitmodules"))
    for (StringRef Line : llvm::split(Modules->text(), '\n'))
      if (Line.ltrim().starts_with("url"))
        addEach(librariesAt(Line), {"", Modules, Tree.Root, false, {}}, All);
  return All;
}

} // namespace cudamigrate::build
