#include "checks/catalog/LibraryBuilds.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Check.h"
#include "checks/core/WholeNames.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

/// Whether a comment at the top of \p Text is the notice of a known generator.
static bool saysItIsGenerated(StringRef Text) {
  static const auto Notices = catalog::ruleNames("generated-notice");
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (!Line.trim().empty() && !Line.contains('#'))
      break;
    if (llvm::any_of(Notices,
                     [&](StringRef Each) { return hasWholeName(Line, Each); }))
      return true;
  }
  return false;
}

/// A pin there is raised by running the tool again.
static bool isGenerated(const SourceFile &File) {
  return File.language() == Language::CompileCommands ||
         saysItIsGenerated(File.text());
}

/// Whether \p Where lies in a library's pin, which stack-dependency reports.
static bool isInDependency(build::Origin Where,
                           const build::BuildModel &Model) {
  return Model.options().EnabledChecks.contains("stack-dependency") &&
         llvm::any_of(Model.dependencies(), [&](const build::Dependency &Each) {
           return Each.Fits == build::Fit::Old && Each.Spec.Known &&
                  Each.library() != catalog::ToolkitLibrary &&
                  Each.Where.File == Where.File &&
                  Each.Where.Range.contains(Where.Range.Begin);
         });
}

Findings checkPin(const build::BuildModel &Model, cxx::SourceIndex &) {
  const Options &Opts = Model.options();
  Findings Found;
  for (const build::Pin &Each : Model.pins()) {
    // Within the new major, only a pin to the release being left is old.
    bool IsOld = Each.Toolkit.Major < Opts.To.Major ||
                 (Each.Toolkit < Opts.To && Each.Toolkit <= Opts.From);
    if (!IsOld || !Each.Where || (Each.Marks & build::Pinned) ||
        isGenerated(*Each.Where.File) || isInDependency(Each.Where, Model))
      continue;
    StringRef Spelled = Each.Where.File->text(Each.Where.Range);
    Found.push_back(toolchain::findingAt(
        Each.Where, Severity::Note, Spelled,
        "'" + Spelled + "' pins CUDA " + Each.Toolkit.str() +
            "; raise it to build with " + Opts.To.str()));
    if (Each.Marks & build::Guessed)
      Found.back().Message += "; not certain, as a name beside it suggests "
                              "that a newer one is pinned too";
    Found.back().ByHand = "which images, packages and paths exist for the new "
                          "release is not known; choose one";
  }
  return Found;
}

} // namespace cudamigrate
