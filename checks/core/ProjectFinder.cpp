#include "checks/core/ProjectFinder.h"
#include "checks/core/FileSystem.h"
#include "checks/core/Limits.h"
#include "checks/core/Sorting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

ProjectFinder::ProjectFinder(std::vector<std::string> Targets,
                             std::vector<std::string> Overlaid)
    : Overlaid(std::move(Overlaid)), WorkingDirectory(realPath(".")) {
  llvm::sort(Targets);
  for (std::string &Target : Targets)
    (fs::is_directory(Target) ? DirectoryTargets : FileTargets)
        .push_back(std::move(Target));
}

/// The nearest directory from \p Directory upwards that holds `.git`, or empty.
StringRef ProjectFinder::repositoryAround(StringRef Directory) {
  if (Directory.empty())
    return {};
  auto [It, IsNew] = Repositories.try_emplace(Directory);
  llvm::StringMapEntry<StringRef> &Known = *It;
  if (IsNew)
    Known.second = fs::exists(Directory + "/.git")
                       ? Known.first()
                       : repositoryAround(path::parent_path(Directory));
  return Known.second;
}

static std::vector<fs::directory_entry> entriesOf(StringRef Directory) {
  std::vector<fs::directory_entry> Entries;
  std::error_code Failure;
  for (fs::directory_iterator It(Directory, Failure, /*follow_symlinks=*/false),
       End;
       It != End && !Failure; It.increment(Failure))
    Entries.push_back(*It);
  return Entries;
}

/// The repositories in \p Directory, down to \p Depth levels below it.
static size_t countCheckouts(StringRef Directory, unsigned Depth) {
  if (fs::exists(Directory + "/.git"))
    return 1;
  size_t Count = 0;
  if (Depth > 0)
    for (const fs::directory_entry &Each : entriesOf(Directory))
      if (Each.type() == fs::file_type::directory_file)
        Count += countCheckouts(Each.path(), Depth - 1);
  return Count;
}

static bool describesBuild(const fs::directory_entry &File) {
  return llvm::is_contained({Language::CMake, Language::Make, Language::Meson,
                             Language::Bazel, Language::Toml},
                            languageOf(File.path()));
}

/// Whether \p Directory only keeps projects side by side, as a home directory
/// does.
bool ProjectFinder::isCollection(StringRef Directory) {
  auto [It, IsNew] = Collections.try_emplace(Directory);
  if (IsNew)
    It->second =
        llvm::none_of(entriesOf(Directory), describesBuild) &&
        countCheckouts(Directory, /*Depth=*/2) >= limits::CheckoutsOfCollection;
  return It->second;
}

StringRef ProjectFinder::rootAround(StringRef Directory) {
  if (StringRef Repository = repositoryAround(Directory); !Repository.empty())
    return Repository;
  // A container starts in "/", which is nobody's project.
  if (WorkingDirectory != "/" && isWithin(Directory, WorkingDirectory)) {
    StringRef Root = Directory.take_front(WorkingDirectory.size());
    while (Root != Directory && isCollection(Root))
      Root = Directory.take_front(Directory.find('/', Root.size() + 1));
    return Root;
  }
  for (const std::string &Target : DirectoryTargets)
    if (isWithin(Directory, Target))
      return Target;
  return Directory;
}

/// A finished walk that read \p Directory under the ignore rules of \p Root.
const Listing *ProjectFinder::walkThatEntered(StringRef Directory,
                                              StringRef Root) {
  bool RulesStartAtRoot = repositoryAround(Root) == Root;
  for (StringRef Start = Root; !Start.empty();
       Start = RulesStartAtRoot ? path::parent_path(Start) : "")
    if (auto It = Walks.find(Start);
        It != Walks.end() &&
        llvm::binary_search(It->second.Directories, Directory.str()))
      return &It->second;
  return nullptr;
}

const Listing &ProjectFinder::walk(StringRef Directory) {
  auto [It, IsNew] = Walks.try_emplace(Directory);
  if (IsNew)
    It->second = walkDirectory(Directory);
  return It->second;
}

/// What lies below \p Directory, even if git ignores the directory itself.
Listing ProjectFinder::list(StringRef Directory) {
  StringRef Root = rootAround(Directory);
  if (!walkThatEntered(Root, Root))
    walk(Root);
  if (const Listing *Walk = walkThatEntered(Directory, Root))
    return Walk->below(Directory);
  return walk(Directory);
}

