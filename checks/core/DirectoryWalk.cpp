#include "checks/core/DirectoryWalk.h"
#include "checks/core/FileSystem.h"
#include "checks/core/GitDirectory.h"
#include "checks/core/IgnoreRules.h"
#include "checks/core/Parallel.h"
#include "checks/core/ReadingFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cudamigrate {

namespace fs = llvm::sys::fs;

namespace {

/// The ignore files of one directory, linked to those above it.
struct IgnoreScope {
  std::string Directory;
  IgnoreRules Rules;
  /// Null for the outermost rules.
  std::shared_ptr<const IgnoreScope> Outer;
};

struct PendingDirectory {
  std::string Path;
  std::shared_ptr<const IgnoreScope> Scope;
};

struct Entry {
  std::string Path;
  fs::file_type Type;
};

/// What reading one directory adds to the walk.
struct Visit {
  Listing Found;
  std::vector<PendingDirectory> Children;
  std::vector<std::string> Ignored;
  /// The directory of the outermost rules in force, if its index may matter.
  std::string Top;
};

} // namespace

static StringRef pathOf(const std::string &Path) { return Path; }
static StringRef pathOf(const ProjectFile &File) { return File.Path; }
static StringRef pathOf(const SkippedFile &File) { return File.Path; }

template <typename T> static void sortByPath(std::vector<T> &Items) {
  llvm::sort(Items,
             [](const T &A, const T &B) { return pathOf(A) < pathOf(B); });
}

template <typename T>
static void moveInto(std::vector<T> &All, std::vector<T> &Part) {
  std::move(Part.begin(), Part.end(), std::back_inserter(All));
}

template <typename T>
static std::vector<T> withPrefix(const std::vector<T> &Items,
                                 StringRef Prefix) {
  auto First = llvm::partition_point(
      Items, [&](const T &Item) { return pathOf(Item) < Prefix; });
  auto Last = std::partition_point(First, Items.end(), [&](const T &Item) {
    return pathOf(Item).starts_with(Prefix);
  });
  return {First, Last};
}

Listing Listing::below(StringRef Directory) const {
  std::string Prefix = joinPath(Directory, "");
  return {withPrefix(Files, Prefix),  withPrefix(OtherFiles, Prefix),
          withPrefix(Absent, Prefix), withPrefix(Directories, Prefix),
          withPrefix(Links, Prefix),  withPrefix(Unreadable, Prefix)};
}

bool Listing::lacks(StringRef Path) const {
  auto After = llvm::upper_bound(Absent, Path);
  if (After == Absent.begin())
    return false;
  StringRef Before = *std::prev(After);
  return Before.ends_with("/") ? Path.starts_with(Before) : Path == Before;
}

static bool isIgnored(const IgnoreScope *Scope, StringRef Path,
                      bool IsDirectory) {
  for (; Scope; Scope = Scope->Outer.get())
    if (std::optional<bool> Said = Scope->Rules.ignores(
            pathBelow(Path, Scope->Directory), IsDirectory))
      return *Said;
  return false;
}

/// An ignore file that cannot be read ignores nothing, so no file is lost.
static std::string readIfPossible(const Twine &Path) {
  return llvm::expectedToOptional(readBytes(Path)).value_or("");
}

static bool holds(ArrayRef<Entry> Entries, StringRef Ending) {
  return llvm::any_of(Entries, [&](const Entry &Candidate) {
    return StringRef(Candidate.Path).ends_with(Ending);
  });
}

/// A build in the source tree leaves one beside each CMakeLists.txt.
static bool isCMakeFiles(StringRef Directory, ArrayRef<Entry> Entries) {
  return Directory.consume_back("/CMakeFiles") &&
         (holds(Entries, "/CMakeDirectoryInformation.cmake") ||
          holds(Entries, ".dir") || fs::exists(Directory + "/CMakeCache.txt"));
}

/// Build directories and Python environments hold copies of the toolkit's own
/// headers, and are not always ignored.
static bool isGenerated(StringRef Directory, ArrayRef<Entry> Entries) {
  return isCMakeFiles(Directory, Entries) || holds(Entries, "/pyvenv.cfg") ||
         (holds(Entries, "/conda-meta") &&
          fs::is_directory(Directory + "/conda-meta")) ||
         (holds(Entries, "/CMakeCache.txt") &&
          !holds(Entries, "/CMakeLists.txt"));
}

static std::shared_ptr<const IgnoreScope>
enterScope(const PendingDirectory &Directory, ArrayRef<Entry> Entries) {
  bool IsRepository = holds(Entries, "/.git");
  if (!IsRepository && !holds(Entries, "/.gitignore"))
    return Directory.Scope;

  auto Scope = std::make_shared<IgnoreScope>();
  Scope->Directory = Directory.Path;
  if (IsRepository)
    Scope->Rules.addLines(
        readIfPossible(GitDirectory(Directory.Path).excludeFile()));
  else
    Scope->Outer = Directory.Scope;
  Scope->Rules.addLines(readIfPossible(Directory.Path + "/.gitignore"));
  return Scope;
}

static void addFile(Entry Item, Listing &Found) {
  if (Item.Type == fs::file_type::symlink_file)
    Found.Links.push_back(std::move(Item.Path));
  else if (Language Lang = languageOf(Item.Path); Lang != Language::Other)
    Found.Files.push_back({std::move(Item.Path), Lang});
  else
    Found.OtherFiles.push_back(std::move(Item.Path));
}

