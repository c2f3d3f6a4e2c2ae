#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Installation.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/toolchain/Installers.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <array>

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

/// The program that \p Path names, or the variable that stands for it.
StringRef programIn(StringRef Path) {
  Path = Path.substr(Path.find_last_of("/\\") + 1).ltrim("@+-");
  Path.consume_back(".exe");
  return Path;
}

bool seemsToSearch(const build::Command &Line) {
  return Line.Shape == build::Form::Call &&
         (isWholly(Line.Name, Convention::ProgramSearch) ||
          (catalog::ruleLists("names-program", Line.Name) &&
           isBorrowed(Line, Line.Name)));
}

/// The words of \p Line that may be a program which it runs.
ArrayRef<Word> programsOf(const build::Command &Line) {
  if (Line.Shape != build::Form::Run)
    return catalog::ruleLists("names-program", Line.Name) || seemsToSearch(Line)
               ? ArrayRef(Line.Words)
               : ArrayRef<Word>();
  for (auto [Index, Each] : llvm::enumerate(Line.Words)) {
    if (catalog::ruleLists("launcher", programIn(Each.Text)))
      break;
    if (Each.isKnown() && !Each.has(build::Optional) &&
        !StringRef(Each.Text).contains('='))
      return ArrayRef(Line.Words).take_front(Index + 1);
  }
  return Line.Words;
}

/// Whether \p Program is the path of a file in the project at \p Root.
bool isProjectsOwn(const Word &Program, const build::Command &Line,
                   StringRef Root) {
  StringRef Path = StringRef(Program.Text).ltrim("@+-");
  if (!Program.isKnown() || !Path.contains('/'))
    return false;
  // A script may be run from its own directory, or from the top.
  return llvm::any_of(std::array{StringRef(Line.Directory), Root},
                      [&](StringRef From) {
                        llvm::SmallString<128> Whole(Path), Real;
                        llvm::sys::fs::make_absolute(From, Whole);
                        return !llvm::sys::fs::real_path(Whole, Real) &&
                               Real.starts_with((Root + "/").str()) &&
                               llvm::sys::fs::is_regular_file(Real);
                      });
}

/// Whether \p Each is a package of \p Program: cuda-nvprof-12-4, nvprof_12.4.
bool isPackageOf(StringRef Program, const build::Command &Line,
                 const Word &Each) {
  StringRef Text = Each.Text;
  Program.consume_front("cuda-");
  bool HasPrefix = Text.consume_front("cuda-");
  return Text.consume_front(Program) &&
         (HasPrefix || mayBeComponent(Line, Each)) &&
         Text.consume_front(HasPrefix ? "-" : "_") &&
         (Text.starts_with("${") ||
          (Text.size() > 2 && llvm::all_of(Text.take_front(2), llvm::isDigit) &&
           Text[2] == (HasPrefix ? '-' : '.')));
}

std::string fateOf(const catalog::RemovedProgram &Gone, Release To) {
  return (" was removed in CUDA " + Gone.Life.at(To).Since.str() + "; " +
          Gone.Advice)
      .str();
}

/// Whether \p File runs \p Program, or gives it to a function or a setting.
bool namesProgram(const SourceFile &File, StringRef Program,
                  const build::BuildModel &Model) {
  return llvm::any_of(Model.commands(), [&](const build::Command &Line) {
    ArrayRef<Word> Words = Line.Shape == build::Form::Run
                               ? programsOf(Line)
                               : ArrayRef(Line.Words);
    return llvm::any_of(Words, [&](const Word &Each) {
      return programIn(Each.Text) == Program && Each.origin().File == &File;
    });
  });
}

