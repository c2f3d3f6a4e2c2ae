#include "checks/cxx/OtherTexts.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/prefilter/Words.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::cxx {

namespace path = llvm::sys::path;

static StringRef firstWordOf(StringRef Name) {
  return Name.drop_until(isWordChar).take_while(isWordChar);
}

static bool isReadByTools(StringRef Name) {
  return catalog::ruleLists("package-file", Name) ||
         catalog::ruleLists("read-by-tools", Name.substr(Name.rfind('.') + 1));
}

namespace {
struct OtherText {
  StringRef Path;
  const FileSummary *Summary = nullptr;
};
} // namespace

static const SourceFile *openIfItHas(SourceIndex &Index, const OtherText &Text,
                                     StringRef Word) {
  const SourceFile *File = Text.Summary->Words.mayContain(wordHash(Word))
                               ? Index.workspace().tryOpen(Text.Path)
                               : nullptr;
  // Our own reports and baselines have the ids of checks, and name findings.
  return File && containsWord(File->text(), Word) &&
                 (isBuildFile(File->language()) ||
                  !File->text().contains("api-"))
             ? File
             : nullptr;
}

static std::vector<OtherText> collectOtherTexts(SourceIndex &Index) {
  std::vector<OtherText> All;
  auto Add = [&](StringRef Path) {
    if (!path::filename(Path).starts_with(".cuda-migrate"))
      All.push_back({Path, &Index.summary(Path)});
  };
  for (const ProjectFile &Each : Index.project().Files)
    if (isBuildFile(Each.Lang))
      Add(Each.Path);
  const std::vector<OtherText> Builds = All;
  llvm::StringMap<bool> IsNamed;
  for (StringRef Path : Index.project().OtherFiles) {
    StringRef Name = path::filename(Path);
    if (isProse(Name) || !(Name.contains('.') || isReadByTools(Name)))
      continue;
    auto [Known, IsNew] = IsNamed.try_emplace(Name, isReadByTools(Name));
    if (IsNew && !Known->second)
      Known->second = llvm::any_of(Builds, [&](const OtherText &Each) {
        const SourceFile *Build = openIfItHas(Index, Each, firstWordOf(Name));
        return Build && Build->text().contains(Name);
      });
    if (Known->second)
      Add(Path);
  }
  return All;
}

ArrayRef<const SourceFile *> otherTextsWith(SourceIndex &Index,
                                            StringRef Word) {
  using Files = std::vector<const SourceFile *>;
  return Index.rememberAs<Files>("other texts with " + Word, [&] {
    Files Found;
    for (const OtherText &Each : Index.rememberAs<std::vector<OtherText>>(
             "other texts", [&] { return collectOtherTexts(Index); }))
      if (const SourceFile *File =
              Word.empty() ? nullptr : openIfItHas(Index, Each, Word))
        Found.push_back(File);
    return Found;
  });
}

std::vector<const SourceFile *> otherTextsNaming(SourceIndex &Index,
                                                 StringRef Name) {
  std::vector<const SourceFile *> Found;
  llvm::copy_if(
      otherTextsWith(Index, firstWordOf(Name)), std::back_inserter(Found),
      [&](const SourceFile *Each) { return containsWord(Each->text(), Name); });
  return Found;
}

} // namespace cudamigrate::cxx
