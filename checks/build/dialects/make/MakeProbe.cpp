#include "checks/build/dialects/make/MakeProbe.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/make/HiddenEffects.h"
#include "checks/build/dialects/shell/CompilerCall.h"
#include "checks/build/dialects/shell/ReleaseQuery.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

using Step = RunOrder::Step;

/// Whether a value may start with the '@' that only a recipe can have.
static bool maySilence(const RunOrder &Order, const llvm::StringSet<> &Names) {
  return llvm::any_of(Names.keys(), [&](StringRef Name) {
    return llvm::any_of(Order.assignmentsOf(Name), [&](size_t At) {
      return Order.steps()[At].text().contains('@');
    });
  });
}

/// Whether a variable of \p Call is all a search's result, or is set to
/// nothing.
static bool mayBeEmpty(const RunOrder &Order, const CompilerCall &Call) {
  static const llvm::Regex Empty(
      R"(^[^=]*=[[:space:]]*(\$[({](shell|wildcard|firstword) .*[)}])?[[:space:]]*$)");
  return Call.Reads.size() == 1 && !StringRef(Call.Text).contains('/') &&
         llvm::any_of(Order.assignmentsOf(Call.Reads[0]), [&](size_t At) {
           return Empty.match(Order.steps()[At].text());
         });
}

/// Whether \p Word of \p In gives only the `.d` files that compilers write.
static bool givesDependencies(const RunOrder &Order, const Step &In,
                              ByteRange Word, llvm::StringSet<> &Visited) {
  StringRef Text = In.File->text(Word).rtrim(")} ");
  if (StringRef Rest = Text; Rest.consume_front("$(patsubst "))
    return Rest.split(',').second.split(',').first.trim().ends_with(".d");
  if (Text.ends_with(".d") || Text.starts_with("$(addsuffix .d,"))
    return true;
  std::vector<StringRef> Read = In.reads(Word);
  if (Read.empty() || !Text.ends_with(Read.back()))
    return false;
  ArrayRef<size_t> Assigned = Order.assignmentsOf(Read.back());
  return !Assigned.empty() &&
         (!Visited.insert(Read.back()).second ||
          llvm::all_of(Assigned, [&](size_t At) {
            const Step &Value = Order.steps()[At];
            return llvm::all_of(Value.Places->wordsOf(*Value.Does),
                                [&](const Layout::Item &Each) {
                                  return givesDependencies(Order, Value,
                                                           Each.Text, Visited);
                                });
          }));
}

/// Whether \p Each includes settings that the project does not have.
static bool readsUnknownSettings(const RunOrder &Order, const Step &Each) {
  llvm::StringSet<> Visited;
  return Each.IsUnread &&
         !givesDependencies(Order, Each, Each.Does->Range, Visited);
}

/// Whether the PATH finds the nvcc of \p Call, which has no directory.
static bool isOnPath(const RunOrder &Order, const CompilerCall &Call) {
  llvm::StringSet<> Sources = Order.sourcesOf(Call.Reads);
  return !StringRef(Call.Text).contains('/') &&
         llvm::none_of(Sources.keys(), [&](StringRef Name) {
           return llvm::any_of(Order.assignmentsOf(Name), [&](size_t At) {
             return Order.steps()[At].text().contains("/nvcc");
           });
         });
}

/// Whether a makefile or script of the project runs `make PATH=...`.
static bool isPathAnArgument(const BuildModel &Model) {
  return Model.memo().get<bool>("PATH is an argument of Make", [&] {
    const llvm::Regex Passes(
        "(MAKE[)}]|make)([^\n]|\\\\\n)*[[:space:]][\"']?PATH=");
    for (Language Lang : {Language::Make, Language::Shell})
      for (const SourceFile *File : Model.filesIn(Lang))
        if (hasName(File->text(), "PATH",
                    [](StringRef Rest) { return Rest.starts_with("="); }) &&
            Passes.match(File->text()))
          return true;
    return false;
  });
}

static bool maySetPath(const RunOrder &Order, const CompilerCall &Call) {
  return !Order.assignmentsOf("PATH").empty() ||
         (isOnPath(Order, Call) &&
          (isPathAnArgument(Order.model()) ||
           llvm::any_of(Order.steps(), [&](const Step &Each) {
             return readsUnknownSettings(Order, Each);
           })));
}

