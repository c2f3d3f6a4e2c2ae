#include "checks/UnevaluatedFiles.h"
#include "checks/Registry.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/fallback/Comments.h"
#include "checks/build/dialects/fallback/PlainText.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/model/BuildModel.h"
#include "checks/build/model/LoosePackages.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Limits.h"
#include "checks/cxx/OtherTexts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

static bool holdsNoFlags(StringRef Extension) {
  return catalog::ruleLists("holds-no-flags", Extension.lower());
}

/// Whether it is of a format that no tool reads for its flags. Makefile.html
/// may as well be a makefile.
static bool isDocumentOrData(StringRef Path) {
  auto [Stem, Extension] = llvm::sys::path::filename(Path).rsplit('.');
  return cxx::holdsOnlyNumbers(Path) ||
         (holdsNoFlags(Extension) && !isBuildFile(languageOf(Stem)));
}

/// Whether \p Text bears out an extension that settings have too, as in
/// config.hip.
static bool isOtherSource(StringRef Path, StringRef Text) {
  StringRef Sign =
      catalog::ruleValue("source-with", Path.rsplit('.').second.lower());
  return !Sign.empty() && Text.contains(Sign);
}

/// Why \p File seems only to quote the flags that it has; or empty.
static std::string whyOnlyQuotes(const SourceFile &File) {
  StringRef Name = llvm::sys::path::filename(File.path());
  StringRef Extension = Name.rsplit('.').second;
  if (llvm::isUpper(Name.front()) && isWholly(Name, Convention::Document))
    return describeGuess(Name, Convention::Document);
  if (isWholly(Extension, Convention::TextExtension) || holdsNoFlags(Extension))
    return describeGuess(Name, Convention::TextExtension);
  if (build::isPatch(Extension))
    return "it is a patch, and no build is seen to apply it";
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

/// Nothing is seen to install from \p File, so its packages get no finding.
static std::vector<SkippedFile> tellOldPackage(const SourceFile &File,
                                               const Options &Opts) {
  std::string Format = build::formatOfFile(File.path());
  std::string Old = build::firstOldPackage(
      build::withoutComments(
          build::codeOf(build::contentsOf(File), Format).text(), Format),
      Opts.To);
  if (Old.empty())
    return {};
  return {{File.path().str(),
           "not checked, though it has '" + Old +
               "', which is for an older toolkit: it is not known to be a "
               "build file or a list of packages"}};
}

static std::optional<SearchedFile> checkLiteralFlags(const SourceFile &File,
                                                     cxx::SourceIndex &Index) {
  const Options &Opts = Index.options();
  if (!hasLiteralFlags(File, Index))
    return std::nullopt;
  Project Alone = withOnly(File.path(), Index.project());
  build::BuildModel Model(Index.workspace(), Alone, Opts);
  Findings All;
  for (const ListedCheck &Check : listedChecks()) {
    if (!Check.OnBuild || !Opts.EnabledChecks.contains(Check.Name))
      continue;
    for (Finding &Found : Check.OnBuild(Model, Index)) {
      if (Found.File != &File)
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
  if (std::string Why = whyOnlyQuotes(File); !Why.empty()) {
    if (All.empty())
      return std::nullopt;
    return SearchedFile{
        {},
        {{File.path().str(),
          "not checked, though it has flags of an older toolkit: " + Why}}};
  }
  std::vector<SkippedFile> Skipped = Model.skipped();
  std::string Format = build::formatOfFile(File.path());
  if (std::erase_if(All, [&](const Finding &Each) {
        return build::mayBeComment(File.text(File.lineAround(Each.Range.Begin)),
                                   Format);
      }))
    Skipped.push_back({File.path().str(),
                       "partly checked: a line with flags of an older toolkit "
                       "may be a comment, as the format is not known"});
  Skipped.push_back({File.path().str(),
                     "not evaluated: its format has no reader, so only its "
                     "literal compiler flags were checked"});
  return SearchedFile{std::move(All), std::move(Skipped)};
}

std::optional<SearchedFile> checkUnevaluated(StringRef Path,
                                             cxx::SourceIndex &Index,
                                             BlindSpotFinder &Spots) {
  Workspace &Files = Index.workspace();
  const Options &Opts = Index.options();
  bool MayHaveFlags = false, MayHavePackage = false;
  bool IsSearched = !isDocumentOrData(Path);
  if ((IsSearched || BlindSpotFinder::mayMatter(Path)) &&
      llvm::errorToBool(Files.peek(Path, [&](StringRef Text) {
        IsSearched = IsSearched && !isOtherSource(Path, Text);
        MayHaveFlags = IsSearched && build::hasTrigger(Text);
        MayHavePackage =
            IsSearched && !build::firstOldPackage(Text, Opts.To).empty();
        Spots.inOtherFile(Path, Text);
      })))
    Spots.inOtherFile(Path, std::nullopt);
  const SourceFile *File =
      MayHaveFlags || MayHavePackage ? Files.tryOpen(Path) : nullptr;
  if (!File)
    return std::nullopt;
  std::optional<SearchedFile> Result =
      MayHaveFlags ? checkLiteralFlags(*File, Index) : std::nullopt;
  if (!Result && MayHavePackage)
    if (auto Told = tellOldPackage(*File, Opts); !Told.empty())
      Result = SearchedFile{{}, std::move(Told)};
  return Result;
}

} // namespace cudamigrate
