#include "tool/cli/CheckCommand.h"
#include "checks/Analysis.h"
#include "checks/catalog/Catalog.h"
#include "tool/cli/DiffOutput.h"
#include "tool/cli/Fixing.h"
#include "tool/cli/Help.h"
#include "tool/cli/TraceOutput.h"
#include "tool/cli/UntrackedHeaders.h"
#include "tool/config/Releases.h"
#include "tool/fix/Export.h"
#include "tool/fix/Writing.h"
#include "tool/report/Counts.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Process.h"

namespace cudamigrate::cli {

static bool wantsColor(const Arguments &Given) {
  using llvm::sys::Process;
  if (Given.Color)
    return *Given.Color;
  return Process::StandardOutIsDisplayed() &&
         Process::GetEnv("NO_COLOR").value_or("").empty() &&
         Process::GetEnv("TERM") != "dumb";
}

static Error listChecks(ScanDriver &Tree, const config::Vocabulary &Known) {
  Expected<const config::Configuration &> InForce =
      Tree.configurations().ofDirectory(directoryOf(Tree.targets().front()));
  if (!InForce)
    return InForce.takeError();
  for (StringRef Name : Known.Checks)
    if (InForce->Analysis.EnabledChecks.contains(Name))
      llvm::outs() << Name << '\n';
  return Error::success();
}

/// Scans, and does with the fixes what was asked.
static Expected<Scan> scanAndFix(ScanDriver &Tree, const Arguments &Given) {
  if (!Given.Diff && Given.ExportFixes.empty())
    return Given.Fix ? applyFixes(Tree, Given) : Tree.scanAndVerify();
  Expected<Preview> Planned = previewFixes(Tree, Given);
  if (!Planned)
    return Planned.takeError();
  if (Given.Diff)
    printDiff(*Planned, wantsColor(Given), Given.Quiet);
  else if (Error Failure = fix::writeFile(Given.ExportFixes,
                                          fix::exportFixes(Planned->Files)))
    return Failure;
  return std::move(Planned->Current);
}

static Error acceptAll(report::Run &Run, const std::string &Path) {
  if (Error Failure = fix::writeFile(
          Path,
          config::Baseline::record(Run.Found, config::baselineRoot(Path))))
    return Failure;
  Run.Notices.push_back("recorded " +
                        report::counted(Run.Found.size(), "finding") +
                        " as accepted in " + Path);
  Run.Baselined = std::exchange(Run.Found, {});
  return Error::success();
}

static Error writeReport(const report::Run &Run, const ReportFile &File) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  if (Error Failure = report::write(Run, File.Kind, Stream))
    return Failure;
  return fix::writeFile(File.Path, Text);
}

/// One report that cannot be written does not cost the others.
static Error writeReports(const report::Run &Run, const Arguments &Given) {
  Error Failures = Given.Diff ? Error::success()
                              : report::write(Run, Given.Format, llvm::outs(),
                                              {wantsColor(Given), Given.Quiet});
  llvm::outs().flush();
  for (const ReportFile &File : Given.Reports)
    Failures = llvm::joinErrors(std::move(Failures), writeReport(Run, File));
  return Failures;
}

Expected<int> runCheck(const char *Program, ArrayRef<const char *> Words) {
  config::Vocabulary Known{catalog::releases(), checkNames()};
  Expected<Arguments> Given = parseArguments(Words, Known);
  if (!Given)
    return Given.takeError();
  if (Given->Help || Given->Version) {
    (Given->Help ? printHelp : printVersion)(llvm::outs());
    return 0;
  }

  // With one thread, the reasons of a trace always come in the same order.
  llvm::parallel::strategy =
      llvm::hardware_concurrency(Given->Traced ? 1 : Given->Jobs);
  auto Installed = verify::findToolkits(Given->ToolkitRoots);
  if (!Installed)
    return Installed.takeError();
  for (const verify::Toolkit &Each : *Installed) {
    // As for --to, the catalog must have that release or stand in for it.
    if (Error Unknown =
            config::parseTo(Each.Version.str(), Known.Releases).takeError())
      return Unknown;
    Given->Settings.Installed.push_back(Each.Version);
  }
  ScanDriver Tree(*Given, Known,
                  llvm::sys::fs::getMainExecutable(Program, nullptr),
                  std::move(*Installed));
  if (Error Failure = Tree.prepare())
    return Failure;
  if (Given->ListChecks || Given->DumpConfig) {
    if (Error Failure =
            Given->ListChecks
                ? listChecks(Tree, Known)
                : Tree.configurations().dump(
                      directoryOf(Tree.targets().front()), llvm::outs()))
      return Failure;
    return 0;
  }

  Expected<Scan> Result = scanAndFix(Tree, *Given);
  if (!Result)
    return Result.takeError();
  if (const Trace *Reasons = Tree.trace()) {
    Expected<const SourceFile &> File = Result->Files->open(Reasons->path());
    if (!File)
      return File.takeError();
    return printTrace(*Reasons, *File, Result->Run, llvm::outs()) ? 1 : 0;
  }
  // The process is about to end, which frees it faster.
  llvm::BuryPointer(std::move(Result->Files));
  report::Run &Run = Result->Run;
  if (!Given->WriteBaseline.empty())
    if (Error Failure = acceptAll(Run, Given->WriteBaseline))
      return Failure;
  bool LacksHeader = Given->Fix && noteUntrackedHeaders(Tree, Run);
  if (Error Failure = writeReports(Run, *Given))
    return Failure;
  bool ErrorsRemain = llvm::any_of(
      Run.Found, [](const Finding &F) { return F.Level == Severity::Error; });
  return ErrorsRemain || LacksHeader ? 1 : 0;
}

} // namespace cudamigrate::cli
