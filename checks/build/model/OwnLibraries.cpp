#include "checks/build/model/OwnLibraries.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/HeaderSearches.h"
#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/Roots.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "checks/core/FileSystem.h"
#include "checks/core/WholeNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace cudamigrate::build {

namespace {
struct Repository {
  StringRef Libraries; ///< Those that the catalog lists for it.
  std::string Guess;   ///< Empty if it is the one on GitHub.
};
} // namespace

/// What \p Address names: a URL, or "gh:NVIDIA/cccl@3.1.0" as CPM has it.
static Repository repositoryAt(StringRef Address) {
  std::string Lower = Address.lower();
  SmallVector<StringRef, 8> Parts;
  llvm::SplitString(Lower, Parts, "/:@#. \t\r");
  for (size_t I = 1; I < Parts.size(); ++I) {
    StringRef Libraries = catalog::ruleValue(
        "library-repository", (Parts[I - 1] + "/" + Parts[I]).str());
    if (Libraries.empty())
      continue;
    StringRef Host(Lower.data(), Parts[I - 1].data() - Lower.data());
    bool IsOriginal =
        Host == "gh:" || endsInName(Host.drop_back(), "github.com");
    return {Libraries,
            IsOriginal ? "" : describeGuess(Address, Convention::Mirror)};
  }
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

static void addEach(const Repository &From, OwnLibrary Copy,
                    std::vector<OwnLibrary> &All) {
  Copy.Guess = From.Guess;
  Copy.IsCertain &= From.Guess.empty();
  for (StringRef Library : llvm::split(From.Libraries, ',')) {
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
                   isWithin(Made.Directory, Fetch.Directory) &&
                   (catalog::contentOf(Each.Text) == catalog::Content::Cccl ||
                    StringRef(Each.Text).contains_insensitive(Tree)));
  });
  return IsUsed;
}

static void addFetched(const Command &Call, const BuildModel &Model,
                       std::vector<OwnLibrary> &All) {
  StringRef Fetches = catalog::ruleValue("library-fetcher", Call.Name);
  if (Fetches.empty() || isBorrowed(Call, Call.Name))
    return;
  Repository From = repositoryAt(("gh:" + Fetches).str());
  // SOURCE_DIR, GIT_TAG and their like do not say what it is.
  StringRef Before;
  for (const Word &Each : Call.Words) {
    StringRef Key = Each.Key.empty() ? Before : StringRef(Each.Key);
    Before = Each.Text;
    if (!From.Libraries.empty() || !Each.isLive())
      continue;
    if (Key == "GITHUB_REPOSITORY")
      From = repositoryAt("gh:" + Each.Text);
    else if (StringRef(Each.Text).contains(':') ||
             isOneOf(Key, {"GIT_REPOSITORY", "URL", "remote", "url", "urls"}))
      From = repositoryAt(Each.Text);
  }
  if (From.Libraries.empty())
    return;
  OwnLibrary Copy{"", Call.Where.File, topOf(*Call.Root, Call.Directory).str(),
                  false, versionIn(Call)};
  addEach(From, Copy, All);
  Copy.Directory = Call.Directory;
  Copy.IsCertain =
      !(Call.Marks & (Switched | Doubtful)) && isUsedBeside(Call, Model);
  addEach(From, Copy, All);
}

/// A directory nvtx3 on the include path brings back <nvToolsExt.h>: if it is
/// seen to have that header, or is the toolkit's.
static void addNvtxDirectory(const Command &Made, const Word &Each,
                             const BuildModel &Model, Workspace &Files,
                             const Project &Tree,
                             std::vector<OwnLibrary> &All) {
  StringRef Text = StringRef(Each.Text).rtrim('/');
  if (!Text.ends_with("/nvtx3") ||
      (!Text.consume_front("-I") &&
       Each.Holds != catalog::Content::IncludeDirectories))
    return;
  llvm::SmallString<128> Path(Text);
  llvm::sys::fs::make_absolute(Made.Directory, Path);
  bool IsThere = llvm::is_contained(
      {IncludeDirectory::Toolkit, IncludeDirectory::ToolkitByCMake},
      ToolkitDirectories(Model, Tree.Root).kindOf(Text.rsplit('/').first));
  if (Path.starts_with(Tree.Root + "/") && llvm::sys::fs::is_directory(Path)) {
    IsThere = Files.tryOpen((Path + "/nvToolsExt.h").str()) != nullptr;
    if (!IsThere)
      return;
  }
  All.push_back(
      {"NVTX",
       Made.Root,
       topOf(*Made.Root, Made.Directory).str(),
       IsThere && !Each.has(Optional | Doubtful),
       {},
       IsThere ? "" : describeGuess(Text, Convention::NvtxDirectory)});
}

/// So does a search for that header in such a directory, if what it finds is
/// seen to go on the include path.
static void addNvtxSearch(const Command &Call, const BuildModel &Model,
                          std::vector<OwnLibrary> &All) {
  auto IsHeader = [](const Word *Each) { return Each->Text == "nvToolsExt.h"; };
  std::optional<HeaderSearch> Search = headerSearchOf(Call);
  if (!Search || llvm::none_of(Search->Names, IsHeader))
    return;
  llvm::append_range(Search->Directories, Search->Suffixes);
  auto Directory = llvm::find_if(Search->Directories, [](const Word *Each) {
    return endsInName(StringRef(Each->Text).rtrim('/'), "nvtx3");
  });
  if (Directory == Search->Directories.end())
    return;
  bool IsUsed = false;
  Model.forEachLiveWord([&](const Command &Made, const Word &Each) {
    IsUsed = IsUsed || (Made.Root == Call.Root && holdsDirectories(Each) &&
                        !Each.has(Doubtful) &&
                        variableIn(Each.Text) == Call.Words.front().Text);
  });
  All.push_back(
      {"NVTX",
       Call.Where.File,
       topOf(*Call.Root, Call.Directory).str(),
       IsUsed,
       {},
       IsUsed ? ""
              : describeGuess((*Directory)->Text, Convention::NvtxDirectory)});
}

std::vector<OwnLibrary> ownLibrariesOf(const BuildModel &Model,
                                       Workspace &Files, const Project &Tree) {
  std::vector<OwnLibrary> All;
  for (const Command &Made : Model.commands())
    if (Made.Shape == Form::Call && Made.Where) {
      addFetched(Made, Model, All);
      addNvtxSearch(Made, Model, All);
    }
  Model.forEachLiveWord([&](const Command &Made, const Word &Each) {
    addNvtxDirectory(Made, Each, Model, Files, Tree, All);
  });
  // One that is checked out is found by the includes themselves.
  if (const SourceFile *Modules = Files.tryOpen(Tree.Root + "/.gitmodules"))
    for (StringRef Line : llvm::split(Modules->text(), '\n'))
      if (Line.ltrim().starts_with("url"))
        addEach(repositoryAt(Line.split('=').second.trim()),
                {"", Modules, Tree.Root, false, {}}, All);
  return All;
}

} // namespace cudamigrate::build
