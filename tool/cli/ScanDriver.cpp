#include "tool/cli/ScanDriver.h"
#include "checks/core/FileSystem.h"
#include "checks/core/Limits.h"
#include "checks/core/Sorting.h"
#include "tool/cli/Filtering.h"
#include "tool/cli/FleetFindings.h"
#include "tool/cli/Gaps.h"
#include "tool/cli/Notices.h"
#include "tool/cli/Progress.h"
#include "tool/cli/TraceOutput.h"
#include "tool/config/CompileCommands.h"
#include "tool/config/Suggestion.h"
#include "tool/verify/BrokenFixes.h"
#include "tool/verify/Verdicts.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cudamigrate::cli {

namespace fs = llvm::sys::fs;

StringRef directoryOf(StringRef Target) {
  return fs::is_directory(Target) ? Target
                                  : llvm::sys::path::parent_path(Target);
}

/// The innermost directory that holds all of \p Targets.
static StringRef directoryAround(ArrayRef<std::string> Targets) {
  StringRef Directory = directoryOf(Targets.front());
  for (StringRef Target : Targets)
    while (!isWithin(Target, Directory))
      Directory = llvm::sys::path::parent_path(Directory);
  return Directory;
}

Error ScanDriver::about(const Twine &Subject, Error Cause) {
  return llvm::createStringError(Subject + ": " +
                                 llvm::toString(std::move(Cause)));
}

ScanDriver::ScanDriver(const Arguments &Given, const config::Vocabulary &Known,
                       std::string Executable,
                       std::vector<verify::Toolkit> Installed)
    : Given(Given), Known(Known), Executable(std::move(Executable)),
      Installed(std::move(Installed)), Nvcc([&Given](size_t Total) {
        auto Meter =
            std::make_shared<Progress>(Total, !Given.Quiet, "compiling");
        return [Meter] { Meter->fileDone(); };
      }),
      Configurations(Given.Settings, Known,
                     Given.ConfigFile.empty() ? ""
                                              : realPath(Given.ConfigFile)) {}

Error ScanDriver::prepare() {
  static constexpr StringRef Commands[] = {"check", "explain", "compat",
                                           "server"};
  if (Given.Traced)
    if (Error Failure = startTrace(*Given.Traced).moveInto(Tracing))
      return about("--trace", std::move(Failure));
  for (const std::string &Path : Given.Paths) {
    if (std::error_code Failure = fs::access(Path, fs::AccessMode::Exist);
        Failure && !Given.Unsaved.contains(Path))
      return llvm::createStringError(
          "cannot scan '" + Path + "': " + Failure.message() +
          (llvm::is_contained(Commands, Path)
               ? "; a command goes before the options"
               : config::suggestion(Path, Commands)));
    Targets.push_back(realPath(Path));
  }

  if (!Given.BuildDirectory.empty()) {
    Expected<config::CompileDatabase> Loaded =
        config::loadCompileDatabase(Given.BuildDirectory);
    if (!Loaded)
      return about("-p", Loaded.takeError());
    Database = std::make_shared<config::CompileDatabase>(std::move(*Loaded));
  }

  // A faulty baseline is refused before the scan, and with no finding too.
  for (const std::string &Target : Targets)
    if (Error Failure = checkSettingsOf(Target))
      return Failure;
  return Error::success();
}

Error ScanDriver::checkSettingsOf(const std::string &Target) {
  Expected<const config::Configuration *> InForce =
      Configurations.ofFile(fs::is_directory(Target) ? Target + "/." : Target);
  if (!InForce || !*InForce)
    return InForce.takeError();
  if (&Target == &Targets.front())
    prepareFor((*InForce)->Analysis);
  return Accepted.of(directoryOf(Target)).takeError();
}

Options ScanDriver::optionsOf(const FileGroup &Files) const {
  Options Opts = Files.InForce->Analysis;
  Opts.Database = Database;
  Opts.Executable = Executable;
  Opts.Prefilters = !Given.NoPrefilter;
  return Opts;
}

Error ScanDriver::verify(const FileGroup &Files, AnalysisResult &Analysed,
                         Scan &Result) {
  Options Opts = optionsOf(Files);
  Expected<verify::ToolkitPair> With = verify::pairUp(Installed, Opts);
  if (!With)
    return With.takeError();
  std::optional<report::Verification> &Tally = Result.Run.Verified;
  if (!Tally)
    Tally.emplace();
  Tally->Old = With->Old ? With->Old->name() : "";
  Tally->New = With->New ? With->New->name() : "";
  return verify::verifyFindings(Nvcc, *With, *Result.Files, Files.Paths, Opts,
                                Analysed, *Tally);
}

