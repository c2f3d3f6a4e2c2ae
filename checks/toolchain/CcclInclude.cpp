#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/KeyOwners.h"
#include "checks/build/model/LinkedTargets.h"
#include "checks/build/model/ToolVersions.h"
#include "checks/catalog/HostTools.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Toolchain.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/toolchain/CcclSupply.h"
#include "checks/toolchain/CcclUse.h"
#include "checks/toolchain/Repairs.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

using namespace toolchain;
using build::IncludeDirectory;
using build::Word;

namespace {

/// Of some words, the one that most surely brings CCCL.
struct Supplier {
  CcclSupply Supply = CcclSupply::None;
  const Word *By = nullptr;

  void consider(const Word *Each, const build::ToolkitDirectories &Toolkit) {
    if (CcclSupply Own = Each ? ccclSupplyOf(*Each, Toolkit) : Supply;
        Own > Supply)
      *this = {Own, Each};
  }
};

Finding reportMissingDirectory(const build::Compilation &Job,
                               const IncludeDirectory &Include,
                               const CcclUse &Use, catalog::Property Moved,
                               const build::BuildModel &Model) {
  StringRef Knowing = catalog::toolVersion("cmake-finds-cccl-directory");
  bool DependsOnCMake = Include.Is == IncludeDirectory::ToolkitByCMake ||
                        Include.Is == IncludeDirectory::ToolkitByTarget;
  bool MayBeFine =
      Include.Is == IncludeDirectory::ToolkitByTarget ||
      (DependsOnCMake && mayFindCcclDirectory(*Job.Command->Root, Model));
  std::string Added = ("include/" + Moved.Value).str();
  Finding Found = findingAt(
      Include.place(*Job.Command),
      MayBeFine ? Severity::Warning : severityOf(Include.Directory), Added,
      "the host compiler is not given the toolkit's '" + Added + "' directory" +
          (DependsOnCMake ? " before CMake " + Knowing.str() : "") + ", but " +
          Use.describe() + ", which moved there in CUDA " + Moved.Since.str());
  repairCcclInclude(Found, Include.Directory, Include.Option, Moved.Value,
                    Model);
  restOnGuess(Found, Job.guess());
  return Found;
}

/// The first of the toolkit's among \p All. One that is guessed gives way to
/// one that is known.
const IncludeDirectory *findToolkit(ArrayRef<IncludeDirectory> All) {
  const IncludeDirectory *First = nullptr;
  for (const IncludeDirectory &Each : All)
    if (First ? First->Is == IncludeDirectory::ToolkitByName &&
                    Each.Is == IncludeDirectory::Toolkit
              : Each.Is != IncludeDirectory::Other)
      First = &Each;
  return First;
}

/// A header of the project that one of CCCL's, new since --from, has the name
/// of, and so may hide once its directory is searched; or empty.
StringRef ownHeaderLikeNewOne(cxx::SourceIndex &Index) {
  const Options &Opts = Index.options();
  auto IsLikeNewOne = [&](StringRef Path) {
    for (; Path.contains('/'); Path = Path.split('/').second)
      if (auto Known = catalog::findHeader(Path);
          Known && catalog::ruleLists("cccl-library", Known->Library) &&
          !Known->Life.usableIn(Opts.From) && Known->Life.usableIn(Opts.To))
        return true;
    return false;
  };
  return Index.rememberAs<StringRef>("header like one of CCCL", [&] {
    for (const ProjectFile &Each : Index.project().Files)
      if (IsLikeNewOne(Each.Path))
        return StringRef(Each.Path);
    for (StringRef Path : Index.project().OtherFiles)
      if (IsLikeNewOne(Path))
        return Path;
    return StringRef();
  });
}

/// Whether the name that makes the program nvcc also suits a host compiler.
bool mayBeHostCompiler(const build::Compilation &Job) {
  return Job.Command->Shape == build::Form::Run &&
         suggests(Job.Command->Name, Convention::HostCompiler) &&
         llvm::none_of(Job.Sources, [](StringRef Source) {
           return languageOf(Source) == Language::Cuda;
         });
}

} // namespace

