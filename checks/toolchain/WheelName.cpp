#include "checks/build/model/Dependency.h"
#include "checks/build/model/Requirements.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/LibraryBuilds.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/toolchain/Installers.h"
#include "checks/toolchain/Repairs.h"
#include "checks/toolchain/Reporting.h"
#include "checks/toolchain/Wheels.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

/// A requirement on a package whose name carries a CUDA version.
struct Wheel {
  std::string Name; ///< Normalised: "nvidia-cublas-cu12".
  std::string Stem; ///< "nvidia-cublas".
  unsigned Major = 0;
  StringRef Constraint; ///< What follows the name: ">=12.1".
};

std::string normalise(StringRef Name) {
  std::string Normal = Name.lower();
  std::replace(Normal.begin(), Normal.end(), '_', '-');
  return Normal;
}

std::optional<Wheel> parseWheel(StringRef Text) {
  static const llvm::Regex Pattern(
      "^(([-_a-z0-9]+)[-_]cu(da)?([0-9][0-9])x?)($|[] <>=!~;@[])",
      llvm::Regex::IgnoreCase);
  SmallVector<StringRef, 6> Match;
  if ((!Text.starts_with_insensitive("nvidia") &&
       !Text.starts_with_insensitive("cupy")) ||
      !Pattern.match(Text, &Match))
    return std::nullopt;
  Wheel Parsed{normalise(Match[1]), normalise(Match[2]), 0,
               Text.substr(Match[1].size())};
  llvm::to_integer(Match[4], Parsed.Major);
  return Parsed;
}

/// Whether \p File also asks for the package \p Name, as in a second extra.
bool alsoRequires(const SourceFile &File, StringRef Name,
                  const build::BuildModel &Model) {
  return Model.spells(File, [&](StringRef Spelled) {
    return hasWholeName(normalise(Spelled), Name);
  });
}

/// Whether stack-dependency reports the pin that has brought the wheel at \p
/// At.
bool isLocked(build::Origin At, const build::BuildModel &Model) {
  return Model.options().EnabledChecks.contains("stack-dependency") &&
         llvm::any_of(Model.dependencies(), [&](const build::Dependency &Each) {
           return Each.IsLockedWheel && Each.Where.File == At.File &&
                  Each.Where.Range.Begin == At.Range.Begin;
         });
}

/// What to add if the package for \p To has none of the versions wanted.
std::string firstVersion(const Wheel &Wanted, Release To) {
  const catalog::Package *Known = catalog::findPackage(Wanted.Stem);
  std::optional<llvm::VersionTuple> Oldest =
      Known ? catalog::oldestBuild(Known->Library, To) : std::nullopt;
  return Oldest && !build::VersionSpecifier(Wanted.Constraint)
                        .allowsAny(*Oldest, {})
             ? ", from version " + Oldest->getAsString() + " on"
             : "";
}

/// Whether \p File has the package \p Name, in any spelling, outside comments
/// and other than where one of \p Found is about it.
bool keepsName(const SourceFile &File, StringRef Name, const Findings &Found) {
  std::string Normal = normalise(File.text());
  StringRef Text = Normal;
  for (size_t At = Text.find(Name); At != StringRef::npos;
       At = Text.find(Name, At + 1)) {
    StringRef Before = Text.slice(File.lineAround(At).Begin, At);
    if (endsBeforeName(Before) && !Before.ltrim().starts_with("#") &&
        !Before.contains(" # ") &&
        llvm::none_of(Found, [&](const Finding &Each) {
          return Each.File == &File && Each.Range.contains(At);
        }))
      return true;
  }
  return false;
}

