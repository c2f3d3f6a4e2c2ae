#include "checks/build/eval/ProjectPaths.h"
#include "checks/build/ir/Patterns.h"
#include "checks/core/FileSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

static std::string resolve(StringRef Directory, StringRef Path) {
  llvm::SmallString<256> Whole(Path.starts_with("/") ? "" : Directory);
  path::append(Whole, Path);
  llvm::transform(Whole, Whole.begin(),
                  [](char Byte) { return Byte == '\\' ? '/' : Byte; });
  path::remove_dots(Whole, /*remove_dot_dot=*/true);
  return Whole.str().str();
}

ProjectPaths::ProjectPaths(Workspace &Files, const Project &Tree)
    : Files(Files), Tree(Tree) {
  for (const ProjectFile &Each : Tree.Files)
    if (isBuildFile(Each.Lang))
      BuildFilesByName[path::filename(Each.Path)].push_back(Each.Path);
}

const SourceFile *ProjectPaths::open(StringRef Directory, StringRef Path) {
  std::string Whole = resolve(Directory, Path);
  return isWithin(Whole, Tree.Root) ? Files.tryOpen(Whole) : nullptr;
}

const SourceFile *ProjectPaths::findAnywhere(StringRef Name, StringRef Near) {
  auto Found = BuildFilesByName.find(path::filename(Name));
  if (Found == BuildFilesByName.end())
    return nullptr;
  auto Shared = [&](StringRef Path) {
    return std::mismatch(Path.begin(), Path.end(), Near.begin(), Near.end())
               .first -
           Path.begin();
  };
  return Files.tryOpen(
      *llvm::max_element(Found->second, [&](StringRef A, StringRef B) {
        return Shared(A) < Shared(B);
      }));
}

const SourceFile *ProjectPaths::find(const Value &Path, StringRef Directory) {
  std::string Text = Path.text();
  StringRef Rest = Text;
  if (Rest.consume_front("**/"))
    return findAnywhere(Rest, Directory);
  if (!Rest.contains(UnknownByte))
    return Rest.empty() ? nullptr : open(Directory, Rest);
  Rest = Rest.ltrim(UnknownByte).ltrim('/');
  if (Rest.empty() || Rest.contains(UnknownByte))
    return nullptr;
  for (; Directory.size() >= Tree.Root.size() && !Directory.empty();
       Directory = path::parent_path(Directory))
    if (const SourceFile *Found = open(Directory, Rest))
      return Found;
  return nullptr;
}

std::vector<std::string> ProjectPaths::sources(StringRef Pattern,
                                               StringRef Directory) const {
  std::string Whole = resolve(Directory, Pattern);
  StringRef Fixed = StringRef(Whole).split('*').first;
  std::vector<std::string> Found;
  for (auto Each = llvm::partition_point(
           Tree.Files,
           [&](const ProjectFile &File) { return File.Path < Fixed; });
       Each != Tree.Files.end() && StringRef(Each->Path).starts_with(Fixed);
       ++Each)
    if (isSource(Each->Lang) &&
        StringRef(Each->Path).ends_with(path::extension(Whole)) &&
        (Each->Path == Whole || matchesWildcard(Whole, Each->Path)))
      Found.push_back(Each->Path);
  return Found;
}

/// The path in \p Argument, with '*' for each unknown part.
static std::string patternOf(const Word &Argument) {
  std::string Pattern;
  for (const Word::Part &Each : Argument.Parts)
    Pattern += Each.IsKnown
                   ? Argument.Text.substr(Each.InText.Begin, Each.InText.size())
                   : "*";
  StringRef Rest = Pattern;
  // A leading variable most often stands for the directory itself.
  if (!Argument.Parts[0].IsKnown)
    Rest.consume_front("*/");
  return Rest.str();
}

std::vector<std::string> ProjectPaths::sourcesOf(const Word &Argument,
                                                 StringRef Directory) const {
  return StringRef(Argument.Text).contains('.') &&
                 isSource(languageOf(Argument.Text))
             ? sources(patternOf(Argument), Directory)
             : std::vector<std::string>();
}

std::vector<std::string> ProjectPaths::sourcesOf(const Command &Made) const {
  std::vector<std::string> Found;
  for (const Word &Argument : Made.Words)
    llvm::append_range(Found, sourcesOf(Argument, Made.Directory));
  llvm::sort(Found);
  Found.erase(llvm::unique(Found), Found.end());
  return Found;
}

} // namespace cudamigrate::build
