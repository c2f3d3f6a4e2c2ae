#include "checks/arch/ListFix.h"
#include "checks/arch/Support.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Gpus.h"
#include "checks/catalog/Measured.h"
#include "checks/core/Parallel.h"
#include "checks/cxx/SourceUnit.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

using namespace arch;

/// Why \p Target is refused, with "%" where its name goes.
static std::string reason(Architecture Target, Release To) {
  catalog::History Life = catalog::architectureHistory(Target);
  std::string Since = "CUDA " + Life.at(To).Since.str();
  if (std::optional<Architecture> New = newName(Target, To))
    return Since + " renamed % to sm_" + New->str();
  if (Life.existedBefore(To))
    return Since + " dropped %";
  if (std::optional<Release> Later = Life.arrivesAfter(To))
    return "CUDA " + To.str() + " lacks %, which came with " + Later->str();
  const catalog::GpuGeneration *Old = catalog::findGpuGeneration(Target.Number);
  if (Old && Old->LastToolkit && !Target.Suffix)
    return "the last toolkit for % was CUDA " + Old->LastToolkit->str();
  return "no known toolkit accepts %";
}

static bool isLost(Architecture Target, Release To) {
  return Target < oldestTarget(To) && !Target.Suffix &&
         (catalog::findGpuGeneration(Target.Number) ||
          Target.Number < catalog::gpuGenerations().front().Capability);
}

/// The other desktop GPUs that ran the code for \p Line and that \p To drops.
static std::vector<unsigned> alsoLost(ArrayRef<Mention> Line, Release To) {
  std::vector<unsigned> Lost;
  for (const catalog::GpuGeneration &Gpu : catalog::gpuGenerations())
    if (!Gpu.Embedded && isLost({Gpu.Capability, 0}, To) &&
        llvm::none_of(Line,
                      [&](const Mention &Each) {
                        return Each.Target.Number == Gpu.Capability;
                      }) &&
        llvm::any_of(Line, [&](const Mention &Each) {
          return serves(Each, Each.Target, Gpu.Capability,
                        Each.In == Mention::Syntax::SoleFlag);
        }))
      Lost.push_back(Gpu.Capability);
  return Lost;
}

static Finding reportUnsupported(ArrayRef<Mention> Line, Release To) {
  Finding Found = findingOn(Line);
  std::vector<std::pair<std::string, std::vector<Architecture>>> Reasons;
  bool MayBeNew = To > catalog::newestReleaseWithArchitectures();
  for (Architecture Each : targetsOf(Line)) {
    std::string Why = reason(Each, To);
    if (Reasons.empty() || Reasons.back().first != Why)
      Reasons.push_back({Why, {}});
    Reasons.back().second.push_back(Each);
    if (isLost(Each, To))
      Found.LostArchitectures.push_back(Each.Number);
    MayBeNew &= oldestTarget(To) < Each &&
                !catalog::architectureHistory(Each).existedBefore(To);
  }
  std::vector<std::string> Parts;
  for (auto &[Why, Targets] : Reasons)
    Parts.push_back(Why.replace(Why.find('%'), 1, describe(Targets)));
  if (!Found.LostArchitectures.empty()) {
    if (auto Named = catalog::describeGpus(Found.LostArchitectures);
        !Named.empty())
      Parts.push_back("this loses " + llvm::join(Named, ", "));
    Parts.push_back("the oldest target is now sm_" + oldestTarget(To).str());
    if (std::vector<unsigned> Others = alsoLost(Line, To); !Others.empty())
      Parts.push_back("the old code also ran on " +
                      llvm::join(catalog::describeGpus(Others), ", "));
  }
  if (!Line[0].Doubt.empty())
    Parts.push_back("not certain, as " + Line[0].Doubt);
  else if (Line[0].Marks & build::Doubtful)
    Parts.emplace_back("whether the build asks for this under CUDA " +
                       To.str() +
                       " depends on something that could not be evaluated");
  else if (MayBeNew)
    Parts.emplace_back("the facts reach only to CUDA " +
                       catalog::newestReleaseWithArchitectures().str());
  if (MayBeNew || (Line[0].Marks & build::Doubtful))
    Found.Level = Severity::Warning;
  if (Found.Level == Severity::Warning)
    Found.Cause = "it is not certain that these targets are built";
  Found.Message = llvm::join(Parts, "; ");
  return Found;
}

static auto unsupportedLines(ArrayRef<Mention> All, Release To) {
  return groupByLine(All,
                     [&](Architecture Each) { return !isSupported(Each, To); });
}

/// The project builds with an explicit --from, so it does not choose what that
/// release rejects as well.
static bool isUnusedUnderFrom(ArrayRef<Mention> Line, const Options &Opts) {
  return Opts.FromWasGiven && llvm::all_of(Line, [&](const Mention &Each) {
           const build::Command &Use = *Each.Reaches;
           // A module offers variables and functions that nobody need use.
           bool IsUnread = Use.Shape == build::Form::Setting
                               ? !catalog::findBuildName(Use.Name)
                               : Use.Shape == build::Form::Call &&
                                     !build::isEntry(Use.Root->path());
           return !isSupported(Each.Target, Opts.From) &&
                  ((Each.Marks & build::Switched) ||
                   (IsUnread && !(Each.Marks & build::VersionGuarded)));
         });
}

Findings checkUnsupportedInBuild(const build::BuildModel &Build,
                                 cxx::SourceIndex &Index) {
  Findings All;
  std::vector<Mention> Mentions = mentionsIn(Build);
  auto Lines = unsupportedLines(Mentions, Build.options().To);
  auto IsByHand = [](const Mention &Each) { return !Each.ByHand.empty(); };
  llvm::erase_if(Mentions, IsByHand);
  // The numbers of the lines to repair.
  llvm::MapVector<const SourceFile *, std::vector<size_t>> ByFile;
  for (ArrayRef<Mention> Line : Lines) {
    Finding &Found =
        All.emplace_back(reportUnsupported(Line, Build.options().To));
    if (Found.Level == Severity::Error &&
        isUnusedUnderFrom(Line, Build.options()))
      lowerByDoubt(Found, "CUDA " + Build.options().From.str() +
                              ", which --from names, rejects it too, and a "
                              "build need not use it");
    // Such a file gets no fix, so none is worked out.
    if (!Index.isScanned(Found.File->path()) ||
        Build.languageOf(*Found.File) == Language::Unevaluated)
      continue;
    if (const Mention *Own = llvm::find_if(Line, IsByHand); Own != Line.end())
      Found.ByHand = Own->ByHand;
    else if (Found.Level == Severity::Error)
      ByFile[Found.File].push_back(All.size() - 1);
    else
      Found.ByHand = "the list may be right as it is; check that the new "
                     "toolkit is never given these architectures";
  }
  if (ByFile.empty())
    return All;
  ListFixer Fixer(Build, Index, Mentions);
  forEachIndex(ByFile.size(), [&](size_t I) {
    for (size_t Number : ByFile.begin()[std::ptrdiff_t(I)].second)
      Fixer.repair(All[Number], Lines[Number][0]);
  });
  return All;
}

Findings checkUnsupportedInSource(const cxx::SourceUnit &Unit) {
  Findings All;
  Release To = Unit.options().To;
  for (ArrayRef<Mention> Line : unsupportedLines(mentionsIn(Unit), To))
    All.emplace_back(reportUnsupported(Line, To)).ByHand =
        "the right target depends on the GPU that runs the program; build the "
        "option from the device's compute capability";
  return All;
}

} // namespace cudamigrate
