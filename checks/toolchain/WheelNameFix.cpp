#include "checks/build/dialects/Editor.h"
#include "checks/build/model/Requirements.h"
#include "checks/catalog/Libraries.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/toolchain/PassedOn.h"
#include "checks/toolchain/Repairs.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::toolchain {

/// A word that gets \p Suffix from \p Range of \p File, and is not known to be
/// a package that has lost it; or empty.
static std::string otherNameWith(StringRef Suffix, const SourceFile &File,
                                 ByteRange Range,
                                 const build::BuildModel &Model) {
  std::string Other;
  Model.forEachLiveWordFrom(File, [&](const build::Command &,
                                      const build::Word &Each) {
    StringRef Text = Each.Text;
    for (size_t At = Text.find(Suffix); At != StringRef::npos;
         At = Text.find(Suffix, At + 1)) {
      build::Origin From = Each.origin(At);
      std::string Stem = Text.slice(Text.find_last_of(' ', At) + 1, At).lower();
      std::replace(Stem.begin(), Stem.end(), '_', '-');
      if (From.File == &File && Range.contains(From.Range.Begin) &&
          catalog::wheelName(Stem, Model.options().To) != Stem)
        Other = Stem + Suffix.str();
    }
  });
  return Other;
}

/// Takes the suffix off the computed name only when it comes out as the new
/// one.
static build::Proposal dropComputedSuffix(const build::Word &Name,
                                          const build::BuildModel &Model) {
  size_t Suffix = StringRef(Name.Text).find_last_of("-_");
  build::Origin At = Name.origin(Suffix);
  build::Proposal Made;
  if (At && Name.isKnown())
    Made = build::Editor::of(*At.File, Model)
               ->replaceInResult(At.Range, StringRef(Name.Text).substr(Suffix),
                                 "");
  if (Made.Edits.empty())
    Made.Caveat = "the name is computed in a form that cannot be rewritten";
  else if (std::string Other = otherNameWith(Name.Text.substr(Suffix), *At.File,
                                             Made.Edits[0].Range, Model);
           !Other.empty())
    return build::Proposal::refusal("this text also makes '" + Other +
                                    "', so give the two a name each");
  return Made;
}

/// Whether a file that names \p Home has a wheel's suffix by itself, as one
/// does that picks names of \p Home by it, or makes those for another toolkit.
static bool mayHaveSuffixEdited(const SourceFile &Home,
                                cxx::SourceIndex &Index) {
  static const llvm::Regex Bare(
      "[/|#'\" =*][-_]?cu([0-9][0-9][^0-9]|[0-9]?[$[])");
  return llvm::any_of(
      cxx::otherTextsNaming(Index, llvm::sys::path::filename(Home.path())),
      [&](const SourceFile *Other) {
        return Other != &Home && Bare.match(Other->text());
      });
}

// Safe where the name is a placeholder, which no toolkit's build can have used,
// the build makes no other name of it, and every other value of the expression
// stays as it is.
void repairWheel(Finding &Found, const build::Word &Name, unsigned Major,
                 bool IsConstrained, StringRef Current,
                 const build::BuildModel &Model, cxx::SourceIndex &Index) {
  const Options &Opts = Model.options();
  build::Proposal Made{{replaceText(*Found.File, Found.Range, Current)}, ""};
  std::string Title = ("require '" + Current + "'").str();
  if (pinsHashes(*Found.File, Model)) {
    Made = build::Proposal::refusal(
        "the hashes are those of the old package, so generate this file again");
  } else if (Major == Opts.To.Major) {
    if (!Name.isVerbatim()) {
      Made = dropComputedSuffix(Name, Model);
      Title += " for CUDA " + std::to_string(Major);
    }
    if (!Made.Edits.empty() &&
        (!isWordOnlyPassedOn({Found.File, Found.Range}, Model) ||
         mayHaveSuffixEdited(*Found.File, Index)))
      Made = build::Proposal::refusal(
          "the build may make another name of this one");
  } else if (Opts.From.Major == Opts.To.Major && Name.isVerbatim() &&
             !IsConstrained) {
    Made.Caveat = "check that nothing else here needs the older libraries";
  } else {
    Made = build::Proposal::refusal("no one requirement serves both toolkits");
    Title += " for the new one, for example as an extra";
  }
  Made.offer(Found, Title);
}

} // namespace cudamigrate::toolchain
