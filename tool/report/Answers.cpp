#include "tool/report/Answers.h"
#include "checks/catalog/Architectures.h"
#include "checks/catalog/Drivers.h"
#include "checks/catalog/Gpus.h"
#include "checks/catalog/Toolchain.h"
#include "tool/report/Counts.h"
#include "tool/report/Overview.h"
#include "tool/report/Verdict.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::report {

static Answer verdict(const Run &Scan, const Tally &Blocking) {
  Verdict Judged(Scan);
  Answer Result{"verdict",
                "Can we move?",
                Judged.Is == Verdict::Kind::Yes      ? Tone::Good
                : Judged.Is == Verdict::Kind::NotYet ? Tone::Bad
                                                     : Tone::Caution,
                Judged.headline().str(),
                {}};
  std::string Toolkit = "CUDA " + Scan.To.str();
  if (Blocking.Errors) {
    llvm::DenseSet<const SourceFile *> Files;
    for (const Finding &Item : Scan.Found)
      if (Item.Level == Severity::Error)
        Files.insert(Item.File);
    Result.Details.push_back(counted(Blocking.Errors, "error") + " under " +
                             Toolkit + ", in " + std::to_string(Files.size()) +
                             " of " + counted(Scan.FilesScanned, "file") + ".");
  } else {
    Result.Details.push_back("No error under " + Toolkit + " in " +
                             counted(Scan.FilesScanned, "file") + ".");
  }

  if (unsigned Warnings = tally(Scan.Found).Warnings)
    Result.Details.push_back(counted(Warnings, "warning") + " to read.");
  if (Scan.Verified)
    Result.Details.push_back(Scan.Verified->summary() + ".");
  if (!Scan.Baselined.empty())
    Result.Details.push_back(counted(Scan.Baselined.size(), "finding") +
                             " left out by the baseline.");
  if (!Scan.Suppressed.empty())
    Result.Details.push_back(counted(Scan.Suppressed.size(), "finding") +
                             " suppressed by comments.");
  if (!Judged.NotChecked.empty())
    Result.Details.push_back(
        "Not checked: " +
        firstFew(Judged.NotChecked.size(),
                 [&](size_t Index) { return Judged.NotChecked[Index].What; }) +
        ".");
  if (Blocking.SafeFixes || Blocking.UnsafeFixes)
    Result.Details.push_back(std::string("Next: review the fixes with --diff") +
                             (Blocking.UnsafeFixes ? " --unsafe-fixes." : "."));
  return Result;
}

static Answer blockers(const Run &Scan) {
  constexpr size_t Named = 4;
  std::vector<Group> Causes = groupByCause(Scan);
  llvm::erase_if(Causes,
                 [](const Group &Cause) { return !Cause.Counts.Errors; });
  Answer Result{"blockers", "What blocks us?", Tone::Good, "Nothing found", {}};
  if (Causes.empty())
    return Result;

  Result.Mood = Tone::Neutral;
  Result.Headline = counted(Causes.size(), "cause");
  for (const Group &Cause : ArrayRef(Causes).take_front(Named))
    Result.Details.push_back(
        "'" + Cause.Name + "' (" + libraryOf(*Cause.First).str() +
        "): " + counted(Cause.Counts.Errors, "error") + ".");
  if (Causes.size() > Named)
    Result.Details.push_back("And " + std::to_string(Causes.size() - Named) +
                             " more.");
  return Result;
}

static Answer effort(const Run &Scan, const Tally &Blocking) {
  Answer Result{
      "effort", "How much does --fix do?", Tone::Good, "No error to fix", {}};
  if (Blocking.Errors) {
    Result.Mood = Tone::Neutral;
    Result.Headline = std::to_string(Blocking.SafeFixes) + " of " +
                      counted(Blocking.Errors, "error");
    Result.Details = {std::to_string(Blocking.SafeFixes) + " with --fix.",
                      std::to_string(Blocking.UnsafeFixes) +
                          " more with --unsafe-fixes, to review.",
                      std::to_string(Blocking.ByHand) + " left to do by hand."};
  }
  if (Scan.Fixed)
    Result.Details.push_back("This run fixed " +
                             counted(Scan.Fixed, "finding") + ".");
  return Result;
}

static std::string capabilityList(ArrayRef<unsigned> Capabilities) {
  return llvm::join(llvm::map_range(Capabilities, catalog::capabilityText),
                    ", ");
}

