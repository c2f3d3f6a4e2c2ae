#include "tool/cli/Fixing.h"
#include "checks/core/FileSystem.h"
#include "checks/rewrite/CompatHeader.h"
#include "tool/cli/SharedHeaders.h"
#include "tool/fix/Export.h"
#include "tool/fix/Formatting.h"
#include "tool/fix/Passes.h"
#include "tool/fix/Writing.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::cli {

namespace path = llvm::sys::path;

namespace {

/// Plans fixes within the files that the user asked to have fixed.
class Planner {
public:
  Planner(ScanDriver &Tree, const Arguments &Given)
      : Tree(Tree), Given(Given) {}

  /// Under --verify, plans again without the files whose fixes break a unit.
  /// Each round leaves out at least one more, so this ends.
  Expected<fix::Plan> plan() {
    while (true) {
      Expected<fix::Plan> Planned = planWithOneHeader();
      if (!Planned || Planned->Files.empty())
        return Planned;
      if (Error Failure = format(Planned->Files))
        return Failure;
      if (!Tree.verifies())
        return Planned;
      Expected<fix::Refusals> Broken =
          Tree.brokenFixes(Unfixed, Fixed, Planned->Files);
      if (!Broken)
        return Broken.takeError();
      if (Broken->empty())
        return Planned;
      Withdrawn.merge(*Broken);
    }
  }

  /// The scans before the first pass and, if there was one, after the last.
  Scan Unfixed;
  Scan Fixed;
  /// Files that someone else changed during the run.
  llvm::StringSet<> Stale;

private:
  /// Fixes in several directories each ask for a header beside them. They are
  /// then planned again with one header, in the directory that holds them all.
  Expected<fix::Plan> planWithOneHeader() {
    Expected<fix::Plan> First = planFrom({});
    if (!First)
      return First;
    fix::Changes Shared =
        First->Files.empty()
            ? fix::Changes()
            : sharedHeaders(
                  First->Files, *Fixed.Files, [&](const std::string &Path) {
                    return !objection({Path, {}, ""}, /*CreatesFile=*/true);
                  });
    return Shared.empty() ? std::move(First) : planFrom(Shared);
  }

  /// Lines move, so the findings that remain are looked for again.
  Error format(fix::Changes &Files) {
    if (Given.FormatStyle.empty())
      return Error::success();
    if (Error Failure = fix::formatChanges(Files, Given.FormatStyle))
      return Failure;
    return Tree.scan(fix::overlayOf(Files)).moveInto(Fixed);
  }

  Expected<fix::Plan> planFrom(const fix::Changes &Start) {
    return fix::planFixes(
        [&](llvm::StringMap<std::string> Overlay) -> Expected<fix::Snapshot> {
          Scan &Next = Overlay.empty() ? Unfixed : Fixed;
          if (Error Failure = Tree.scan(std::move(Overlay)).moveInto(Next))
            return Failure;
          return fix::Snapshot{Next.Files.get(), Next.Run.Found};
        },
        {Given.UnsafeFixes,
         [&](const Edit &Next, bool CreatesFile) {
           return objection(Next, CreatesFile);
         }},
        Start);
  }

  /// The compatibility header goes with any file of its project.
  bool goesWith(StringRef Target, StringRef Path, bool CreatesFile) {
    Workspace &Files = *Unfixed.Files;
    const SourceFile *File = Files.tryOpen(Path);
    auto InForce = llvm::expectedToOptional(Tree.configurations().ofFile(Path));
    bool IsCompanion =
        CreatesFile || (File && rewrite::takesHelpers(*File)) ||
        (InForce && *InForce && (*InForce)->Analysis.CompatHeader == Path);
    return IsCompanion && (path::parent_path(Path) == directoryOf(Target) ||
                           isWithin(Path, Files.projectOf(Target).Root));
  }

  std::optional<std::string> objection(const Edit &Next, bool CreatesFile) {
    if (Stale.contains(Next.Path))
      return "it changed since it was read";
    if (auto Rejected = Withdrawn.find(Next.Path); Rejected != Withdrawn.end())
      return Rejected->second;
    if (llvm::none_of(
            Tree.targets(),
            [&](StringRef Target) { return isWithin(Next.Path, Target); }) &&
        llvm::none_of(Tree.targets(), [&](StringRef Target) {
          return goesWith(Target, Next.Path, CreatesFile);
        }))
      return "it lies outside the paths given";
    Expected<const config::Configuration *> InForce =
        Tree.configurations().ofFile(Next.Path);
    if (!InForce)
      return llvm::toString(InForce.takeError());
    if (!*InForce)
      return "it is excluded";
    if (!Given.ExportFixes.empty())
      if (auto Reason = fix::exportObjection(Next, CreatesFile))
        return Reason;
    return fix::writeObjection(Next.Path);
  }

  ScanDriver &Tree;
  const Arguments &Given;
  fix::Refusals Withdrawn;
};

} // namespace

static void noteRefusals(const fix::Plan &Planned, report::Run &Run) {
  for (const auto &[Path, Reason] : Planned.LeftAlone)
    Run.Notices.push_back("fixes that touch '" +
                          report::relativePath(Path, Run.WorkingDirectory) +
                          "' were left out: " + Reason);
}

Expected<Scan> applyFixes(ScanDriver &Tree, const Arguments &Given) {
  // Planning again without a stale file keeps every fix whole. Each round
  // leaves out at least one more file, so this ends.
  for (Planner Fixes(Tree, Given);;) {
    Expected<fix::Plan> Planned = Fixes.plan();
    if (!Planned)
      return Planned.takeError();
    Expected<std::vector<std::string>> Stale = fix::commit(Planned->Files);
    if (!Stale)
      return Stale.takeError();
    Fixes.Stale.insert(Stale->begin(), Stale->end());
    if (!Stale->empty())
      continue;

    Scan Result =
        std::move(Planned->Files.empty() ? Fixes.Unfixed : Fixes.Fixed);
    if (Tree.verifies())
      if (Error Failure = Tree.scanAndVerify().moveInto(Result))
        return Failure;
    Result.Run.Fixed = Planned->FixesApplied;
    Result.Run.FilesFixed = Planned->Files.size();
    Result.Run.RemovedArchitectures = Planned->LostArchitectures;
    for (const auto &[Path, Change] : Planned->Files)
      Result.Run.Notices.push_back(
          (Change.isNew() ? "created '" : "changed '") +
          report::relativePath(Path, Result.Run.WorkingDirectory) + "'");
    noteRefusals(*Planned, Result.Run);
    return Result;
  }
}

Expected<Preview> previewFixes(ScanDriver &Tree, const Arguments &Given) {
  Planner Fixes(Tree, Given);
  Expected<fix::Plan> Planned = Fixes.plan();
  if (!Planned)
    return Planned.takeError();
  if (Tree.verifies())
    if (Error Failure = Tree.scanAndVerify().moveInto(Fixes.Unfixed))
      return Failure;
  noteRefusals(*Planned, Fixes.Unfixed.Run);
  return Preview{std::move(Fixes.Unfixed), std::move(Planned->Files),
                 Planned->FixesApplied};
}

} // namespace cudamigrate::cli