/// Whether \p Line has a sub-make give \p Carriers to an nvcc that is not on
/// the PATH.
static bool subMakeHasOwnCompiler(const RunOrder &Order, const Step &Line,
                                  const llvm::StringSet<> &Carriers) {
  StringRef Below = Line.text().split(" -C ").second.ltrim().split(' ').first;
  if (Below.empty() || !readsAny(Line.reads(), {"MAKE"}))
    return false;
  std::string Path =
      (Line.Directory + "/" + Below.rtrim('/') + "/Makefile").str();
  for (const SourceFile *File : Order.model().filesIn(Language::Make)) {
    if (File->path() != Path)
      continue;
    RunOrder Inner(Order.model(), *File, *File);
    llvm::StringSet<> Held = Inner.carriersOf(llvm::to_vector(Carriers.keys()));
    for (const Step &Each : Inner.steps())
      if (Each.Does->Is == Layout::Statement::Runs &&
          readsAny(Each.reads(), Held))
        if (auto Call = findCompiler(Inner, Each, Held);
            Call && !isOnPath(Inner, *Call))
          return true;
  }
  return false;
}

llvm::StringSet<> MakeProbe::findCompilers(const RunOrder &Order,
                                           ArrayRef<size_t> Subjects) {
  std::vector<StringRef> Changed;
  for (size_t At : Subjects)
    if (Order.steps()[At].Does->assigns())
      Changed.emplace_back(Order.steps()[At].Does->Name);
  llvm::StringSet<> Carriers = Order.carriersOf(Changed);
  std::vector<CompilerCall> Calls;
  bool HasOtherTaker = false;
  for (auto [At, Each] : llvm::enumerate(Order.steps()))
    if (Each.Does->Is == Layout::Statement::Runs &&
        (llvm::is_contained(Subjects, At) ||
         readsAny(Each.reads(), Carriers))) {
      if (std::optional<CompilerCall> Call =
              findCompiler(Order, Each, Carriers)) {
        Call->IsUncertain |= followsSetupInOneShell(Order, At);
        Calls.push_back(std::move(*Call));
      } else if (!leavesShellAsItIs(Each.text().split(' ').first)) {
        HasOtherTaker = true;
      }
    }
  if (Calls.empty()) {
    StringRef Name = findCompilerVariable(Order, Carriers);
    Calls.push_back(
        {Name.empty() ? "$(or $(NVCC),nvcc)" : ("$(" + Name + ")").str(),
         {Name.empty() ? "NVCC" : Name},
         0,
         true});
  }

  const Step &First = Order.steps()[Subjects[0]];
  if (First.File->text(First.File->lineAround(First.Does->Range.Begin))
          .ltrim()
          .starts_with("export ") &&
      isOnPath(Order, Calls[0]) &&
      llvm::any_of(Order.steps(), [&](const Step &Each) {
        return subMakeHasOwnCompiler(Order, Each, Carriers);
      }))
    Obstacle = "a sub-make gives this list to another nvcc, so choose the "
               "compiler here and export it too";
  if (const Step *Shell = foreignShellIn(Order))
    (Shell->IsConditional ? Caveat : Obstacle) =
        "a guard needs a POSIX shell, and the makefile sets another SHELL";
  std::vector<StringRef> Read{"PATH"};
  for (const CompilerCall &Call : Calls) {
    if (Obstacle.empty())
      Obstacle = obstacleIn(Order, Call);
    std::string Text = StringRef(Call.Text).ltrim("@-+").str();
    // $(shell) may not see the variables that the recipe's shell has.
    if (Call.IsUncertain ||
        StringRef(Text).count("$$") > StringRef(Text).count("$$PATH"))
      Caveat = askedCompilerCaveat(Text);
    if (maySilence(Order, Order.sourcesOf(Call.Reads)))
      Text = "$(patsubst @%,%," + Text + ")";
    // Before GNU Make 4.4, $(shell) does not see what the makefile exports.
    if (maySetPath(Order, Call))
      Text = "PATH=\"$(PATH)\" " + Text;
    MayLackCompiler |= mayBeEmpty(Order, Call);
    if (!llvm::is_contained(Compilers, Text))
      Compilers.push_back(Text);
    llvm::append_range(Read, Call.Reads);
  }
  if (Caveat.empty() &&
      (HasOtherTaker || Compilers.size() > 1 || !runsPlainShell(Order) ||
       // A rule may be what puts the toolkit there.
       readsAny({"CURDIR", "PWD", "abspath"}, Order.sourcesOf({"PATH"}))))
    Caveat = askedCompilerCaveat(Calls[0].Text);
  return Order.sourcesOf(Read);
}

/// Such a value is there only while the recipe of its target is expanded.
static bool isPerTarget(const Step &Value) {
  return Value.Places->Blocks[Value.Does->Block].Is == Layout::Block::Rule;
}