/// A script may look for the package, or for its file, by the old name.
void reviewKeptNames(Findings &Found, const build::BuildModel &Model,
                     cxx::SourceIndex &Index) {
  for (Finding &Each : Found) {
    std::optional<Wheel> Old = parseWheel(Each.Symbol);
    if (!Old || !Each.Repair)
      continue;
    const SourceFile *Keeper =
        Index.rememberAs<const SourceFile *>("keeps " + Old->Name, [&] {
          std::vector<const SourceFile *> Files =
              cxx::otherTextsWith(Index, "cu" + std::to_string(Old->Major));
          std::string InFileName = Old->Name;
          std::replace(InFileName.begin(), InFileName.end(), '-', '_');
          llvm::append_range(Files, cxx::otherTextsWith(Index, InFileName));
          llvm::append_range(Files, Model.evaluatedFiles());
          auto First = llvm::find_if(Files, [&](const SourceFile *File) {
            return keepsName(*File, Old->Name, Found);
          });
          return First == Files.end() ? nullptr : *First;
        });
    if (!Keeper)
      continue;
    std::string Reason = ("'" + llvm::sys::path::filename(Keeper->path()) +
                          "' also has the old name")
                             .str();
    // What only lists the package goes on working; a program may not.
    if (llvm::is_contained({Language::Shell, Language::Make, Language::Python},
                           Keeper->language())) {
      Each.ByHand = Reason + "; change both, and " +
                    StringRef(Each.Repair->Title).split(';').first.str();
      Each.Repair.reset();
    } else {
      askForReview(Each, Reason);
    }
  }
}

} // namespace

bool toolchain::isOlderWheel(StringRef Requirement, Release To) {
  std::optional<Wheel> Wanted = parseWheel(Requirement);
  return Wanted && Wanted->Major < To.Major &&
         !catalog::wheelName(Wanted->Stem, To).empty();
}

Findings checkWheelName(const build::BuildModel &Model,
                        cxx::SourceIndex &Index) {
  const Options &Opts = Model.options();
  Findings Found;
  Model.forEachLiveWord([&](const build::Command &Command, const Word &Each) {
    std::optional<Wheel> Wanted = parseWheel(Each.Text);
    if (!Wanted || Wanted->Major > Opts.To.Major)
      return;
    StringRef Current = catalog::wheelName(Wanted->Stem, Opts.To);
    Word Name = Each.slice(0, Wanted->Name.size());
    build::Origin At = Name.origin();
    if (Current.empty() || Current == Wanted->Name || !At ||
        uninstalls(Command) || installsNothing(Command))
      return;

    if (Wanted->Major == Opts.To.Major)
      Found.push_back(
          findingAt(At, severityOf(Each), Wanted->Name,
                    "'" + Wanted->Name +
                        "' is only a placeholder; the package for CUDA " +
                        Twine(Opts.To.Major) + " is '" + Current + "'"));
    else if (!isLocked(At, Model) && !alsoRequires(*At.File, Current, Model))
      Found.push_back(findingAt(
          At, Severity::Warning, Wanted->Name,
          "'" + Wanted->Name + "' is built for CUDA " + Twine(Wanted->Major) +
              "; the package for CUDA " + Twine(Opts.To.Major) + " is '" +
              Current + "'" + firstVersion(*Wanted, Opts.To)));
    else
      return;
    Found.back().Cause = "the wheels are for another toolkit";
    // A user installs an extra or a file of requirements by its very name.
    if (Wanted->Major < Opts.To.Major &&
        Command.Shape == build::Form::Requirement &&
        Command.seemsForOtherToolkit(Each.Marks)) {
      std::string Guess = Command.Guesses.empty()
                              ? describeGuess(Convention::ForOtherToolkit)
                              : std::string(Command.Guesses.back());
      restOnGuess(Found.back(), Guess);
      lowerByDoubt(Found.back(), Guess);
      Found.back().ByHand = "check whether it is meant for the new toolkit";
      return;
    }
    repairWheel(Found.back(), Name, Wanted->Major, !Wanted->Constraint.empty(),
                Current, Model, Index);
  });
  reviewKeptNames(Found, Model, Index);
  return Found;
}

} // namespace cudamigrate
