#include "checks/catalog/Installation.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/core/TextSearch.h"
#include "checks/core/WholeNames.h"
#include "checks/toolchain/Installers.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

/// Nothing unless a job of \p Workflow asks for one of GitHub's labels for
/// Windows. Then the guess that says so, which is empty under runs-on.
std::optional<std::string> runsOnWindows(const SourceFile &Workflow,
                                         const build::BuildModel &Model) {
  static const llvm::Regex Label("^windows($|-latest|-[0-9])",
                                 llvm::Regex::IgnoreCase);
  std::optional<std::string> Guess;
  for (const build::Command &Line : Model.commands())
    if (Line.Root == &Workflow && Line.Shape == build::Form::Setting)
      for (const Word &Each : Line.Words) {
        if (!Label.match(Each.Text))
          continue;
        if (Line.Name == "runs-on")
          return "";
        Guess = describeGuess(Each.Text, Convention::WindowsRunner);
      }
  return Guess;
}

/// Nothing unless \p Each has nvcc installed by something that knows no
/// dependencies: the installer for Windows, or an archive of NVIDIA's. Then the
/// guess that says so, if one does.
std::optional<std::string> installsNvccAlone(const build::Command &Line,
                                             const Word &Each,
                                             const build::BuildModel &Model) {
  static const llvm::Regex Alone(
      R"(^["']?nvcc_([0-9]+\.[0-9]+|\$\{[^}]*\}(\.\$\{[^}]*\})?)[,"']*$|)"
      R"((^|/)cuda_nvcc(-(linux|windows|\$\{)|/(linux|windows|\$\{)))");
  if (!containsText(Each.Text, "nvcc"))
    return std::nullopt;
  if (Alone.match(Each.Text) &&
      (containsText(Each.Text, "cuda_nvcc") || mayBeComponent(Line, Each)))
    return "";
  // On Linux the list names packages, which bring what they need.
  if (!catalog::ruleLists("component-list", Each.Key) ||
      !hasWords(Each.Text, "nvcc") || !Each.origin())
    return std::nullopt;
  const SourceFile &Workflow = *Each.origin().File;
  std::optional<std::string> Guess = runsOnWindows(Workflow, Model);
  auto IsUsed = [&](StringRef Action) {
    return Workflow.text().contains_insensitive(Action);
  };
  if (Guess && Guess->empty() &&
      llvm::none_of(catalog::ruleNames("toolkit-action"), IsUsed))
    return describeGuess(Each.Key, Convention::BorrowedKey);
  return Guess;
}

/// Whether \p Text names \p Component as an installer or an archive does, or,
/// if it \p IsList of components, alone.
bool namesComponent(StringRef Text, StringRef Component, bool IsList) {
  static const llvm::Regex Version(R"(^[-_/]($|[0-9$%{]|linux|windows))");
  for (size_t At = Text.find(Component); At != StringRef::npos;
       At = Text.find(Component, At + 1)) {
    StringRef Before = Text.take_front(At);
    StringRef After = Text.substr(At + Component.size());
    bool HasPrefix = endsInName(Before, "cuda-") ||
                     endsInName(Before, "cuda_") || endsInName(Before, "lib");
    bool Starts =
        Before.empty() || StringRef("[] \"',=").contains(Before.back());
    bool Ends = After.empty() || StringRef("[] \"',").contains(After.front());
    if ((HasPrefix || Starts) &&
        (Version.match(After) || (Ends && (HasPrefix || IsList))))
      return true;
  }
  return false;
}

/// Whether \p File, which \p Root reads, has \p Component installed.
bool installs(const SourceFile &File, const SourceFile *Root,
              StringRef Component, const build::BuildModel &Model) {
  auto IsSpelled = [&](StringRef Text) {
    return namesComponent(Text, Component, hasWords(Text, "nvcc"));
  };
  auto IsEvaluated = [&](const Word &Each) {
    return namesComponent(Each.Text, Component,
                          catalog::ruleLists("component-list", Each.Key));
  };
  return Model.spells(File, IsSpelled) ||
         llvm::any_of(Model.commands(), [&](const build::Command &Line) {
           return Line.Root == Root && llvm::any_of(Line.Words, IsEvaluated);
         });
}

} // namespace

Findings checkComponents(const build::BuildModel &Model, cxx::SourceIndex &) {
  catalog::Property Split =
      catalog::installationFact("nvcc-components", Model.options().To);
  if (!Split)
    return {};
  Findings Found;
  llvm::SmallPtrSet<const SourceFile *, 4> Reported;
  for (const build::Command &Line : Model.commands())
    for (const Word &Each : Line.Words) {
      size_t Nvcc = Each.Text.rfind("nvcc");
      if (Nvcc == std::string::npos || Each.has(build::Pinned) ||
          installsNothing(Line))
        continue;
      std::optional<std::string> Guess = installsNvccAlone(Line, Each, Model);
      if (!Guess)
        continue;
      build::Origin At = Each.origin(Nvcc, Nvcc + StringRef("nvcc").size());
      SmallVector<StringRef> Missing;
      for (StringRef Part : llvm::split(Split.Value, ','))
        if (At && !installs(*At.File, Line.Root, Part, Model))
          Missing.push_back(Part);
      if (Missing.empty() || !Reported.insert(At.File).second)
        continue;
      Found.push_back(findingAt(
          At, Severity::Warning, "nvcc",
          "from CUDA " + Split.Since.str() + ", the component 'nvcc' needs '" +
              llvm::join(Missing, "' and '") + "' installed beside it"));
      restOnGuess(Found.back(), *Guess);
      Found.back().ByHand =
          "add them for the new toolkit only; older installers lack them";
    }
  return Found;
}

} // namespace cudamigrate