Findings checkCcclInclude(const build::BuildModel &Model,
                          cxx::SourceIndex &Index) {
  catalog::Property Moved =
      catalog::compilerProperty("cccl-directory", Model.options().To);
  if (!Moved)
    return {};
  build::ToolkitDirectories Toolkit(Model, Index.project().Root);
  // A target inherits directories, and every compiler reads CPATH.
  llvm::DenseMap<const SourceFile *, Supplier> AmongTargets;
  Supplier InEnvironment;
  Model.forEachLiveWord([&](const build::Command &Command, const Word &Each) {
    if (Command.Shape == build::Form::Target)
      AmongTargets[Command.Root].consider(&Each, Toolkit);
    else if (Each.Holds == catalog::Content::SearchPath)
      InEnvironment.consider(&Each, Toolkit);
  });

  build::LinkedTargets Linked(Model);
  Findings Found;
  for (const build::Compilation &Known : Model.compilations()) {
    if (Known.ByNvcc && !mayBeHostCompiler(Known))
      continue;
    build::Compilation Job = Known;
    Job.ByNvcc = false;
    std::vector<IncludeDirectory> Includes = includeDirectoriesOf(Job, Toolkit);
    llvm::append_range(Includes, Linked.includeDirectoriesOf(Job, Toolkit));
    const IncludeDirectory *OfToolkit = findToolkit(Includes);
    std::string KeyGuess;
    if (!OfToolkit && !Job.GuessedAway.empty()) {
      Includes = includeDirectoriesOf(Job.ifGuessIsWrong(), Toolkit);
      OfToolkit = findToolkit(Includes);
      if (OfToolkit)
        KeyGuess = guessAboutKey(*Job.Command, OfToolkit->Directory.Key);
    }
    if (!OfToolkit || !OfToolkit->place(*Job.Command))
      continue;
    Supplier Best = InEnvironment;
    if (Job.isTarget())
      Best.consider(AmongTargets.lookup(Job.Command->Root).By, Toolkit);
    for (const build::Compilation *Variant : Model.variantsOf(Known))
      for (const Word *Each : Variant->Words)
        Best.consider(Each, Toolkit);
    if (!KeyGuess.empty())
      for (const Word *Each : Job.GuessedAway)
        Best.consider(Each, Toolkit);
    // Whatever the directory is, the one below it is that toolkit's CCCL.
    std::string Below = (OfToolkit->Directory.Text + "/" + Moved.Value).str();
    auto IsBelow = [&](const Word &Each) {
      return StringRef(Each.Text).rtrim('/').ends_with(Below);
    };
    if (Best.Supply == CcclSupply::Certain || (Best.By && IsBelow(*Best.By)) ||
        llvm::any_of(Includes, [&](const IncludeDirectory &Each) {
          return IsBelow(Each.Directory);
        }))
      continue;
    std::optional<CcclUse> Use = findCcclUse(Job, Job.Sources, Index);
    if (!Use)
      continue;
    Found.push_back(
        reportMissingDirectory(Job, *OfToolkit, *Use, Moved, Model));
    if (StringRef Own = ownHeaderLikeNewOne(Index); !Own.empty())
      askForReview(Found.back(), "a new header there may hide the project's '" +
                                     llvm::sys::path::filename(Own) + "'");
    if (std::string Guess = Toolkit.guessAbout(OfToolkit->Directory.Text);
        !Guess.empty())
      castGuess(Found.back(), Guess);
    if (Known.ByNvcc) {
      castGuess(Found.back(),
                describeGuess(Job.Command->Name, Convention::NvccProgram));
      Found.back().Repair.reset();
      Found.back().ByHand = "if it is not, add the toolkit's directory";
    } else if (!KeyGuess.empty() || !Use->Doubt.empty()) {
      castGuess(Found.back(), KeyGuess.empty() ? Use->Doubt : KeyGuess);
      Found.back().Repair.reset();
      Found.back().ByHand = "if that is not so, add the toolkit's directory";
    } else if (Best.By) {
      castGuess(Found.back(), describeGuess(Best.By->Text, Convention::Cccl));
      Found.back().Repair.reset();
      Found.back().ByHand = "if it does not, add the toolkit's directory";
    }
  }
  return Found;
}

} // namespace cudamigrate
