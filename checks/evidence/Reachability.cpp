#include "checks/evidence/Reachability.h"
#include "checks/catalog/Rules.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::evidence {

using build::Standing;
using cxx::Reach;
using cxx::TranslationUnit;

Reachability::Reachability(cxx::SourceIndex &Index, const SourceFile &File,
                           const build::Footprint &Build,
                           const build::BuildMacros &Macros,
                           cxx::OtherVendors &Vendors)
    : Index(Index), File(File), Build(Build), Macros(Macros), Vendors(Vendors),
      Open(Index, File, Index.options().To, cxx::VendorSwitches::Unknown) {}

std::string Reachability::complaint(const TranslationUnit &Unit,
                                    Standing Worst) {
  const SourceFile &Main = Unit.mainFile();
  Standing Has = Build.standingOf(Main.path());
  // Other projects may use a header, and other sources include this one.
  if (Has > Worst ||
      (Has == Standing::Unnamed && !isMainFile(Main.language())) ||
      Index.includeGraph().isIncluded(Main.path()))
    return {};
  std::string Guess = Build.guessAbout(Main.path());
  return build::describe(Has, llvm::sys::path::filename(Main.path()),
                         Unit.toolkit()) +
         (Guess.empty() ? "" : "; " + Guess);
}

/// \p Before are the units that a lesser trust leaves, which tell what changed.
std::string Reachability::against(const Finding &Found, Reading &Trusting,
                                  cxx::Contexts &Before, Objection Objects) {
  unsigned Offset = Found.Range.Begin;
  std::string First;
  if (Trusting.Units.find(Offset,
                          [&](const TranslationUnit &Unit, const Reach &Where) {
                            std::string Reason = Objects(Unit, Where);
                            if (First.empty())
                              First = Reason;
                            return Reason.empty();
                          }))
    return {};
  if (!First.empty())
    return First;
  const TranslationUnit *Unit = Before.find(Offset);
  return Unit
             ? Trusting.Granted.reasonAgainst(Unit->reach(File, Offset).Assumed)
             : "";
}

/// HIP on an NVIDIA GPU is compiled by nvcc, and may use CUDA's own names.
static bool hasTwinInOtherToolkits(const Finding &Found) {
  return catalog::ruleLists("other-vendor-library", Found.Library);
}

static bool certainlyIncludesToolkit(const TranslationUnit &Unit,
                                     const Reach &Where) {
  return llvm::any_of(Unit.toolkitIncludes(), [&](const cxx::Assumption *Each) {
    return cxx::implies(Where.Assumed, Each) == cxx::Truth::True;
  });
}

std::string Reachability::proofAgainst(const Finding &Found) {
  return against(
      Found, Facts, Open, [&](const TranslationUnit &Unit, const Reach &Where) {
        if (Found.Check == "api-warp-sync" &&
            cxx::assumedTruth(Where.Assumed, "__CUDACC__", true) ==
                cxx::Truth::False)
          return std::string("it is device code that no CUDA compiler sees");
        bool MayBeCuda = !hasTwinInOtherToolkits(Found) &&
                         certainlyIncludesToolkit(Unit, Where);
        if (!MayBeCuda && Vendors.areNeededAt(Unit, File, Where))
          return std::string("whatever compiles the line also uses another "
                             "vendor's toolkit, so it is no CUDA build");
        return complaint(Unit, Standing::OtherPlatform);
      });
}

std::string Reachability::platformGuessAgainst(const Finding &Found) {
  return against(Found, Guesses, Facts.Units,
                 [&](const TranslationUnit &Unit, const Reach &) {
                   return complaint(Unit, Standing::SeemsOtherPlatform);
                 });
}

std::string Reachability::versionDoubtAbout(const Finding &Found) {
  return against(
      Found, Guesses, Facts.Units,
      [&](const TranslationUnit &Unit, const Reach &Where) {
        for (const auto *Each = Where.Assumed; Each; Each = Each->Outer)
          for (StringRef Macro : Macros.doubtful())
            if (cxx::containsWord(Each->Subject, Macro))
              return ("the build sets '" + Macro +
                      "' by a test of the toolkit that could not be evaluated")
                  .str();
        return complaint(Unit, Standing::Doubtful);
      });
}

std::string Reachability::switchOnFile(const Finding &Found) {
  return against(Found, Guesses, Facts.Units,
                 [&](const TranslationUnit &Unit, const Reach &) {
                   return complaint(Unit, Standing::Switched);
                 });
}

bool Reachability::isBehindMacro(const Finding &Found) {
  auto IsAlwaysCompiled = [](const TranslationUnit &, const Reach &Where) {
    // A leading "__" marks what the compiler defines.
    for (const auto *Each = Where.Assumed; Each; Each = Each->Outer)
      if (!Each->Subject.starts_with("__"))
        return false;
    return true;
  };
  return !Guesses.Units.find(Found.Range.Begin, IsAlwaysCompiled);
}

bool Reachability::isBehindGuessedVersion(const Finding &Found) {
  const TranslationUnit *Unit = Open.find(Found.Range.Begin);
  return Unit && !Unit->reach(File, Found.Range.Begin).UnknownVersion.empty();
}

} // namespace cudamigrate::evidence
