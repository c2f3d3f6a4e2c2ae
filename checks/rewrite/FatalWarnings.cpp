#include "checks/rewrite/FatalWarnings.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/rewrite/Dependents.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

namespace {

/// A warning that a pragma turns on.
struct PragmaWarning {
  const SourceFile *File = nullptr;
  StringRef Name; ///< Without the "-W".
  bool IsError = false;
};

} // namespace

static ArrayRef<PragmaWarning> warningsOfPragmas(cxx::SourceIndex &Index) {
  using Warnings = std::vector<PragmaWarning>;
  return Index.rememberAs<Warnings>("warnings of pragmas", [&] {
    static constexpr StringLiteral Keyword = "diagnostic";
    Warnings Found;
    for (const SourceFile *File : Index.filesMentioning(Keyword))
      for (StringRef Rest :
           llvm::drop_begin(llvm::split(File->text(), Keyword))) {
        Rest = Rest.ltrim(" \t");
        bool IsError = Rest.consume_front("error");
        if (!IsError && !Rest.consume_front("warning"))
          continue;
        Rest = Rest.ltrim(" \t\\\"");
        if (Rest.consume_front("-W"))
          Found.push_back(
              {File, Rest.take_front(Rest.find_first_of("\\\"=")), IsError});
      }
    return Found;
  });
}

/// Whether some build makes errors of all warnings.
static bool makesWarningsFatal(cxx::SourceIndex &Index) {
  auto MakesAllFatal = [&](StringRef Word) {
    return llvm::any_of(
        cxx::otherTextsWith(Index, Word), [&](const SourceFile *File) {
          return build::hasName(File->text(), Word, [&](StringRef Rest) {
            return Word != "Werror" || !Rest.starts_with("=");
          });
        });
  };
  return Index.remember("fatal warnings", [&] {
    return llvm::any_of(catalog::ruleNames("makes-errors"), MakesAllFatal);
  });
}

/// The files whose warning options may be errors. One file may list them, and
/// another make errors of them all.
static std::vector<const SourceFile *>
filesWithFatalOptions(cxx::SourceIndex &Index) {
  std::vector<const SourceFile *> Files = cxx::otherTextsWith(Index, "Werror");
  if (makesWarningsFatal(Index))
    for (const ProjectFile &Each : Index.project().Files)
      if (const SourceFile *Build = isBuildFile(Each.Lang)
                                        ? Index.workspace().tryOpen(Each.Path)
                                        : nullptr)
        Files.push_back(Build);
  return Files;
}

/// The mere call of a helper passes more warnings than its body does.
static bool passes(StringRef Warning, bool IsOnlyCall) {
  return catalog::ruleLists("passed-warning", Warning) ||
         (IsOnlyCall && catalog::ruleLists("passed-by-call", Warning));
}

/// An option that may be an error in some build, and that new code is not known
/// to pass; or empty.
static StringRef untriedWarning(cxx::SourceIndex &Index, bool IsOnlyCall) {
  return Index.rememberAs<StringRef>(
      "untried warning " + Twine(int(IsOnlyCall)), [&] {
        for (const SourceFile *File : filesWithFatalOptions(Index))
          for (StringRef Rest :
               llvm::drop_begin(llvm::split(File->text(), "-W"))) {
            // Not within a word, such as "Ocean-Wave", unless that is a "\n".
            StringRef Before =
                File->text()
                    .take_front(Rest.begin() - File->text().begin())
                    .drop_back(2);
            if (!Before.empty() && llvm::isAlnum(Before.back()) &&
                !Before.drop_back().ends_with("\\"))
              continue;
            Rest.consume_front("error=");
            StringRef Name = Rest.take_while([](char Each) {
              return llvm::isLower(Each) || Each == '-' || Each == '+';
            });
            if (Name.size() > 2 && !passes(Name, IsOnlyCall))
              return Name;
          }
        return StringRef();
      });
}

StringRef untriedWarningIn(cxx::SourceIndex &Index, const SourceFile &File,
                           bool IsOnlyCall) {
  for (const PragmaWarning &Each : warningsOfPragmas(Index))
    if (!passes(Each.Name, IsOnlyCall) &&
        (Each.IsError || makesWarningsFatal(Index)) &&
        llvm::is_contained(filesCompiledWith(SourceUnit(Index, File)),
                           Each.File))
      return Each.Name;
  return untriedWarning(Index, IsOnlyCall);
}

} // namespace cudamigrate::rewrite
