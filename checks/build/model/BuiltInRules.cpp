#include "checks/build/model/BuiltInRules.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

/// The words of a makefile's rules and assignments.
static llvm::StringSet<> wordsIn(const SourceFile &Makefile, BuildTree &Read) {
  SmallVector<StringRef> Words;
  for (const Layout::Statement &Each :
       Read.Programs.readingOf(Makefile).second->Places.Statements)
    llvm::SplitString(Makefile.text(Each.Range), Words, " \t\r\n\\:=,()/");
  llvm::StringSet<> All;
  All.insert(Words.begin(), Words.end());
  return All;
}

std::vector<Compilation> builtInCompilations(ArrayRef<Command> Commands,
                                             const Project &Tree,
                                             BuildTree &Read) {
  llvm::MapVector<const SourceFile *, Compilation> ByMakefile;
  llvm::StringSet<> Named;
  for (const Command &Each : Commands) {
    Named.insert(Each.Sources.begin(), Each.Sources.end());
    if (Each.Shape != Form::Setting ||
        Each.Root->language() != Language::Make ||
        (Each.Name != "CPPFLAGS" && Each.Name != "CXXFLAGS"))
      continue;
    Compilation &Job = ByMakefile[Each.Root];
    Job.Command = &Each;
    for (const Word &Argument : Each.Words)
      if (Argument.isLive())
        Job.Words.push_back(&Argument);
  }
  std::vector<Compilation> Jobs;
  for (auto &[Makefile, Job] : ByMakefile) {
    llvm::StringSet<> Words = wordsIn(*Makefile, Read);
    for (const ProjectFile &File : Tree.Files) {
      if (File.Lang != Language::Cxx ||
          path::parent_path(File.Path) != Job.Command->Directory ||
          Named.contains(File.Path))
        continue;
      std::string Object = (path::stem(File.Path) + ".o").str();
      if (Words.contains(Object))
        Job.Sources.push_back(File.Path);
    }
    if (!Job.Sources.empty())
      Jobs.push_back(std::move(Job));
  }
  return Jobs;
}

} // namespace cudamigrate::build
