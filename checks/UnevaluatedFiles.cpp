#include "checks/UnevaluatedFiles.h"
#include "checks/Registry.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Limits.h"
#include "checks/cxx/OtherTexts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

/// Whether its extension is of a format that no tool reads for its flags.
static bool isDocumentOrData(StringRef Path) {
  StringRef Extension = llvm::sys::path::filename(Path).rsplit('.').second;
  return isProse(Path) || cxx::holdsOnlyNumbers(Path) ||
         catalog::ruleLists("holds-no-flags", Extension.lower());
}

/// Why \p File seems only to quote the flags that it has; or empty.
static std::string whyOnlyQuotes(const SourceFile &File) {
  StringRef Name = llvm::sys::path::filename(File.path());
  StringRef Extension = Name.rsplit('.').second;
  if (llvm::isUpper(Name.front()) && isWholly(Name, Convention::Document))
    return describeGuess(Name, Convention::Document);
  if (isWholly(Extension, Convention::TextExtension))
    return describeGuess(Name, Convention::TextExtension);
  if (Extension == "js" &&
      llvm::any_of(llvm::split(File.text(), '\n'), [](StringRef Line) {
        return Line.size() > limits::LiteralValueBytes;
      }))
    return ("it has a line of over " + Twine(limits::LiteralValueBytes) +
            " bytes, as a generated script does")
        .str();
  return "";
}

/// The sources of \p Tree, with \p Path as their only build file.
static Project withOnly(StringRef Path, const Project &Tree) {
  Project Alone{Tree.Root, {}};
  llvm::copy_if(Tree.Files, std::back_inserter(Alone.Files),
                [](const ProjectFile &Each) { return isSource(Each.Lang); });
  Alone.Files.insert(llvm::partition_point(Alone.Files,
                                           [&](const ProjectFile &Each) {
                                             return Each.Path < Path;
                                           }),
                     {Path.str(), Language::Unevaluated});
  return Alone;
}

/// Remembered, as each sample in a tree may have a copy of an editor's
/// settings.
static bool hasLiteralFlags(const SourceFile &File, cxx::SourceIndex &Index) {
  return Index.remember(
      "flags in " + File.path().rsplit('.').second + "\n" + File.text(), [&] {
        return !build::read(File, Language::Unevaluated).Body.Args.empty();
      });
}

std::optional<SearchedFile> checkUnevaluated(StringRef Path,
                                             cxx::SourceIndex &Index,
                                             BlindSpotFinder &Spots) {
  Workspace &Files = Index.workspace();
  const Options &Opts = Index.options();
  bool MayHaveFlags = false;
  bool IsSearched = !isDocumentOrData(Path);
  if ((IsSearched || BlindSpotFinder::mayMatter(Path)) &&
      llvm::errorToBool(Files.peek(Path, [&](StringRef Text) {
        MayHaveFlags = IsSearched && build::hasTrigger(Text);
        Spots.inOtherFile(Path, Text);
      })))
    Spots.inOtherFile(Path, std::nullopt);
  const SourceFile *File = MayHaveFlags ? Files.tryOpen(Path) : nullptr;
  if (!File || !hasLiteralFlags(*File, Index))
    return std::nullopt;

  Project Alone = withOnly(Path, Index.project());
  build::BuildModel Model(Files, Alone, Opts);
  Findings All;
  for (const ListedCheck &Check : listedChecks()) {
    if (!Check.OnBuild || !Opts.EnabledChecks.contains(Check.Name))
      continue;
    for (Finding &Found : Check.OnBuild(Model, Index)) {
      if (Found.File != File)
        continue;
      Found.Check = Check.Name;
      if (Found.Level == Severity::Error)
        lowerByDoubt(Found, "the file was not evaluated");
      // Each line has to be judged by itself.
      Found.Cause.clear();
      Found.Repair.reset();
      Found.ByHand = "this format has no reader; check whether the new toolkit "
                     "gets this flag, and change it if so";
      All.push_back(std::move(Found));
    }
  }
  // A document that quotes old flags is no reason for an alarm.
  if (std::string Why = whyOnlyQuotes(*File); !Why.empty()) {
    if (All.empty())
      return std::nullopt;
    return SearchedFile{
        {},
        {{Path.str(),
          "not checked, though it has flags of an older toolkit: " + Why}}};
  }
  std::vector<SkippedFile> Skipped = Model.skipped();
  Skipped.push_back({Path.str(),
                     "not evaluated: its format has no reader, so only its "
                     "literal compiler flags were checked"});
  return SearchedFile{std::move(All), std::move(Skipped)};
}

} // namespace cudamigrate
