#include "checks/BuildQueries.h"
#include "checks/build/model/PassedMacros.h"
#include "checks/cxx/OtherTexts.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

bool BuildQueries::anyBuildFileHas(StringRef Text) {
  std::string Word =
      Text.drop_until(cxx::isWordChar).take_while(cxx::isWordChar).str();
  auto MayHave = [&](const cxx::FileSummary &Summary) {
    // A macro's name runs together with its -D.
    return Word.empty() || Summary.Words.mayContain(cxx::wordHash(Word)) ||
           Summary.Words.mayContain(cxx::wordHash("D" + Word));
  };
  auto Has = [&](StringRef Path) {
    bool IsFound = false;
    if (!isProse(Path) && !cxx::holdsOnlyNumbers(Path) &&
        MayHave(Index.summary(Path)))
      llvm::consumeError(Index.workspace().peek(
          Path, [&](StringRef Whole) { IsFound = Whole.contains(Text); }));
    return IsFound;
  };
  auto Search = [&] {
    const Project &Tree = Index.project();
    return llvm::any_of(Tree.Files,
                        [&](const ProjectFile &File) {
                          return (isBuildFile(File.Lang) ||
                                  isFragment(File.Path)) &&
                                 Has(File.Path);
                        }) ||
           llvm::any_of(Tree.OtherFiles, Has);
  };
  return !Index.options().Prefilters || IsSpelled[Text].get(Search);
}

bool BuildQueries::defines(StringRef Macro, StringRef Main) {
  auto IsPassed = [&] {
    return build::passesMacro(Build, Macro, Main, Index.project().Root);
  };
  // Searching all the data in a tree is wasted if the build is needed anyway,
  // as it is to weigh a finding. One is at hand if the name is gone, or if the
  // question is that of a fix, which is about all sources.
  std::optional<catalog::Symbol> Symbol = catalog::findSymbol(Macro);
  if (WillEvaluate || Main.empty() ||
      (Symbol && !Symbol->Life.usableIn(Index.options().To)))
    return IsPassed() && anyBuildFileHas(Macro);
  return anyBuildFileHas(Macro) && IsPassed();
}

bool BuildQueries::mayInclude(StringRef Path) {
  // A hook passes the documents of each commit too.
  return Index.summary(Path).Failure.empty() &&
         (!isProse(Path) || anyBuildFileHas(llvm::sys::path::filename(Path)));
}

} // namespace cudamigrate
