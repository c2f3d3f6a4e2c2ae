#include "checks/build/model/SourceLanguages.h"
#include "checks/build/model/Standards.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Toolchain.h"
#include "checks/core/Check.h"
#include "checks/toolchain/CcclSupply.h"
#include "checks/toolchain/CcclUse.h"
#include "checks/toolchain/Repairs.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cudamigrate {

using namespace toolchain;
using build::Standard;
using build::Word;

namespace {

class StandardCheck {
public:
  StandardCheck(const build::BuildModel &Model, cxx::SourceIndex &Index)
      : Model(Model), Index(Index), Toolkit(Model, Index.project().Root),
        Rule(catalog::compilerProperty("cccl-standard", Model.options().To)),
        Required(build::yearOf(Rule.Value)) {}

  Findings run() {
    // Nothing can have stopped working while the oldest rule stands.
    if (Rule.Since == catalog::releases().front())
      return {};
    for (const build::Compilation &Job : Model.compilations())
      check(Job);
    AreSourcesKnown = false;
    for (const build::Compilation &Job : compilationsByLanguage(Model))
      check(Job);
    return std::move(Found);
  }

private:
  void check(const build::Compilation &Job) {
    std::vector<Standard> Standards = standardsOf(Job);
    for (auto [Position, Asked] : llvm::enumerate(Standards)) {
      if (Asked.IsMinimum || Asked.Year >= Required || !Asked.Spelling.origin())
        continue;
      // Where CMake puts its own flag varies, so any later standard may win.
      auto Rivals =
          ArrayRef(Standards).drop_front(Job.isTarget() ? 0 : Position);
      bool MayBeRaised = false;
      bool IsRaised = false;
      for (const Standard &Rival : Rivals) {
        bool IsSwitched = Rival.Spelling.has(build::Switched);
        IsRaised |= Rival.Year >= Required &&
                    !Rival.Spelling.has(build::Doubtful | build::Guessed) &&
                    (!IsSwitched || Rival.Spelling.has(build::VersionGuarded));
        MayBeRaised |= Rival.Year >= Required;
      }
      if (!IsRaised)
        report(Job, Asked, MayBeRaised);
    }
  }

  /// What keeps the failure from being certain, or nothing.
  std::string doubtAbout(const build::Compilation &Job, const Standard &Asked,
                         bool MayBeRaised) const {
    if (!AreSourcesKnown || (Job.Sources.empty() && !holdsForAllSources(Job)))
      return "it is not known which sources get this standard";
    if (Asked.Spelling.has(build::Doubtful))
      return Asked.Spelling.has(build::Guessed)
                 ? "it rests on a guess from a name, which --trace tells"
                 : "a condition on it could not be evaluated";
    if (MayBeRaised)
      return "some settings of the build choose a later standard";
    if (std::string Why = whyStandardMayRise(Job, Model, Required);
        !Why.empty())
      return Why;
    if (llvm::any_of(Job.defines(), [](StringRef Macro) {
          return catalog::ruleLists("standard-waiver", Macro);
        }))
      return "the build switches off the header's own test";
    for (const Word *Each : Job.Words)
      if (ccclSupplyOf(*Each, Toolkit) == CcclSupply::ByName)
        return describeGuess(Each->Text, Convention::Cccl);
    return {};
  }

  /// As findCcclUse(). Many jobs give a source the same macros.
  std::optional<CcclUse> useIn(const build::Compilation &Job,
                               ArrayRef<StringRef> Sources) {
    std::vector<StringRef> Defines;
    if (!Job.ByNvcc)
      Defines = Job.defines();
    auto &BySource = Uses[{Job.ByNvcc, std::move(Defines)}];
    std::optional<CcclUse> Doubted;
    for (StringRef Source : Sources) {
      auto [Known, IsNew] = BySource.try_emplace(Source);
      if (IsNew)
        Known->second = findCcclUse(Job, Source, Index);
      const std::optional<CcclUse> &Use = Known->second;
      if (Use && Use->Doubt.empty())
        return Use;
      if (!Doubted)
        Doubted = Use;
    }
    return Doubted;
  }

  void report(const build::Compilation &Job, const Standard &Asked,
              bool MayBeRaised) {
    bool LinksOnly = Job.Command->Shape == build::Form::Run &&
                     llvm::none_of(Job.Words, [](const Word *Each) {
                       return Each->Text == "-c" || Each->Text == "-dc" ||
                              StringRef(Each->Text).ends_with(".cu");
                     });
    if (Job.Sources.empty() &&
        (!Job.ByNvcc || LinksOnly || !Job.Command->Sources.empty()))
      return;
    std::optional<CcclUse> Use =
        useIn(Job, Job.Sources.empty() ? cudaSourcesOf(Job, Index.project())
                                       : Job.Sources);
    if (!Use)
      return;
    std::string Doubt =
        Use->Doubt.empty() ? doubtAbout(Job, Asked, MayBeRaised) : Use->Doubt;
    const Word &Spelling = Asked.Spelling;
    std::string Symbol = "C++" + Spelling.Text;
    Finding &New = Found.emplace_back(
        findingAt(Spelling.origin(),
                  Doubt.empty() ? Severity::Error : Severity::Warning, Symbol,
                  Symbol + " is too old for CUDA " + Rule.Since.str() + ": " +
                      Use->describe() + ", which requires C++" + Rule.Value +
                      (Doubt.empty() ? "" : "; not certain, as ") + Doubt));
    restOnGuess(New, Job.guess());
    if (!Use->Doubt.empty()) {
      New.ByHand = "if a CUDA build reaches that include, raise the standard";
      return;
    }
    // Many targets may share one setting.
    auto [First, IsNew] =
        Repaired.try_emplace({New.File, New.Range.Begin}, Found.size() - 1);
    if (IsNew) {
      repairStandard(New, Spelling, Rule.Value, Rule.Since, Model);
    } else {
      New.Repair = Found[First->second].Repair;
      New.ByHand = Found[First->second].ByHand;
    }
  }

  const build::BuildModel &Model;
  cxx::SourceIndex &Index;
  build::ToolkitDirectories Toolkit;
  catalog::Property Rule;
  unsigned Required;
  std::map<std::pair<bool, std::vector<StringRef>>,
           llvm::StringMap<std::optional<CcclUse>>>
      Uses;
  /// By place, the first of Found that was given a fix.
  std::map<std::pair<const SourceFile *, unsigned>, size_t> Repaired;
  bool AreSourcesKnown = true;
  Findings Found;
};

} // namespace

Findings checkCxxStandard(const build::BuildModel &Model,
                          cxx::SourceIndex &Index) {
  return StandardCheck(Model, Index).run();
}

} // namespace cudamigrate