/// `:=` and `=` mean the same if nothing that the value reads changes later.
bool MakeProbe::makeLazy(const RunOrder &Order, StringRef Name) {
  for (size_t At : Order.assignmentsOf(Name)) {
    const Step &Each = Order.steps()[At];
    llvm::StringSet<> Sources = Order.sourcesOf(Each.reads());
    for (StringRef Source : Sources.keys()) {
      ArrayRef<size_t> Assigned = Order.assignmentsOf(Source);
      if (isOneOf(Source, {"shell", "wildcard", "eval", "MAKEFILE_LIST"}) ||
          llvm::any_of(Assigned,
                       [&](size_t Set) {
                         return Set >= At || isPerTarget(Order.steps()[Set]);
                       }) ||
          mayBeSetUnseen(Order, Source))
        return false;
    }
    if (Each.Does->IsLazy)
      continue;
    if (!Each.File->text(Each.Does->Sign).starts_with(":"))
      return false;
    if (Edit Lazy = replaceText(*Each.File, Each.Does->Sign, "=");
        !llvm::is_contained(Edits, Lazy))
      Edits.push_back(Lazy);
  }
  return true;
}

/// `+=` expands at once if its variable was set with `:=`.
static bool expandsAtOnce(const RunOrder &Order, size_t At) {
  const Layout::Statement &Does = *Order.steps()[At].Does;
  return !Does.IsLazy ||
         (Does.Is == Layout::Statement::Appends &&
          llvm::any_of(Order.assignmentsOf(Does.Name), [&](size_t Earlier) {
            return Earlier < At && !Order.steps()[Earlier].Does->IsLazy;
          }));
}

/// Whether the value that is set at \p At must be expanded only by a recipe: it
/// stops Make or prints, which a goal that needs no compiler never makes it do,
/// or it changes with each include.
static bool mustWaitForRecipe(const RunOrder &Order, size_t At) {
  return !expandsAtOnce(Order, At) &&
         readsAny(Order.steps()[At].reads(),
                  {"error", "warning", "info", "MAKEFILE_LIST"});
}

/// Whether \p Value looks at no file that a rule may make.
static bool asksOnlySystem(const Step &Value) {
  static const llvm::Regex Looks("\\$[({](shell|wildcard|file|realpath) ");
  static const llvm::Regex System(
      "[ (`;&|](which|command -v|type -p|uname) | /(usr|opt)/");
  return !Looks.match(Value.text()) || System.match(Value.text());
}

/// Whether the program \p Spelled is as it will be in a recipe while the
/// makefile is still read: none of \p Targets is on its path, and no part of
/// that path is looked up as late as a recipe is expanded.
static bool isThereBeforeRules(const RunOrder &Order,
                               ArrayRef<StringRef> Targets, StringRef Spelled,
                               bool IsLate, llvm::StringSet<> &Visited) {
  static const llvm::Regex Reference("\\$[({]([[:alnum:]_]+)[)}]");
  SmallVector<StringRef> Words;
  llvm::SplitString(Spelled.split(" -").first, Words);
  return llvm::all_of(Words, [&](StringRef Word) {
    SmallVector<StringRef, 2> Root;
    bool HasRoot = Reference.match(Word, &Root);
    if (llvm::any_of(Targets, [&](StringRef Each) {
          return (Word.contains('$') || Word.contains('/')) &&
                 (Word == Each || Word.starts_with((Each + "/").str()) ||
                  (HasRoot && Each.starts_with((Root[0] + "/").str())));
        }))
      return false;
    return !HasRoot || !Visited.insert(Root[1]).second ||
           llvm::all_of(Order.assignmentsOf(Root[1]), [&](size_t At) {
             const Step &Value = Order.steps()[At];
             bool StaysLate = IsLate && !expandsAtOnce(Order, At);
             return (!StaysLate || asksOnlySystem(Value)) &&
                    isThereBeforeRules(Order, Targets,
                                       Value.text().split('=').second,
                                       StaysLate, Visited);
           });
  });
}

size_t MakeProbe::firstSettled(const RunOrder &Order,
                               const llvm::StringSet<> &Needed) const {
  ArrayRef<Step> Steps = Order.steps();
  if (llvm::any_of(Needed.keys(),
                   [&](StringRef Name) { return mayBeSetUnseen(Order, Name); }))
    return Steps.size();
  size_t Settled = 0;
  SmallVector<StringRef> Targets;
  for (auto [At, Each] : llvm::enumerate(Steps))
    if (Each.Does->Is == Layout::Statement::Other && Each.text().contains(':'))
      llvm::SplitString(Each.text().split(':').first, Targets);
    else if (Each.Does->assigns() && Needed.contains(Each.Does->Name))
      Settled =
          std::max(Settled, isPerTarget(Each) || mustWaitForRecipe(Order, At)
                                ? Steps.size()
                                : At + 1);
  llvm::StringSet<> Visited;
  for (const std::string &Each : Compilers)
    if (!isThereBeforeRules(Order, Targets, Each, /*IsLate=*/true, Visited))
      return Steps.size();
  return Settled;
}