std::string describeLostGpus(ArrayRef<unsigned> Capabilities) {
  std::vector<std::string> Families = catalog::describeGpus(Capabilities);
  return Families.empty() ? capabilityList(Capabilities)
                          : llvm::join(Families, ", ");
}

/// "Pascal, Volta".
static std::string familyList(ArrayRef<unsigned> Capabilities) {
  SmallVector<StringRef> Families;
  for (StringRef Family : llvm::map_range(Capabilities, catalog::gpuFamily))
    if (!Family.empty() && !llvm::is_contained(Families, Family))
      Families.push_back(Family);
  return Families.empty() ? capabilityList(Capabilities)
                          : llvm::join(Families, ", ");
}

/// The capabilities that --from compiles for and --to does not.
static std::vector<unsigned> droppedByToolkit(const Run &Scan) {
  std::vector<unsigned> Dropped;
  for (catalog::Architecture Target : catalog::architectures(Scan.From))
    if (Target < catalog::architectures(Scan.To).front())
      Dropped.push_back(Target.Number);
  return Dropped;
}

std::string describeDefaultTarget(const Run &Scan) {
  auto Default = [](Release Under) {
    return catalog::compilerProperty("default-architecture", Under).Value;
  };
  StringRef Old = Default(std::max(Scan.From, catalog::releases().front()));
  if (!Scan.LeavesArchitectureOpen || Old == Default(Scan.To))
    return {};
  return ("The build names no architecture, and nvcc's default moves from sm_" +
          Old + " to sm_" + Default(Scan.To) + ".")
      .str();
}

static Answer gpus(const Run &Scan) {
  Answer Result{"gpus", "Which GPUs do we lose?", Tone::Good, "None", {}};
  std::vector<unsigned> Lost = lostArchitectures(Scan);
  std::vector<unsigned> Dropped = droppedByToolkit(Scan);
  if (!Lost.empty()) {
    Result.Mood = Tone::Caution;
    Result.Headline = familyList(Lost);
    Result.Details = {
        describeLostGpus(Lost) + ".",
        (Scan.Fleet.empty()
             ? "The project names compute capability "
             : "The project or its fleet has compute capability ") +
            capabilityList(Lost) + "."};
  } else if (!Scan.Fleet.empty()) {
    Result.Headline = "None of the fleet";
  } else if (!Dropped.empty()) {
    // A list that is guarded, by a fix or by hand, yields no finding.
    Result.Mood = Tone::Neutral;
    Result.Headline = "Any " + familyList(Dropped);
    Result.Details = {"No finding names them. List your GPUs under 'gpus' in "
                      "the configuration to have them checked."};
  }
  if (!Scan.Fleet.empty())
    Result.Details.push_back("The fleet: " + llvm::join(Scan.Fleet, ", ") +
                             ".");
  if (std::string Moved = describeDefaultTarget(Scan); !Moved.empty())
    Result.Details.push_back(std::move(Moved));
  Result.Details.push_back(
      "CUDA " + Scan.To.str() + " compiles for " +
      catalog::capabilityText(catalog::architectures(Scan.To).front().Number) +
      " and newer" +
      (Dropped.empty() ? "."
                       : ", so no longer for " + familyList(Dropped) + "."));
  return Result;
}

static Answer driver(const Run &Scan) {
  Answer Result{
      "driver", "Which driver do we need?", Tone::Neutral, "Not known", {}};
  StringRef Needed = catalog::minimumDriver(Scan.To);
  if (Needed.empty())
    return Result;

  Result.Headline = (Needed + " or newer").str();
  StringRef Before = catalog::minimumDriver(Scan.From);
  if (!Before.empty() && Before != Needed)
    Result.Details.push_back(
        ("CUDA " + Scan.From.str() + " needs " + Before + ".").str());
  if (StringRef Matching = catalog::matchingDriver(Scan.To); !Matching.empty())
    Result.Details.push_back(("To run PTX from CUDA " + Scan.To.str() + ": " +
                              Matching + " or newer on Linux.")
                                 .str());
  return Result;
}

std::vector<Answer> answers(const Run &Scan) {
  Tally Blocking = tallyErrors(Scan.Found);
  return {verdict(Scan, Blocking), blockers(Scan), effort(Scan, Blocking),
          gpus(Scan), driver(Scan)};
}

} // namespace cudamigrate::report
