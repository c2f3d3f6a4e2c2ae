#include "checks/catalog/Libraries.h"
#include "checks/core/Check.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/SourceUnit.h"
#include "checks/toolchain/Repairs.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

using namespace toolchain;

namespace {

/// The file name of a toolkit library, with a version that --to does not have.
struct StaleName {
  StringRef File; ///< "libcudart.so.12", within the text that was searched.
  std::string Current; ///< "libcudart.so.13"; empty if the library is gone.
  /// How a text shows that the file also tries the current library: it has
  /// the first, or ends in the second.
  std::string CurrentStem, Unversioned;

  bool isFallback(StringRef Text) const {
    // A DLL's number goes on after the major.
    auto Fits = [&](StringRef After) {
      return Unversioned.empty() || startsAfterName(After);
    };
    return !Current.empty() &&
           (hasNameStart(Text, CurrentStem, Fits) ||
            (!Unversioned.empty() && endsInName(Text, Unversioned)));
  }
};

std::optional<StaleName> findStaleName(StringRef Path, Release To) {
  static const llvm::Regex Soname(R"(lib([A-Za-z]+)\.so\.([0-9]+)[.0-9]*$)");
  static const llvm::Regex Dll(R"(([A-Za-z]+)64_([0-9][0-9]?)[_0-9]*\.dll$)");
  SmallVector<StringRef, 3> Match;
  bool IsDll = Path.ends_with(".dll");
  if ((!IsDll && !Path.contains(".so.")) ||
      !(IsDll ? Dll : Soname).match(Path, &Match) ||
      !endsInName(Path, Match[0]))
    return std::nullopt;
  StringRef Library = Match[1];
  StringRef Version = catalog::sonameVersion(Library, To);
  StringRef Major = Version.split('.').first;
  bool IsKnown =
      !catalog::sonameVersion(Library, catalog::releases().front()).empty();
  if (!IsKnown || Major == Match[2])
    return std::nullopt;

  StaleName Stale{Match[0], {}, {}, {}};
  // Only the Linux toolkits were measured, so no DLL is known to be gone.
  if (Version.empty())
    return IsDll ? std::nullopt : std::optional(Stale);
  // A DLL's number starts with the major of the soname, for each library in
  // CUDA 11, 12 and 13. Source: supported_nvidia_libs.py (commit 135a37d) and
  // descriptor_catalog.py (035a784) of cuda.pathfinder, in NVIDIA/cuda-python.
  Stale.Current = IsDll ? (Library + "64_" + Major + "*.dll").str()
                        : ("lib" + Library + ".so." + Version).str();
  Stale.CurrentStem = IsDll ? (Library + "64_" + Major).str() : Stale.Current;
  Stale.Unversioned = IsDll ? "" : ("lib" + Library + ".so").str();
  return Stale;
}

void reportStaleName(const StaleName &Stale, build::Origin At,
                     const Options &Opts, Findings &Found) {
  Finding &New = Found.emplace_back(findingAt(
      At, Severity::Warning, Stale.File,
      "CUDA " + Opts.To.str() + " does not provide '" + Stale.File + "'" +
          (Stale.Current.empty()
               ? ""
               : "; its library is '" + Stale.Current + "'")));
  repairLibraryName(New, Stale.File, Stale.Current, Opts);
}

} // namespace

Findings checkLibraryNamesInSource(const cxx::SourceUnit &Unit) {
  const cxx::TokenStream &Tokens = Unit.tokens();
  Findings Found;
  for (cxx::TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isString(At))
      continue;
    StringRef Path = Unit.file().text(Tokens[At].Range).drop_back();
    std::optional<StaleName> Stale = findStaleName(Path, Unit.options().To);
    auto IsFallback = [&](cxx::TokenIndex Other) {
      return Tokens.isString(Other) &&
             Stale->isFallback(Tokens.text(Other).drop_back());
    };
    if (!Stale || !Unit.isLive(At) ||
        llvm::any_of(llvm::seq(Tokens.size()), IsFallback))
      continue;
    // A blank before the name makes it the end of a sentence, not of a path.
    StringRef Directory = Path.drop_back(Stale->File.size());
    if (!Directory.empty() && !StringRef("\"/\\").contains(Directory.back()))
      continue;
    unsigned End = Tokens[At].Range.End - 1;
    unsigned Begin = End - Stale->File.size();
    reportStaleName(*Stale, {&Unit.file(), {Begin, End}}, Unit.options(),
                    Found);
  }
  return Found;
}

Findings checkLibraryNamesInBuild(const build::BuildModel &Model,
                                  cxx::SourceIndex &) {
  Findings Found;
  Model.forEachLiveWord([&](const build::Command &, const build::Word &Each) {
    std::optional<StaleName> Stale =
        findStaleName(Each.Text, Model.options().To);
    if (!Stale)
      return;
    size_t Begin = Each.Text.size() - Stale->File.size();
    build::Origin At = Each.origin(Begin);
    if (At && (Begin == 0 || !llvm::isSpace(Each.Text[Begin - 1])) &&
        !Model.spells(*At.File,
                      [&](StringRef Text) { return Stale->isFallback(Text); }))
      reportStaleName(*Stale, At, Model.options(), Found);
  });
  return Found;
}

} // namespace cudamigrate