// A warning, as a machine may keep the program from an older toolkit.
void checkRemovedProgram(const build::Command &Line,
                         const catalog::RemovedProgram &Gone,
                         const build::BuildModel &Model, StringRef Root,
                         Findings &Found) {
  ArrayRef<Word> Programs = programsOf(Line);
  for (auto [Index, Each] : llvm::enumerate(Line.Words)) {
    bool IsRun = Index < Programs.size() && programIn(Each.Text) == Gone.Name &&
                 !isProjectsOwn(Each, Line, Root);
    if (Each.has(build::Pinned) ||
        !(IsRun || (Each.isLive() && !installsNothing(Line) &&
                    isPackageOf(Gone.Name, Line, Each))))
      continue;
    build::Origin At = Each.origin(IsRun ? Each.Text.rfind(Gone.Name) : 0);
    // A build that may also choose the successor has a way out.
    if (!At || (IsRun &&
                (Each.has(build::Switched) || Line.Shape != build::Form::Run) &&
                namesProgram(*At.File, Gone.Successor, Model)))
      continue;
    Found.push_back(
        findingAt(At, Severity::Warning, Gone.Name,
                  "'" + Gone.Name + "'" + fateOf(Gone, Model.options().To)));
    Found.back().ByHand = "its successor has other options and other output";
    // Below the project, it may be a script that the build makes, to stand in
    // for the program.
    if (StringRef Path = Each.Text;
        IsRun && Each.isKnown() && Path.contains('/') && !Path.starts_with("/"))
      restOnGuess(Found.back(),
                  describeGuess(Path, Convention::ProgramVariable));
    if (IsRun && seemsToSearch(Line))
      restOnGuess(Found.back(),
                  describeGuess(Line.Name, Convention::ProgramSearch));
  }
}

/// Whether \p Reference, such as ${PACKER}, reads a variable in which the build
/// of \p Line puts \p Program when it has looked it up.
bool isFoundAs(StringRef Reference, StringRef Program,
               const build::Command &Line, const build::BuildModel &Model) {
  return llvm::any_of(Model.commands(), [&](const build::Command &Search) {
    return Search.Shape == build::Form::Call && Search.Root == Line.Root &&
           llvm::any_of(programsOf(Search), [&](const Word &Each) {
             return Each.Text == Program && Reference == "${" + Each.Key + "}";
           });
  });
}

void checkRemovedOption(const build::Command &Line,
                        const catalog::RemovedProgram &Gone,
                        const build::BuildModel &Model, StringRef Root,
                        Findings &Found) {
  auto IsOption = [&](const Word &Each) {
    return Each.isLive() &&
           StringRef(Each.Text).split('=').first == Gone.Option;
  };
  if (llvm::none_of(Line.Words, IsOption))
    return;
  // A variable's name only recognises the program; the option is the evidence.
  StringRef Name;
  bool IsCertain = false;
  if (llvm::none_of(programsOf(Line), [&](const Word &Each) {
        if (isProjectsOwn(Each, Line, Root))
          return false;
        Name = programIn(Each.Text);
        IsCertain =
            Name == Gone.Name || isFoundAs(Name, Gone.Name, Line, Model);
        return IsCertain ||
               (Name.starts_with("${") && hasWords(Name, Gone.Name));
      }))
    return;
  for (const Word &Each : Line.Words) {
    if (!IsOption(Each))
      continue;
    if (build::Origin At = Each.origin(0, Gone.Option.size())) {
      Found.push_back(findingAt(At, severityOf(Each), Gone.Option,
                                "the option '" + Gone.Option + "' of " +
                                    Gone.Name +
                                    fateOf(Gone, Model.options().To)));
      Found.back().ByHand = "the new option needs the kind of each file";
      if (!IsCertain)
        restOnGuess(Found.back(),
                    describeGuess(Name, Convention::ProgramVariable));
    }
  }
}

} // namespace

Findings checkRemovedTool(const build::BuildModel &Model,
                          cxx::SourceIndex &Index) {
  StringRef Root = Index.project().Root;
  Release To = Model.options().To;
  Findings Found;
  for (const catalog::RemovedProgram &Gone : catalog::removedPrograms()) {
    if (Gone.Life.usableIn(To))
      continue;
    for (const build::Command &Line : Model.commands())
      if (Gone.Option.empty())
        checkRemovedProgram(Line, Gone, Model, Root, Found);
      else if (Line.Shape == build::Form::Run)
        checkRemovedOption(Line, Gone, Model, Root, Found);
  }
  return Found;
}

} // namespace cudamigrate
