#include "checks/build/dialects/Editor.h"
#include "checks/core/Check.h"
#include "checks/core/Parallel.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/toolchain/Baselines.h"
#include "checks/toolchain/MinorTests.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include <deque>
#include <map>
#include <set>

namespace cudamigrate {

using namespace toolchain;

namespace {

using FileLine = std::pair<const SourceFile *, unsigned>;

/// Compares what one root build file does under --to and under other releases.
class BuildGates {
public:
  BuildGates(const build::BuildModel &Model, cxx::SourceIndex &Index,
             const build::VersionLogic &Now)
      : Model(Model), Index(Index), Opts(Model.options()), Now(Now) {}

  void checkStops(Findings &Found) {
    for (const build::Stop &Each : Now.Stops) {
      if (!Each.FollowsTest || !isScanned(Each.Where) ||
          (Each.Marks & (build::Pinned | build::OtherPlatform)))
        continue;
      for (Release Old : baselinesOf(Opts))
        if (!reaches(Old, Each)) {
          Found.push_back(report(Each, Old));
          break;
        }
    }
  }

  /// Does the one evaluation that clears most tests.
  void prepareTests() {
    if (llvm::any_of(Now.Tests, [&](const build::VersionTest &Each) {
          return mayBeFaulty(Each);
        }))
      under(Opts.From);
  }

  /// Many roots may include one test. \p Lines are those already reported.
  void checkTests(Findings &Found, std::set<FileLine> &Lines) {
    for (const build::VersionTest &Each : Now.Tests) {
      if (!mayBeFaulty(Each))
        continue;
      const SourceFile *File = Each.Where.File;
      FileLine Line(File, File->position(Each.Where.Range.Begin).Line);
      if (Lines.contains(Line) || !followsMinorAlone([&](VersionMix Mix) {
            return outcome(Mix.of(Opts), Each.Where);
          }))
        continue;
      Lines.insert(Line);
      Found.push_back(findingAt(Each.Where, Severity::Warning, "version test",
                                describeFaultyTest(Opts)));
      repairFaultyTest(
          Found.back(),
          build::Editor::of(*File, Model)->limitToMajor(Each.Where.Range));
    }
  }

private:
  /// Judging any other place would evaluate its build again for nothing.
  bool isScanned(build::Origin Where) const {
    return Where && Index.isScanned(Where.File->path());
  }

  bool mayBeFaulty(const build::VersionTest &Test) const {
    return Opts.To.Major > Opts.From.Major && Opts.To.Minor < Opts.From.Minor &&
           Test.ReadsVersion && isScanned(Test.Where);
  }

  const build::VersionLogic &under(Release Toolkit) {
    if (Toolkit == Opts.To)
      return Now;
    auto [Entry, IsNew] = Others.try_emplace(Toolkit);
    if (IsNew)
      Entry->second = Model.versionLogicUnder(Toolkit, Now);
    return Entry->second;
  }

  /// Whether \p Toolkit gets to the place of \p Reached as surely.
  bool reaches(Release Toolkit, const build::Stop &Reached) {
    return llvm::any_of(under(Toolkit).Stops, [&](const build::Stop &Each) {
      return Each.matches(Reached);
    });
  }

  std::optional<unsigned> outcome(Release Toolkit, build::Origin Where) {
    std::optional<unsigned> Sides;
    for (const build::VersionTest &Each : under(Toolkit).Tests)
      if (Each.Where == Where)
        Sides =
            Sides.value_or(0) | (Each.MayHold ? 1 : 0) | (Each.MayFail ? 2 : 0);
    return Sides;
  }

  Finding report(const build::Stop &Reached, Release Passing) const {
    Finding New = findingAt(
        Reached.Where, Severity::Error, "version gate",
        describeGate("test of the toolkit stops here", Opts.To, Passing));
    New.ByHand = GateByHand;
    New.Guesses = Reached.Guesses;
    if (Reached.Marks & build::Guessed)
      castDoubt(New, "it rests on a guess from a name, which --trace tells");
    else if (Reached.Marks & (build::Doubtful | build::SeemsOtherPlatform))
      castDoubt(New, "this code may be meant for another toolkit");
    else if (!Reached.Switch.empty())
      castDoubt(New, "it also depends on " + Reached.Switch);
    else if (Reached.MayBeCaught)
      castDoubt(New, "a caller may handle the error");
    return New;
  }

  const build::BuildModel &Model;
  cxx::SourceIndex &Index;
  const Options &Opts;
  const build::VersionLogic &Now;
  std::map<Release, build::VersionLogic> Others;
};

} // namespace

Findings checkVersionGatesInBuild(const build::BuildModel &Model,
                                  cxx::SourceIndex &Index) {
  std::deque<BuildGates> Roots;
  for (const build::VersionLogic &Each : Model.versionLogic())
    Roots.emplace_back(Model, Index, Each);
  std::vector<Findings> OfStops(Roots.size());
  forEachIndex(Roots.size(), [&](size_t I) {
    Roots[I].checkStops(OfStops[I]);
    Roots[I].prepareTests();
  });
  Findings Found;
  std::set<FileLine> Lines;
  for (auto [Gates, Stops] : llvm::zip(Roots, OfStops)) {
    llvm::move(Stops, std::back_inserter(Found));
    Gates.checkTests(Found, Lines);
  }
  return Found;
}

} // namespace cudamigrate