Expected<fix::Refusals> ScanDriver::brokenFixes(Scan &Before, Scan &After,
                                                const fix::Changes &Planned) {
  Scan Listed{std::make_unique<Workspace>(Targets), {}};
  Expected<std::vector<FileGroup>> Groups = select(Listed);
  if (!Groups)
    return Groups.takeError();
  fix::Refusals Broken;
  for (const FileGroup &Files : *Groups) {
    Options Opts = optionsOf(Files);
    if (Error Misfit = verify::pairUp(Installed, Opts).takeError())
      return Misfit;
    Expected<fix::Refusals> Own =
        verify::findBrokenFixes(Nvcc, Installed, *Before.Files, *After.Files,
                                Files.Paths, Opts, Planned);
    if (!Own)
      return Own;
    Broken.merge(*Own);
  }
  return Broken;
}

Expected<Scan> ScanDriver::scan(llvm::StringMap<std::string> Overlay) {
  return scanWith(std::move(Overlay), /*Verifies=*/false);
}

Expected<Scan> ScanDriver::scanWith(llvm::StringMap<std::string> Overlay,
                                    bool Verifies) {
  for (const auto &[Path, Text] : Given.Unsaved)
    Overlay.try_emplace(Path, Text);
  Scan Result{std::make_unique<Workspace>(Targets, std::move(Overlay)), {}};
  report::Run &Run = Result.Run;
  Run.WorkingDirectory = Given.Settings.Directory;
  Run.Subject = directoryAround(Targets);
  Expected<std::vector<FileGroup>> Groups = select(Result);
  if (!Groups)
    return Groups.takeError();
  auto IsOfKnownKind = [](StringRef Path) {
    return languageOf(Path) != Language::Other;
  };
  size_t Total = 0;
  for (const FileGroup &Files : *Groups)
    Total += llvm::count_if(Files.Paths, IsOfKnownKind);
  Progress Meter(Total, !Given.Quiet && !Verifies);
  BlindSpots Unseen;
  for (FileGroup &Files : *Groups) {
    Options Opts = optionsOf(Files);
    Opts.Tracing = Tracing;
    // A trace also tells what a check that is turned off would have found.
    if (Tracing)
      Opts.EnabledChecks.insert(Known.Checks.begin(), Known.Checks.end());
    // Without a fleet, nothing asks which GPUs the builds serve.
    bool ChecksFleet = concernsFleet(Files, Targets);
    if (!ChecksFleet)
      Opts.EnabledChecks.erase(FleetCheck);
    AnalysisResult Analysed =
        analyze(*Result.Files, Files.Paths, Opts, [&] { Meter.fileDone(); });
    llvm::erase_if(Files.Paths, [&](StringRef Path) {
      return !IsOfKnownKind(Path) && !Analysed.ReadAs.contains(Path);
    });
    Run.FilesScanned += Files.Paths.size();
    for (const SkippedFile &Skipped : Analysed.Skipped) {
      if (llvm::binary_search(Files.Paths, Skipped.Path) &&
          !Result.Files->tryOpen(Skipped.Path))
        --Run.FilesScanned;
      if (Trace *Reasons = Opts.traceOf(Skipped.Path))
        Reasons->note(Trace::Topic::Limit, Skipped.Reason);
      Run.Skipped.push_back(Skipped);
    }
    Unseen.Files.merge(Analysed.Unseen.Files);
    for (auto &[Library, Users] : Analysed.Unseen.Libraries)
      Unseen.Libraries[Library].merge(Users);
    Run.LeavesArchitectureOpen |= Analysed.LeavesArchitectureOpen;
    if (ChecksFleet)
      addFleetFindings(*Files.InForce, *Result.Files, Analysed, Run);
    if (Verifies)
      if (Error Failure = verify(Files, Analysed, Result))
        return Failure;
    keepUnsuppressed(Files, std::move(Analysed), Given.UnusedSuppressions,
                     Known, Tracing.get(), Result);
  }
  llvm::erase_if(*Groups,
                 [](const FileGroup &Files) { return Files.Paths.empty(); });
  // A report names its releases even if it covers no file.
  if (Groups->empty()) {
    Expected<const config::Configuration &> InForce =
        Configurations.ofDirectory(directoryOf(*llvm::min_element(Targets)));
    if (!InForce)
      return InForce.takeError();
    Groups->push_back({&*InForce, {}});
  }
  describeScan(*Groups, Given, Run);
  noteSettings(*Groups, Known, Run);
  noteBlindSpots(Unseen, Run);

  if (Run.Verified) {
    sortAndDropRepeats(Run.Verified->NotChecked);
    for (const SkippedFile &Unit : Run.Verified->NotChecked)
      Run.Skipped.push_back({Unit.Path, "not verified: " + Unit.Reason});
    Run.Notices.push_back(Run.Verified->summary());
  }
  sortAndDropRepeats(Run.Skipped);
  if (Groups->size() > 1) {
    std::multimap<StringRef, Finding> ByPath;
    for (Finding &Next : Run.Found)
      ByPath.emplace(Next.File->path(), std::move(Next));
    Run.Found.clear();
    for (auto &[Path, Next] : ByPath)
      Run.Found.push_back(std::move(Next));
  }
  if (Error Failure = Accepted.removeFrom(Run, Tracing.get()))
    return Failure;
  return Result;
}

} // namespace cudamigrate::cli
