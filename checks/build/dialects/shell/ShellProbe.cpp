#include "checks/build/dialects/shell/ShellProbe.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/CompilerCall.h"
#include "checks/build/dialects/shell/Installers.h"
#include "checks/build/dialects/shell/ReleaseQuery.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

using Step = RunOrder::Step;

/// Whether the script \p Text has a function or an alias called \p Program.
static bool redefines(StringRef Text, StringRef Program) {
  return hasName(Text, Program, [&](StringRef Rest) {
    StringRef Before = Text.drop_back(Rest.size() + Program.size()).rtrim(' ');
    return Before.ends_with("function") || Before.ends_with("alias") ||
           Rest.ltrim(' ').starts_with("()");
  });
}

ShellProbe::ShellProbe(const RunOrder &Order,
                       ArrayRef<const Layout::Statement *> Subjects,
                       ArrayRef<const Command *> Consumers)
    : Order(Order), Own(Order.steps().drop_front(Order.indexOf(*Subjects[0]))) {
  Own = Own.take_while([&](const Step &Each) {
    return Each.File == Own[0].File &&
           covers({Subjects[0]->Range.Begin, Subjects.back()->Range.End},
                  Each.Does->Range);
  });
  findCompilers(Consumers);
  llvm::SmallPtrSet<const SourceFile *, 4> Seen;
  for (const Step &Each : Order.steps())
    if (Seen.insert(Each.File).second)
      for (StringRef Program : {"grep", "sed"})
        if (redefines(Each.File->text(), Program))
          Obstacle = ("a guard needs '" + Program +
                      "', which the script redefines; rename that")
                         .str();
  std::vector<size_t> Changers =
      findChangers(Own.data() - Order.steps().data(), LastUse);
  if (Caveat.empty())
    Caveat = doubtAboutSteps(Changers);
  if (Changers.empty())
    return;
  if (llvm::all_of(Subjects, [](const Layout::Statement *Each) {
        return Each->assigns() && Each->ownsLines();
      }))
    MovesTo = placeAfter(Changers.back());
  if (!MovesTo)
    replay(Changers);
}

/// Every step that can run between the guard and a use must be understood.
std::string ShellProbe::doubtAboutSteps(ArrayRef<size_t> Changers) const {
  ArrayRef<Step> Steps = Order.steps();
  size_t From = Own.data() - Steps.data(), End = std::max(From, LastUse);
  // A loop around a use takes what follows it back to the use.
  if (LastUse < Steps.size())
    for (const Step &Use = Steps[LastUse];
         unsigned Block : Use.Places->nestingOf(Use.Does->Block)) {
      if (Use.Places->Blocks[Block].Is != Layout::Block::Loop ||
          (LastUse >= From && Use.File == Own[0].File &&
           Use.Places->encloses(Block, Own[0].Does->Block)))
        continue;
      for (size_t At = End; At < Steps.size(); ++At)
        if (Steps[At].File == Use.File &&
            Use.Places->encloses(Block, Steps[At].Does->Block))
          End = At + 1;
    }
  std::vector<size_t> All = findChangers(From, End);
  for (size_t At = From; At < End; ++At)
    if (!llvm::is_contained(Changers, At) &&
        (llvm::is_contained(All, At) || !leavesToolkitAlone(Order, Steps[At])))
      return ("check that '" + Steps[At].text().split(' ').first +
              "' does not change the compiler after the guard has asked for it")
          .str();
  return "";
}