void MakeProbe::delayExpansion(const RunOrder &Order, ArrayRef<size_t> Subjects,
                               size_t Settled) {
  ArrayRef<Step> Steps = Order.steps();
  size_t LastUnread = 0;
  for (auto [At, Each] : llvm::enumerate(Steps))
    if (readsUnknownSettings(Order, Each))
      LastUnread = At;

  llvm::StringSet<> Lazy; // The variables whose expansion asks the compiler.
  for (bool Grew = true; std::exchange(Grew, false);)
    for (auto [At, Each] : llvm::enumerate(Steps)) {
      if (!llvm::is_contained(Subjects, At) && !readsAny(Each.reads(), Lazy))
        continue;
      bool AtOnce = expandsAtOnce(Order, At);
      if (AtOnce && At < Subjects.front())
        continue;
      if (AtOnce && At >= Settled) {
        if (At < LastUnread)
          Caveat = "check that '" + Steps[LastUnread].text().str() +
                   "' does not choose the compiler";
        continue;
      }
      if (AtOnce &&
          !(Each.Does->assigns() && makeLazy(Order, Each.Does->Name))) {
        Obstacle = "Make expands this list before the compiler is chosen, so "
                   "set the compiler first";
        return;
      }
      Grew |= Each.Does->assigns() && Lazy.insert(Each.Does->Name).second;
    }
}

std::string MakeProbe::findOwnMajor(const RunOrder &Order,
                                    const VersionLogic &Logic, size_t Settled,
                                    size_t Definition) const {
  std::string Found;
  for (const auto &[Name, IsMajor] : Logic.Variables) {
    bool Asks = false, IsInTime = Order.assignmentsOf(Name).size() == 1;
    llvm::StringSet<> Sources = Order.sourcesOf({Name});
    for (StringRef Source : Sources.keys())
      for (size_t At : Order.assignmentsOf(Source)) {
        const Step &Each = Order.steps()[At];
        IsInTime &= At < Definition && (Source != Name || !Each.IsConditional);
        for (const char *Option : {" --version", " -V"})
          Asks |= At >= Settled &&
                  Each.text().contains(" " + Compilers[0] + Option);
      }
    if (Asks && IsInTime && IsMajor)
      return "$(" + Name + ")";
    if (Asks && IsInTime)
      Found = "$(firstword $(subst ., ,$(" + Name + ")))";
  }
  return Found;
}

void MakeProbe::plan(const RunOrder &Order,
                     ArrayRef<const Layout::Statement *> Subjects,
                     unsigned Definition, const VersionLogic *Logic) {
  std::vector<size_t> Indices;
  for (const Layout::Statement *Each : Subjects)
    Indices.push_back(Order.indexOf(*Each));
  size_t Settled = firstSettled(Order, findCompilers(Order, Indices));
  delayExpansion(Order, Indices, Settled);

  ArrayRef<Step> Steps = Order.steps();
  const Step *Own = &Steps[Indices[0]];
  auto IsSettledAt = [&](const Step *Here) {
    // The place of a file that is included for some builds may be a guess.
    return Caveat.empty() && Here >= Steps.begin() + Settled &&
           (Here->File == Steps[0].File || !Here->IsConditional) &&
           std::none_of(Here, Steps.end(),
                        [](const Step &Each) { return Each.IsUnread; });
  };
  const Step *Defines = llvm::find_if(Steps, [&](const Step &Each) {
    return Each.File == Own->File && Each.Does->Range.Begin >= Definition;
  });
  MayAskAtDefinition &= IsSettledAt(Defines);
  std::string Major =
      Logic && MayAskAtDefinition && Compilers.size() == 1
          ? findOwnMajor(Order, *Logic, Settled, Defines - Steps.begin())
          : "";
  OwnMajor = OwnMajor.value_or(Major) == Major ? Major : "";
  MayAskAtSubjects &=
      IsSettledAt(Own) || (expandsAtOnce(Order, Indices[0]) &&
                           Indices[0] >= Settled && Edits.empty());
}

std::string MakeProbe::asCommand(const std::string &Compiler) const {
  // The shell would take a leading --version for its own option, and complain.
  return MayLackCompiler && StringRef(Compiler).starts_with("$")
             ? "$(or " + Compiler + ",false)"
             : Compiler;
}

std::string MakeProbe::query() const {
  return Compilers.size() == 1 ? majorQuery(asCommand(Compilers[0])) : "";
}

std::string MakeProbe::test(unsigned Major) const {
  std::vector<std::string> Tests;
  for (const std::string &Each : Compilers)
    Tests.push_back(releaseTest(asCommand(Each) + " --version", Major));
  return llvm::join(Tests, " && ");
}

} // namespace cudamigrate::build
