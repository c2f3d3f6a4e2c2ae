#include "checks/catalog/Installation.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/core/WholeNames.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

/// Whether a job of \p Workflow asks for one of GitHub's labels for Windows.
bool runsOnWindows(const SourceFile &Workflow, const build::BuildModel &Model) {
  static const llvm::Regex Label("^windows($|-latest|-[0-9])",
                                 llvm::Regex::IgnoreCase);
  return llvm::any_of(Model.commands(), [&](const build::Command &Line) {
    return Line.Root == &Workflow && Line.Shape == build::Form::Setting &&
           llvm::any_of(Line.Words, [](const Word &Each) {
             return Label.match(Each.Text);
           });
  });
}

/// Whether \p Each has nvcc installed by something that knows no dependencies:
/// the installer for Windows, or an archive of NVIDIA's.
bool installsNvccAlone(const Word &Each, const build::BuildModel &Model) {
  static const llvm::Regex Alone(
      R"(^["']?nvcc_([0-9]+\.[0-9]+|\$\{[^}]*\}(\.\$\{[^}]*\})?)[,"']*$|)"
      R"((^|/)cuda_nvcc(-(linux|windows|\$\{)|/(linux|windows|\$\{)))");
  if (Alone.match(Each.Text))
    return true;
  // On Linux the list names packages, which bring what they need.
  return catalog::ruleLists("component-list", Each.Key) &&
         hasWords(Each.Text, "nvcc") && Each.origin() &&
         runsOnWindows(*Each.origin().File, Model);
}

/// Whether \p Text names \p Component as an installer, an archive or a list of
/// components does.
bool namesComponent(StringRef Text, StringRef Component) {
  static const llvm::Regex Ending(
      R"(^($|[][ "',]|[-_/]($|[0-9$%{]|linux|windows)))");
  for (size_t At = Text.find(Component); At != StringRef::npos;
       At = Text.find(Component, At + 1)) {
    StringRef Before = Text.take_front(At);
    if ((Before.empty() || StringRef("[] \"',=").contains(Before.back()) ||
         endsInName(Before, "cuda-") || endsInName(Before, "cuda_") ||
         endsInName(Before, "lib")) &&
        Ending.match(Text.substr(At + Component.size())))
      return true;
  }
  return false;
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
          !installsNvccAlone(Each, Model))
        continue;
      build::Origin At = Each.origin(Nvcc, Nvcc + StringRef("nvcc").size());
      SmallVector<StringRef> Missing;
      for (StringRef Part : llvm::split(Split.Value, ','))
        if (At && !Model.spells(*At.File, [&](StringRef Text) {
              return namesComponent(Text, Part);
            }))
          Missing.push_back(Part);
      if (Missing.empty() || !Reported.insert(At.File).second)
        continue;
      Found.push_back(findingAt(
          At, Severity::Warning, "nvcc",
          "from CUDA " + Split.Since.str() + ", the component 'nvcc' needs '" +
              llvm::join(Missing, "' and '") + "' installed beside it"));
      Found.back().ByHand =
          "add them for the new toolkit only; older installers lack them";
    }
  return Found;
}

} // namespace cudamigrate