void ShellProbe::findCompilers(ArrayRef<const Command *> Consumers) {
  std::vector<StringRef> Changed;
  for (const Step &Each : Own)
    if (Each.Does->assigns() && Each.Does->Name != "PATH")
      Changed.emplace_back(Each.Does->Name);
  llvm::StringSet<> Carriers = Order.carriersOf(Changed);
  auto FunctionOf = [](const Step &Each) {
    return Each.Places->functionOf(Each.Does->Block);
  };
  size_t LastOther = 0;
  for (const Command *Each : Consumers) {
    const Step *Line =
        Each->Shape == Form::Run ? Order.commandAt(Each->Where) : nullptr;
    std::optional<CompilerCall> Call =
        Line ? findCompiler(Order, *Line, Carriers) : std::nullopt;
    // A function may be called again at any later time.
    size_t &Last = Call ? LastUse : LastOther;
    Last =
        std::max<size_t>(Last, Line && FunctionOf(*Line) == FunctionOf(Own[0])
                                   ? Line - Order.steps().data()
                                   : Order.steps().size());
    if (!Call)
      continue;
    if (Call->IsUncertain)
      Caveat = askedCompilerCaveat(Call->Text);
    if (Obstacle.empty())
      Obstacle = obstacleIn(Order, *Call);
    // The words of a command leave out the assignments before them.
    ByteRange Before{Line->Does->Range.Begin,
                     Line->Places->wordsOf(*Line->Does)[0].Whole.Begin};
    if (llvm::any_of(Order.assignmentsOf("PATH"), [&](size_t At) {
          return Order.steps()[At].File == Line->File &&
                 covers(Before, Order.steps()[At].Does->Range);
        })) {
      Call->Text.insert(0, Line->File->text(Before).str());
      llvm::append_range(Call->Reads, Line->reads(Before));
    }
    if (!llvm::is_contained(Compilers, Call->Text))
      Compilers.push_back(Call->Text);
    llvm::append_range(Reads, Call->Reads);
  }
  if (!Compilers.empty() && (Compilers.size() > 1 || LastOther))
    Caveat = askedCompilerCaveat(Compilers[0]);
  if (!Compilers.empty())
    return;
  StringRef Name = findCompilerVariable(Order, Carriers);
  Compilers = {Name.empty() ? "nvcc" : ("${" + Name + ":-nvcc}").str()};
  Reads.push_back(Name);
  LastUse = LastOther;
  Caveat = askedCompilerCaveat(Compilers[0]);
}

/// Whether \p Each sets \p Variable other than by an assignment.
static bool setsInPassing(const Step &Each, StringRef Variable) {
  return (isOneOf(Each.Does->Name, {"read", "readarray", "mapfile", "printf",
                                    "getopts", "unset"}) &&
          Each.isGivenName(Variable)) ||
         Each.text().contains(("${" + Variable + ":=").str()) ||
         Each.text().contains(("${" + Variable + "=").str());
}

/// The steps from \p From to \p End that may change which compiler is run.
std::vector<size_t> ShellProbe::findChangers(size_t From, size_t End) const {
  llvm::StringSet<> Needed = Order.sourcesOf(Reads);
  bool IsRelative = llvm::any_of(Compilers, [](StringRef Each) {
    return Each.contains("./") ||
           (Each.contains('/') && llvm::isAlnum(Each[0]));
  });
  auto Changes = [&](const Step &Each) {
    StringRef Name = Each.Does->Name;
    if (llvm::any_of(Needed.keys(), [&](StringRef Variable) {
          return setsInPassing(Each, Variable);
        }))
      return true;
    if (Each.Does->Is != Layout::Statement::Runs)
      return Each.IsUnread || (Each.Does->assigns() && Needed.contains(Name));
    return seemsToInstallToolkit(Each, Needed) ||
           isOneOf(Name, {"module", "ml", "conda", "mamba", "micromamba",
                          "spack", "eval", "alias"}) ||
           (IsRelative && isOneOf(Name, {"cd", "pushd", "popd"})) ||
           (Name == "shift" && Needed.contains("1"));
  };
  // The steps of a function or a file stand only where it first runs.
  llvm::StringSet<> Changing, Included;
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Changing.size()) != Changing.size();)
    for (const Step &Each : Order.steps().take_front(From))
      if (Each.Does->Is == Layout::Statement::Includes)
        Included.insert(Each.Does->Name);
      else if (unsigned Function = Each.Places->functionOf(Each.Does->Block);
               Function &&
               (Changes(Each) || Changing.contains(Each.Does->Name)))
        Changing.insert(Each.Places->Blocks[Function].Name);
  auto RunsAgain = [&](const Step &Each) {
    return (Each.Does->Is == Layout::Statement::Runs &&
            Changing.contains(Each.Does->Name)) ||
           (Each.Does->Is == Layout::Statement::Includes &&
            Included.contains(Each.Does->Name));
  };
  std::vector<size_t> Changers;
  for (size_t At = From; At < End; ++At)
    if (Changes(Order.steps()[At]) || RunsAgain(Order.steps()[At]))
      Changers.push_back(At);
  return Changers;
}