static Visit visit(const PendingDirectory &Directory, StringRef Root) {
  ReadingFile Reading(Directory.Path);
  Visit Result;
  std::vector<Entry> Entries;
  std::error_code Failure;
  // type() comes from readdir; it calls stat only where the file system has
  // left it unknown.
  for (fs::directory_iterator
           It(Directory.Path, Failure, /*follow_symlinks=*/false),
       End;
       It != End && !Failure; It.increment(Failure))
    Entries.push_back({It->path(), It->type()});
  if (Directory.Path != Root && isGenerated(Directory.Path, Entries))
    return Result;
  if (Failure)
    Result.Found.Unreadable.push_back(
        {Directory.Path, "cannot list this directory: " + Failure.message()});
  else
    Result.Found.Directories.push_back(Directory.Path);

  std::shared_ptr<const IgnoreScope> Scope = enterScope(Directory, Entries);
  for (Entry &Item : Entries) {
    if (StringRef(Item.Path).ends_with("/.git"))
      continue;
    bool IsDirectory = Item.Type == fs::file_type::directory_file;
    if (isIgnored(Scope.get(), Item.Path, IsDirectory))
      Result.Ignored.push_back(std::move(Item.Path));
    else if (IsDirectory)
      Result.Children.push_back({std::move(Item.Path), Scope});
    else
      addFile(std::move(Item), Result.Found);
  }
  if (!Result.Ignored.empty() || holds(Entries, "/.git")) {
    while (Scope->Outer)
      Scope = Scope->Outer;
    Result.Top = Scope->Directory;
  }
  return Result;
}

/// Whether \p Name is one of \p Ignored or lies in one. They are sorted, and
/// each ends with a slash, so that what lies in a directory sorts right after
/// it.
static bool isAmong(ArrayRef<std::string> Ignored, StringRef Name) {
  std::string Key = joinPath(Name, "");
  const auto *After = llvm::upper_bound(Ignored, Key);
  return After != Ignored.begin() && Key.starts_with(*std::prev(After));
}

/// Git ignores only what it does not track. Projects often ignore `Makefile` or
/// `*.cmake`, meaning the generated ones, and commit their own regardless.
static void addTrackedFiles(StringRef Repository,
                            std::vector<std::string> &Ignored, Listing &All) {
  GitDirectory Git(Repository);
  bool MayBeSparse = Git.mayBeSparse();
  if (Ignored.empty() && !MayBeSparse)
    return;
  Expected<std::vector<TrackedFile>> Tracked = Git.trackedFiles();
  if (!Tracked) {
    All.Unreadable.push_back({joinPath(Repository, ".git"),
                              "cannot read git's index, so ignored files are "
                              "left out even if they are tracked: " +
                                  llvm::toString(Tracked.takeError())});
    return;
  }

  for (std::string &Path : Ignored)
    Path = joinPath(pathBelow(Path, Repository), "");
  llvm::sort(Ignored);
  for (const TrackedFile &File : *Tracked) {
    bool MayBeAbsent = MayBeSparse && File.SkipsWorktree;
    bool IsIgnored = isAmong(Ignored, File.Path);
    if (!MayBeAbsent && !IsIgnored)
      continue;
    std::string Path = joinPath(Repository, File.Path);
    fs::file_type Type = fs::get_file_type(Path, /*Follow=*/false);
    StringRef Parent = llvm::sys::path::parent_path(Path);
    if (MayBeAbsent && !fs::exists(Path))
      All.Absent.push_back(std::move(Path));
    else if (IsIgnored &&
             (Type == fs::file_type::regular_file ||
              Type == fs::file_type::symlink_file) &&
             Parent == realPath(Parent))
      addFile({std::move(Path), Type}, All);
  }
}

Listing walkDirectory(StringRef Root) {
  Listing All;
  std::map<std::string, std::vector<std::string>> IgnoredByTop;
  std::vector<PendingDirectory> Level{{Root.str(), nullptr}};
  while (!Level.empty()) {
    std::vector<Visit> Visits(Level.size());
    auto VisitOne = [&](size_t I) { Visits[I] = visit(Level[I], Root); };
    // A few directories are read sooner than a thread wakes.
    if (Level.size() < 16)
      for (size_t I = 0; I < Level.size(); ++I)
        VisitOne(I);
    else
      forEachIndex(Level.size(), VisitOne);

    Level.clear();
    for (Visit &Done : Visits) {
      moveInto(Level, Done.Children);
      if (!Done.Top.empty())
        moveInto(IgnoredByTop[Done.Top], Done.Ignored);
      moveInto(All.Files, Done.Found.Files);
      moveInto(All.OtherFiles, Done.Found.OtherFiles);
      moveInto(All.Directories, Done.Found.Directories);
      moveInto(All.Links, Done.Found.Links);
      moveInto(All.Unreadable, Done.Found.Unreadable);
    }
  }
  for (auto &[Top, Ignored] : IgnoredByTop)
    addTrackedFiles(Top, Ignored, All);
  sortByPath(All.OtherFiles);
  sortByPath(All.Absent);
  sortByPath(All.Files);
  sortByPath(All.Directories);
  sortByPath(All.Links);
  sortByPath(All.Unreadable);
  return All;
}

} // namespace cudamigrate
