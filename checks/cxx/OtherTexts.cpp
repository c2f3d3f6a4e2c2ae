#include "checks/cxx/OtherTexts.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Parallel.h"
#include "checks/cxx/prefilter/Words.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::cxx {

namespace path = llvm::sys::path;

bool holdsOnlyNumbers(StringRef Path) {
  return catalog::ruleLists("holds-numbers", Path.rsplit('.').second.lower());
}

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

/// Whether \p Text names \p Check as one of our formats does: JSON, a
/// compiler's diagnostics or GitHub's annotations.
static bool reportsCheck(StringRef Text, StringRef Check) {
  if (Text.find_first_of("{[") == 0 &&
      Text.contains(("\"" + Check + "\"").str()))
    return true;
  std::string Id = (" [" + Check + "]").str();
  return llvm::any_of(llvm::split(Text, '\n'), [&](StringRef Line) {
    if (Line.starts_with("::"))
      return containsWord(Line, Check);
    return Line.rtrim().ends_with(Id) &&
           (Line.contains(": error: ") || Line.contains(": warning: ") ||
            Line.contains(": note: "));
  });
}

/// Our own reports and baselines name findings, with the ids of their checks.
static bool isReport(const SourceFile &File, const Options &Opts) {
  return !isBuildFile(File.language()) &&
         llvm::any_of(Opts.EnabledChecks.keys(), [&](StringRef Check) {
           return containsWord(File.text(), Check) &&
                  reportsCheck(File.text(), Check);
         });
}

static const SourceFile *openIfItHas(SourceIndex &Index, const OtherText &Text,
                                     StringRef Word) {
  const SourceFile *File = Text.Summary->Words.mayContain(wordHash(Word))
                               ? Index.workspace().tryOpen(Text.Path)
                               : nullptr;
  return File && containsWord(File->text(), Word) &&
                 !isReport(*File, Index.options())
             ? File
             : nullptr;
}

/// Those of the file names \p Names that one of \p Builds spells.
static llvm::StringSet<> namedIn(SourceIndex &Index, ArrayRef<StringRef> Builds,
                                 const llvm::StringSet<> &Names) {
  llvm::StringMap<std::vector<StringRef>> ByFirstWord;
  WordFilter FirstWords(1 << 16);
  for (StringRef Name : Names.keys()) {
    ByFirstWord[firstWordOf(Name)].push_back(Name);
    FirstWords.insert(wordHash(firstWordOf(Name)));
  }
  std::vector<llvm::DenseSet<StringRef>> ByBuild(Builds.size());
  forEachIndex(Builds.size(), [&](size_t I) {
    llvm::consumeError(Index.workspace().peek(Builds[I], [&](StringRef Text) {
      forEachWord(Text, [&](StringRef Word) {
        auto Alike = FirstWords.mayContain(wordHash(Word))
                         ? ByFirstWord.find(Word)
                         : ByFirstWord.end();
        if (Alike == ByFirstWord.end())
          return;
        size_t At = Word.begin() - Text.begin();
        for (StringRef Name : Alike->second)
          if (size_t Lead = Name.take_until(isWordChar).size();
              Lead <= At && Text.substr(At - Lead).starts_with(Name))
            ByBuild[I].insert(Name);
      });
    }));
  });
  llvm::StringSet<> Named;
  for (const auto &Some : ByBuild)
    Named.insert(Some.begin(), Some.end());
  return Named;
}

static std::vector<OtherText> collectOtherTexts(SourceIndex &Index) {
  std::vector<StringRef> Paths;
  auto Add = [&](StringRef Path) {
    if (path::filename(Path) != ".cuda-migrate.yaml")
      Paths.push_back(Path);
  };
  for (const ProjectFile &Each : Index.project().Files)
    if (isBuildFile(Each.Lang))
      Add(Each.Path);
  llvm::StringSet<> Names;
  for (StringRef Path : Index.project().OtherFiles)
    if (StringRef Name = path::filename(Path);
        Name.contains('.') && !isProse(Name) && !holdsOnlyNumbers(Name))
      Names.insert(Name);
  llvm::StringSet<> Named = namedIn(Index, Paths, Names);
  for (StringRef Path : Index.project().OtherFiles)
    if (StringRef Name = path::filename(Path);
        Named.contains(Name) || (!isProse(Name) && isReadByTools(Name)))
      Add(Path);
  std::vector<OtherText> All(Paths.size());
  forEachIndex(Paths.size(), [&](size_t I) {
    All[I] = {Paths[I], &Index.summary(Paths[I])};
  });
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
