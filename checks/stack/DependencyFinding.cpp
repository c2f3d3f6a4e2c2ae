#include "checks/stack/DependencyFinding.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/LibraryBuilds.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::stack {

static std::string whyOld(const build::Dependency &Old, Release To) {
  std::string Major = std::to_string(Old.Spec.CudaMajor);
  if (Old.LockedWheels)
    return "is locked to " + std::to_string(Old.LockedWheels) +
           " wheels of CUDA " + Major;
  if (Old.Spec.CudaMajor && Old.Spec.CudaMajor < To.Major)
    return "is for CUDA " + Major;
  return "has no build for CUDA " + std::to_string(To.Major);
}

static std::string whatServes(StringRef Library, Release To) {
  if (Library == catalog::ToolkitLibrary)
    return "";
  std::string Toolkit = "CUDA " + std::to_string(To.Major);
  if (Library.empty())
    return "; the catalog does not know its builds for " + Toolkit;
  for (const catalog::LibraryBuilds &Each : catalog::buildsOf(Library))
    if (Each.CudaMajor == To.Major)
      return ("; the oldest for " + Toolkit + " is " + Library + " " +
              Each.OldestSpelled)
          .str();
  return ("; no version of " + Library + " is known to have a build for " +
          Toolkit)
      .str();
}

std::string guessAboutTag(const build::Dependency &Each, Release To) {
  const build::PackageSpec &Spec = Each.Spec;
  if (Spec.SeemsVariant)
    return describeGuess(Each.Text, Convention::PackageVariant);
  if (Spec.Known || Spec.Stem == "nvidia/cuda")
    return Spec.IsInOtherRegistry ? describeGuess(Each.Text, Convention::Mirror)
                                  : "";
  return !catalog::wheelName(Spec.Stem, To).empty()
             ? ""
             : describeGuess(Each.Text, Convention::TaggedBuild);
}

Finding warnOfOld(const build::Dependency &Old, const Twine &Context,
                  Release To) {
  bool IsToolkit = !Old.Spec.Known && Old.Spec.Is == build::PackageSpec::Image;
  Finding Found = toolchain::findingAt(
      Old.Where, Severity::Warning,
      Old.Spec.Stem.empty() ? Old.Text : Old.Spec.Stem,
      "'" + Old.Text + "' " + whyOld(Old, To) + Context +
          (IsToolkit ? "" : whatServes(Old.library(), To)));
  restOnGuess(Found, guessAboutTag(Old, To));
  Found.Library = "dependencies";
  Found.ByHand = Old.LockedWheels
                     ? "take a build for the new toolkit, then generate this "
                       "file again"
                     : "no one requirement serves both toolkits; raise it, or "
                       "offer one for each";
  return Found;
}

} // namespace cudamigrate::stack
