#include "tool/cli/DiffOutput.h"
#include "checks/core/FileSystem.h"
#include "tool/fix/Diff.h"
#include "tool/report/Counts.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace cudamigrate::cli {

/// Where the patch's paths start; git refuses those that begin with `..`.
static StringRef patchDirectory(const fix::Changes &Files, StringRef Here) {
  auto HoldsAll = [&](StringRef Directory) {
    return llvm::all_of(Files, [&](const auto &File) {
      return isWithin(File.first, Directory);
    });
  };
  if (HoldsAll(Here))
    return Here;
  StringRef First = Files.begin()->first;
  StringRef Directory = enclosingRepository(First);
  if (Directory.empty())
    Directory = llvm::sys::path::parent_path(First);
  while (!HoldsAll(Directory))
    Directory = llvm::sys::path::parent_path(Directory);
  return Directory;
}

void printDiff(const Preview &Planned, bool InColor, bool IsQuiet) {
  const report::Run &Run = Planned.Current.Run;
  StringRef Directory = patchDirectory(Planned.Files, Run.WorkingDirectory);
  fix::PatchStyle Style = fix::PatchStyle::Exact;
  if (InColor)
    Style = fix::PatchStyle::Colored;
  else if (llvm::sys::Process::StandardOutIsDisplayed())
    Style = fix::PatchStyle::Readable;
  fix::writePatch(Planned.Files, Directory, Style, llvm::outs());
  llvm::outs().flush();

  auto Say = [](const Twine &Text) {
    llvm::errs() << "cuda-migrate: " << report::printable(Text.str()) << '\n';
  };
  llvm::for_each(Run.Notices, Say);
  for (const SkippedFile &File : Run.Skipped)
    Say("skipped '" + report::relativePath(File.Path, Run.WorkingDirectory) +
        "': " + File.Reason);
  if (Directory != Run.WorkingDirectory)
    Say("apply this patch in '" + Directory + "'");
  if (!IsQuiet)
    Say("the patch holds " + report::counted(Planned.Fixes, "fix") + " in " +
        report::counted(Planned.Files.size(), "file") + "; the scan has " +
        report::counted(Run.Found.size(), "finding"));
}

} // namespace cudamigrate::cli