/// A script may be called BUILD too.
static void heedInterpreter(ProjectFile &File) {
  if (File.Lang != Language::Bazel || path::has_extension(File.Path))
    return;
  std::string Text = llvm::expectedToOptional(readText(File.Path)).value_or("");
  if (Language Run = languageOfScript(File.Path, Text); Run != Language::Other)
    File.Lang = Run;
}

Project ProjectFinder::buildProject(StringRef Root) {
  Listing Tree = list(Root);
  Project Result{Root.str(), std::move(Tree.Files), std::move(Tree.OtherFiles),
                 std::move(Tree.Absent), std::move(Tree.Links)};
  std::vector<ProjectFile> &Files = Result.Files;
  size_t Listed = Files.size();

  auto Add = [&](StringRef Path) {
    if (Language Lang = languageOf(Path); Lang != Language::Other)
      Files.push_back({Path.str(), Lang});
    else
      Result.OtherFiles.push_back(Path.str());
  };
  for (const std::string &Link : Tree.Links)
    if (std::string Real = realPath(Link); fs::is_regular_file(Real))
      Add(Real);
  for (const std::string &Target : DirectoryTargets)
    if (isWithin(Target, Root) && !walkThatEntered(Target, Root)) {
      llvm::append_range(Files, walk(Target).Files);
      llvm::append_range(Result.OtherFiles, walk(Target).OtherFiles);
    }
  for (const std::string &Target : FileTargets)
    if (isWithin(Target, Root))
      Add(Target);
  for (StringRef Path : Overlaid)
    if (isWithin(Path, Root))
      Add(Path);

  sortAndDropRepeats(Result.OtherFiles);
  llvm::for_each(Files, heedInterpreter);
  if (Files.size() == Listed)
    return Result;
  llvm::sort(Files, [](const ProjectFile &A, const ProjectFile &B) {
    return A.Path < B.Path;
  });
  Files.erase(llvm::unique(Files,
                           [](const ProjectFile &A, const ProjectFile &B) {
                             return A.Path == B.Path;
                           }),
              Files.end());
  return Result;
}

const Project &ProjectFinder::projectOf(StringRef Path) {
  std::lock_guard Guard(ProjectsLock);
  bool IsDirectory = llvm::binary_search(DirectoryTargets, Path.str());
  StringRef Root = rootAround(IsDirectory ? Path : path::parent_path(Path));
  auto [It, IsNew] = Projects.try_emplace(Root);
  if (IsNew)
    It->second = buildProject(Root);
  return It->second;
}

Discovery ProjectFinder::discover() {
  std::lock_guard Guard(ProjectsLock);
  Discovery Result{FileTargets, {}};

  // Grows by the directories that links lead to.
  std::vector<std::string> Directories = DirectoryTargets;
  auto IsScanned = [&](StringRef Path) {
    return llvm::any_of(Directories, [&](StringRef Directory) {
      return isWithin(Path, Directory);
    });
  };
  auto Follow = [&](const std::string &Link, StringRef Root) {
    std::string Real = realPath(Link);
    bool IsWanted = languageOf(Link) != Language::Other;
    fs::file_status Status;
    if (std::error_code Failure = fs::status(Link, Status)) {
      if (IsWanted)
        Result.Skipped.push_back(
            {Link, "broken symbolic link: " + Failure.message()});
    } else if (!fs::is_directory(Status)) {
      if (IsWanted && languageOf(Real) == Language::Other)
        Result.Skipped.push_back(
            {Link, "symbolic link to a file of an unknown kind"});
      else if (IsWanted || isWithin(Real, Root))
        Result.Paths.push_back(std::move(Real));
    } else if (!IsScanned(Real) && !isWithin(Link, Real)) {
      if (isWithin(Real, Root))
        Directories.push_back(std::move(Real));
      else
        Result.Skipped.push_back({Link, "symbolic link to a directory outside "
                                        "the project; name it to scan it"});
    }
  };
  for (size_t I = 0; I < Directories.size(); ++I) {
    // A copy, because following a link grows the vector.
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    std::string Directory = Directories[I];
    Listing Tree = list(Directory);
    for (ProjectFile &File : Tree.Files)
      Result.Paths.push_back(std::move(File.Path));
    llvm::append_range(Result.Paths, Tree.OtherFiles);
    llvm::append_range(Result.Skipped, Tree.Unreadable);
    for (const std::string &Link : Tree.Links)
      Follow(Link, rootAround(Directory));
  }
  for (StringRef Path : Overlaid)
    if (IsScanned(Path))
      Result.Paths.push_back(Path.str());

  sortAndDropRepeats(Result.Paths);
  sortAndDropRepeats(Result.Skipped);
  return Result;
}

} // namespace cudamigrate
