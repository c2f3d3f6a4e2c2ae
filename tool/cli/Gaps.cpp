#include "tool/cli/Gaps.h"
#include "checks/catalog/LibraryBuilds.h"
#include "checks/core/FileSystem.h"
#include "tool/cli/Notices.h"
#include "tool/report/Counts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::cli {

static std::string namesOf(ArrayRef<StringRef> Paths, const report::Run &Run) {
  return report::firstFew(Paths.size(), [&](size_t Index) {
    return report::relativePath(Paths[Index], Run.WorkingDirectory);
  });
}

static bool isScript(StringRef Path) {
  return llvm::expectedToOptional(readBytes(Path, /*MaxMebibytes=*/1))
      .value_or("")
      .starts_with("#!");
}

static bool wouldBeLookedAt(StringRef Path) {
  if (languageOf(Path) != Language::Other)
    return llvm::sys::path::filename(Path) != config::ConfigFileName;
  return Path.ends_with("/") || (llvm::sys::path::has_extension(Path)
                                     ? BlindSpotFinder::mayMatter(Path)
                                     : isScript(Path));
}

void noteLeftOut(ArrayRef<StringRef> LeftOut, StringRef Noun, const Twine &Why,
                 report::Run &Run) {
  std::vector<StringRef> Missed;
  llvm::copy_if(LeftOut, std::back_inserter(Missed), wouldBeLookedAt);
  if (!Missed.empty())
    Run.Gaps.push_back({report::counted(Missed.size(), Noun), Why.str(),
                        namesOf(Missed, Run)});
}

std::vector<StringRef> filesBeside(ArrayRef<std::string> Targets,
                                   ArrayRef<std::string> Discovered,
                                   Workspace &Files) {
  llvm::SetVector<const Project *> Projects;
  for (StringRef Target : Targets)
    Projects.insert(&Files.projectOf(Target));
  std::vector<StringRef> Beside;
  for (const Project *Tree : Projects) {
    llvm::append_range(Beside, Tree->Absent);
    if (llvm::is_contained(Targets, Tree->Root))
      continue;
    auto Consider = [&](const std::string &Path) {
      if (!llvm::binary_search(Discovered, Path))
        Beside.emplace_back(Path);
    };
    for (const ProjectFile &Each : Tree->Files)
      Consider(Each.Path);
    llvm::for_each(Tree->OtherFiles, Consider);
  }
  llvm::sort(Beside);
  return Beside;
}

void noteSettings(ArrayRef<FileGroup> Groups, const config::Vocabulary &Known,
                  report::Run &Run) {
  if (Run.To > Known.Releases.back())
    Run.Gaps.push_back(
        {"CUDA " + Run.To.str(),
         "the catalog reaches only to " + Known.Releases.back().str()});
  for (const FileGroup &Files : Groups) {
    const Options &Opts = Files.InForce->Analysis;
    std::string Whose = describeGroup(Files, Run);
    if (Opts.To != Run.To)
      Run.Gaps.push_back({Whose, "checked for CUDA " + Opts.To.str() +
                                     ", not " + Run.To.str()});
    std::vector<StringRef> Off;
    for (StringRef Check : Known.Checks)
      if (!Opts.EnabledChecks.contains(Check))
        Off.push_back(Check);
    if (!Off.empty())
      Run.Gaps.push_back({report::counted(Off.size(), "check"),
                          "turned off by --checks or 'checks'" +
                              (Groups.size() > 1 ? " for " + Whose : ""),
                          report::firstFew(Off.size(), [&](size_t Index) {
                            return Off[Index].str();
                          })});
  }
}

/// What would vouch for \p Library, if its builds are known.
static std::string whatVouches(StringRef Library, Release To) {
  for (const catalog::LibraryBuilds &Each : catalog::buildsOf(Library))
    if (Each.CudaMajor == To.Major)
      return ("; build with " + Library + " " + Each.OldestSpelled +
              " or later, then require it")
          .str();
  return "";
}

void noteBlindSpots(const BlindSpots &Unseen, report::Run &Run) {
  for (const auto &[Library, Users] : Unseen.Libraries)
    Run.Gaps.push_back(
        {Library.str(),
         "a GPU library that the catalog lacks, used in " +
             namesOf(std::vector<StringRef>(Users.begin(), Users.end()), Run) +
             whatVouches(Library, Run.To)});
  for (const SkippedFile &File : Unseen.Files)
    Run.Gaps.push_back(
        {report::relativePath(File.Path, Run.WorkingDirectory), File.Reason});
}

} // namespace cudamigrate::cli
