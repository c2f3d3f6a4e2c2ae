#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Installation.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Check.h"
#include "checks/core/TextSearch.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/prefilter/Words.h"
#include "checks/toolchain/CcclUse.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

class PreprocessorCheck {
public:
  PreprocessorCheck(const build::BuildModel &Model, cxx::SourceIndex &Index)
      : Model(Model), Index(Index), To(Model.options().To),
        Option(catalog::installationFact("msvc-option", To)),
        Waiver(catalog::installationFact("msvc-option-waiver", To).Value) {}

  Findings run() {
    if (!Option)
      return {};
    noteSupply();
    for (const build::Compilation &Job : Model.compilations())
      if (isOpen(*Job.Command, Job.ByNvcc))
        check(Job, placeOfMsvc(Job));
    // A target whose sources are not known may have the CUDA files below it.
    for (const build::Command &Each : Model.commands())
      if (Each.Shape == build::Form::Target && Each.Sources.empty() &&
          isOpen(Each, /*ByNvcc=*/true)) {
        build::Compilation Job{&Each, /*ByNvcc=*/true, {}, {}, {}};
        Job.Sources = cudaSourcesOf(Job, Index.project());
        check(Job, placeOfMsvc(Job));
      }
    // A Visual Studio project lists its sources, and no command for them.
    for (const build::Command &Each : Model.commands())
      if (catalog::contentOf(Each.Name) == catalog::Content::CudaSources &&
          !isBorrowed(Each, Each.Name) && isOpen(Each, /*ByNvcc=*/true))
        checkProjectItem(Each);
    return std::move(Found);
  }

private:
  /// Targets inherit options, so one anywhere in a build counts for all of it.
  void noteSupply() {
    std::string Defining = ("D" + Waiver).str();
    Model.forEachLiveWord([&](const build::Command &In, const Word &Each) {
      StringRef Text = Each.Text;
      // CCCL's own targets pass the option.
      if (!hasWholeName(Text, Option.Value.drop_front()) &&
          !cxx::containsWord(Text, Waiver) &&
          !cxx::containsWord(Text, Defining) &&
          catalog::contentOf(Text) != catalog::Content::Cccl)
        return;
      const catalog::BuildName *Key = toolNameIn(In, Each.Key);
      HostIsSettled.insert(In.Root);
      if (Each.has(build::HostOnly) ||
          (Key && Key->For == catalog::Compiler::Host))
        return;
      NvccIsSettled.insert(In.Root);
      // A job or a preset may hand it to any build.
      AllAreSettled |= In.Shape == build::Form::Setting ||
                       (In.Shape == build::Form::Run &&
                        In.presumedProgram() == build::Tool::Unknown);
    });
  }

  bool isOpen(const build::Command &Line, bool ByNvcc) const {
    return !AllAreSettled &&
           !(ByNvcc ? NvccIsSettled : HostIsSettled).contains(Line.Root);
  }

  /// The first word that shows that MSVC gets \p Job.
  static build::Origin placeOfMsvc(const build::Compilation &Job) {
    auto PlaceIn = [](const Word &Whole) {
      for (const Word &Part : Whole.split(" ,=\""))
        if (catalog::ruleLists("msvc-flag", Part.Text) && Part.origin())
          return Part.origin();
      return build::Origin();
    };
    for (const Word *Each : Job.Words)
      if (build::Origin At = PlaceIn(*Each))
        return At;
    for (const Word &Each : Job.Command->Words)
      if (build::Origin At = Each.isLive() ? PlaceIn(Each) : build::Origin())
        return At;
    return {};
  }

  void checkProjectItem(const build::Command &Item) {
    for (Word Path : Item.Words) {
      std::replace(Path.Text.begin(), Path.Text.end(), '\\', '/');
      std::vector<std::string> Named =
          Model.sourcesNamedBy(Path, Item.Directory);
      check({&Item, /*ByNvcc=*/true, {}, {Named.begin(), Named.end()}, {}},
            Path.origin());
    }
  }

  void check(const build::Compilation &Job, build::Origin At) {
    std::optional<CcclUse> Use =
        At ? findCcclUse(Job, Job.Sources, Index) : std::nullopt;
    if (!Use || Index.isMacroOfProject(Waiver))
      return;
    std::string Flag = ((Job.ByNvcc ? "-Xcompiler=" : "") + Option.Value).str();
    Found.push_back(findingAt(At, Severity::Warning, Option.Value,
                              "with MSVC, CUDA " + Option.Since.str() +
                                  " and later need '" + Flag + "', as " +
                                  Use->describe()));
    Found.back().ByHand = "the option changes how all macros expand; add it "
                          "and build on Windows";
    restOnGuess(Found.back(), Job.guess());
    // One finding stands for the build.
    (Job.ByNvcc ? NvccIsSettled : HostIsSettled).insert(Job.Command->Root);
  }

  const build::BuildModel &Model;
  cxx::SourceIndex &Index;
  Release To;
  catalog::Property Option;
  StringRef Waiver;
  llvm::SmallPtrSet<const SourceFile *, 4> NvccIsSettled, HostIsSettled;
  bool AllAreSettled = false;
  Findings Found;
};

} // namespace

Findings checkMsvcPreprocessor(const build::BuildModel &Model,
                               cxx::SourceIndex &Index) {
  return PreprocessorCheck(Model, Index).run();
}

} // namespace cudamigrate