/// The assignments can move to a line after the step \p Last if nothing reads
/// them before it, and they read nothing else.
std::optional<unsigned> ShellProbe::placeAfter(size_t Last) const {
  llvm::StringSet<> Names;
  for (const Step &Each : Own)
    if (Each.Does->assigns())
      Names.insert(Each.Does->Name);
  for (const Step &Each : Own)
    if (!llvm::all_of(Each.reads(),
                      [&](StringRef Read) { return Names.contains(Read); }))
      return std::nullopt;

  const SourceFile &File = *Own[0].File;
  const Layout &Places = *Own[0].Places;
  unsigned Block = Own[0].Does->Block, Reached = Own.back().Does->Range.End;
  for (size_t At = Own.end() - Order.steps().begin(); At < Order.steps().size();
       ++At) {
    const Step &Each = Order.steps()[At];
    if (Each.File == &File &&
        Places.functionOf(Each.Does->Block) == Places.functionOf(Block)) {
      if (!Places.encloses(Block, Each.Does->Block))
        return std::nullopt;
      // The start of the statement or construct, at the assignments' own depth.
      unsigned Start = Each.Does->Range.Begin;
      for (unsigned Inner = Each.Does->Block; Inner != Block;
           Inner = Places.Blocks[Inner].Parent)
        Start = Places.Blocks[Inner].Begin;
      unsigned Line = File.lineAround(Start).Begin;
      if (At > Last && Start >= Reached &&
          Line + File.indentationAt(Start).size() == Start)
        return Line;
      Reached = std::max(Reached, Each.Does->Range.End);
    }
    if (readsAny(Each.reads(), Names) ||
        (Each.Does->assigns() && Names.contains(Each.Does->Name)))
      return std::nullopt;
  }
  return std::nullopt;
}

void ShellProbe::replay(ArrayRef<size_t> Changers) {
  Caveat = "the guard repeats the lines that choose the compiler, so keep the "
           "two alike";
  for (size_t At : Changers) {
    const Step &Each = Order.steps()[At];
    if (auto Guess = seemsToInstallToolkit(Each, Order.sourcesOf(Reads)))
      Obstacle = "the toolkit may be installed after this list is used, so "
                 "install it first" +
                 (Guess->empty() ? "" : "; " + *Guess);
    // Only a line that always runs can be repeated by itself.
    if (Each.File != Own[0].File || Each.Does->Is == Layout::Statement::Loops ||
        !Each.Places->encloses(Each.Does->Block, Own[0].Does->Block))
      Obstacle = "the compiler is chosen after this list is used, so set the "
                 "compiler first";
    Replayed += (Each.text() + "; ").str();
  }
}

/// A build without CUDA may pass the guard, and lack such a variable.
bool ShellProbe::mayComplainOfVariable() const {
  static const llvm::Regex Required(R"(\$\{[[:alnum:]_]+:?\?)");
  static const llvm::Regex Strict("^set .*(-[[:alpha:]]*u|nounset)");
  return llvm::any_of(Compilers,
                      [](StringRef Each) { return Required.match(Each); }) ||
         (llvm::any_of(Reads,
                       [&](StringRef Name) {
                         return !Name.empty() && Name != "PATH" &&
                                Order.assignmentsOf(Name).empty();
                       }) &&
          llvm::none_of(Compilers,
                        [](StringRef Each) { return Each.contains(":-"); }) &&
          llvm::any_of(Order.steps(), [](const Step &Each) {
            return Each.Does->Name == "set" && Strict.match(Each.text());
          }));
}

std::string ShellProbe::queryAt(const Layout::Statement &Earlier) const {
  const Layout &Places = *Own[0].Places;
  size_t From = Order.indexOf(Earlier), To = Own.data() - Order.steps().data();
  // What runs again may run after the compiler has changed.
  bool RunsAgain =
      llvm::any_of(Places.nestingOf(Own[0].Does->Block), [&](unsigned Block) {
        return Places.Blocks[Block].Is != Layout::Block::Branch &&
               !Places.encloses(Block, Earlier.Block);
      });
  if (Compilers.size() != 1 || From > To || RunsAgain || LastUse < To ||
      mayComplainOfVariable() ||
      !Places.encloses(Earlier.Block, Own[0].Does->Block) ||
      !findChangers(From, LastUse).empty() ||
      !llvm::all_of(
          Order.steps().slice(From, To - From),
          [&](const Step &Each) { return leavesToolkitAlone(Order, Each); }))
    return "";
  return majorQuery(Compilers[0]);
}

std::string ShellProbe::isBefore(unsigned Major) const {
  std::vector<std::string> Tests;
  for (const std::string &Each : Compilers)
    Tests.push_back("! " +
                    releaseTest(Replayed.empty() && !mayComplainOfVariable()
                                    ? Each + " --version"
                                    : "(" + Replayed + Each + " --version)",
                                Major));
  return llvm::join(Tests, " || ");
}

} // namespace cudamigrate::build
