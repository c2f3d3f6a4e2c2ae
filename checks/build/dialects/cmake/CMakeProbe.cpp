#include "checks/build/dialects/cmake/CMakeProbe.h"
#include "checks/build/dialects/cmake/CMakeLayout.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

static bool enables(const Layout::Statement &Each, StringRef Variable) {
  return Each.Is == Layout::Statement::Enables && Each.Name == Variable;
}

/// Whether \p Between closes a block() that it did not open, which ends the
/// variables that were set before it.
template <typename Range> static bool leavesBlock(Range &&Between) {
  int Depth = 0;
  for (const Layout::Statement &Each : Between) {
    if (Each.Is != Layout::Statement::Runs)
      continue;
    if (Each.Name == "block")
      ++Depth;
    else if (Each.Name == "endblock" && --Depth < 0)
      return true;
  }
  return false;
}

static bool leavesBlock(const RunOrder &Order, size_t From, size_t To) {
  return From < To &&
         leavesBlock(llvm::map_range(
             Order.steps().slice(From, To - From),
             [](const RunOrder::Step &Each) -> const Layout::Statement & {
               return *Each.Does;
             }));
}

CMakeProbe::CMakeProbe(const SourceFile &File, const Layout &Places,
                       const CMakeBranches &Branches,
                       const Layout::Statement &Subject,
                       ArrayRef<const Command *> Consumers, OrderFinder Orders)
    : File(File), Places(Places), Branches(Branches), Subject(Subject),
      Orders(std::move(Orders)), Version(versionFor(Consumers)) {}

const Layout::Statement *CMakeProbe::enablerOf(StringRef Variable) const {
  for (const Layout::Statement &Each : Places.Statements)
    if (enables(Each, Variable) && Places.precedes(Each, Subject) &&
        !leavesBlock(llvm::make_range(&Each, &Subject)))
      return &Each;
  return nullptr;
}

StringRef CMakeProbe::versionFor(ArrayRef<const Command *> Consumers) const {
  auto IsOfSubject = [&](const Word::Part &Part) {
    return Part.Spelled.File == &File &&
           covers(Subject.Range, Part.Spelled.Range);
  };
  for (const Command *Consumer : Consumers)
    for (const Word &Each : Consumer->Words)
      if (StringRef(Each.Key).starts_with("CUDA_NVCC_FLAGS") &&
          llvm::any_of(Each.Parts, IsOfSubject))
        return FindCudaVersion;
  // Found after the language is enabled, the toolkit is that of the compiler.
  // Either variable will do then, so it is the one that the file tests.
  bool TestsToolkit = Branches.firstTestOf(ToolkitVersion);
  if (const Layout::Statement *Language = enablerOf(CompilerVersion)) {
    const Layout::Statement *Toolkit = enablerOf(ToolkitVersion);
    return Toolkit && Toolkit > Language &&
                   (TestsToolkit || !Branches.firstTestOf(CompilerVersion))
               ? ToolkitVersion
               : CompilerVersion;
  }
  ArrayRef<RunOrder::Step> Steps = Orders().front()->steps();
  auto FirstToSet = [&](StringRef Variable) {
    return llvm::find_if(Steps, [&](const RunOrder::Step &Each) {
      return enables(*Each.Does, Variable);
    });
  };
  if (const RunOrder::Step *Toolkit = FirstToSet(ToolkitVersion);
      TestsToolkit && Toolkit != Steps.end() && !Toolkit->IsConditional &&
      FirstToSet(CompilerVersion) < Toolkit && isKnown(ToolkitVersion))
    return ToolkitVersion;
  for (StringRef Variable : {CompilerVersion, FindCudaVersion, ToolkitVersion})
    if (FirstToSet(Variable) != Steps.end())
      return Variable;
  return CompilerVersion;
}

/// FindCUDAToolkit's version is an ordinary variable, which a function() keeps
/// to itself.
static bool isHiddenFrom(const RunOrder::Step &Enabler,
                         const RunOrder::Step &User) {
  unsigned Function = Enabler.Places->functionOf(Enabler.Does->Block);
  return Function && Enabler.Does->Name == ToolkitVersion &&
         Enabler.File->text()
             .substr(Enabler.Places->Blocks[Function].Begin)
             .starts_with_insensitive("function") &&
         (Enabler.File != User.File ||
          !Enabler.Places->encloses(Function, User.Does->Block));
}

/// Whether the directory of the step \p Own has a project() and sets \p
/// Variable later itself, so that it can be built without those above it.
static bool mayBeBuiltAlone(const RunOrder &Order, size_t Own,
                            StringRef Variable) {
  bool IsProject = false, SetsLater = false;
  for (auto [At, Each] : llvm::enumerate(Order.steps()))
    if (Each.Directory == Order.steps()[Own].Directory) {
      IsProject |=
          Each.text().split('(').first.rtrim().equals_insensitive("project");
      SetsLater |= At > Own && enables(*Each.Does, Variable);
    }
  return IsProject && SetsLater;
}

bool CMakeProbe::isKnownIn(const RunOrder &Order, StringRef Variable) const {
  size_t Own = Order.indexOf(Subject);
  std::string Directory = (Order.steps()[Own].Directory + "/").str();
  bool MayBeSet = false, IsAlone = mayBeBuiltAlone(Order, Own, Variable);
  for (auto [At, Each] : llvm::enumerate(Order.steps())) {
    // A directory sees only what it or one above it has set.
    if (!enables(*Each.Does, Variable) ||
        (IsAlone && Each.Directory != Order.steps()[Own].Directory) ||
        isHiddenFrom(Each, Order.steps()[Own]) || leavesBlock(Order, At, Own) ||
        !StringRef(Directory).starts_with((Each.Directory + "/").str()))
      continue;
    if (At > Own || !Each.IsConditional)
      return At < Own;
    MayBeSet = true;
  }
  return MayBeSet;
}

bool CMakeProbe::isKnown(StringRef Variable) const {
  return enablerOf(Variable) ||
         llvm::all_of(Orders(), [&](const RunOrder *Each) {
           return isKnownIn(*Each, Variable);
         });
}

/// Whether \p Each may give \p Variable something other than a release.
static bool overwrites(const RunOrder::Step &Each, StringRef Variable) {
  if (!Each.Does->assigns())
    return Each.isGivenName(Variable) &&
           !isOneOf(Each.Does->Name, {"if", "elseif", "else", "endif", "while",
                                      "message", "mark_as_advanced"});
  ArrayRef<Layout::Item> Words = Each.Places->wordsOf(*Each.Does);
  auto IsRelease = [&](StringRef Name) {
    return Each.File->text(Words[1].Text) == ("${" + Name + "}").str();
  };
  return Each.Does->Name == Variable &&
         (Words.size() < 2 ||
          !(IsRelease(CompilerVersion) || IsRelease(ToolkitVersion) ||
            IsRelease(FindCudaVersion)));
}

bool CMakeProbe::mayBeOverwritten() const {
  return llvm::any_of(Orders(), [&](const RunOrder *Order) {
    ArrayRef<RunOrder::Step> Steps = Order->steps();
    size_t Own = Order->indexOf(Subject);
    std::string Directory = (Steps[Own].Directory + "/").str();
    // A function may be called again at any later time.
    if (!Places.functionOf(Subject.Block))
      Steps = Steps.take_front(Own);
    return llvm::any_of(Steps.drop_until([&](const RunOrder::Step &Each) {
      return enables(*Each.Does, Version);
    }),
                        [&](const RunOrder::Step &Each) {
                          return overwrites(Each, Version) &&
                                 StringRef(Directory).starts_with(
                                     (Each.Directory + "/").str());
                        });
  });
}

/// The variable with the release of the compiler that gets \p Given as a word
/// of \p Consumer; empty if there is none.
static StringRef versionOfTaker(const Command &Consumer, const Word &Given) {
  if (Consumer.Shape == Form::Run) {
    auto [Variable, Below] = StringRef(Consumer.Words[0].Text).split('}');
    return Variable.consume_front("${") &&
                   isOneOf(Below, {"", "/nvcc", "/bin/nvcc"})
               ? catalog::ruleValue("chooses-compiler", Variable)
               : "";
  }
  StringRef Key = Given.Key;
  if (Key.starts_with("CUDA_NVCC_FLAGS") ||
      (catalog::ruleValue("tool-function", Consumer.Name) == "FindCUDA" &&
       Consumer.Shape == Form::Call))
    return FindCudaVersion;
  return Consumer.Shape == Form::Call ? "" : StringRef(CompilerVersion);
}

/// Whether \p Each looks for a package that a file of the project may supply.
static bool findsOwnPackage(const RunOrder::Step &Each,
                            const BuildModel &Model) {
  ArrayRef<Layout::Item> Words = Each.Places->wordsOf(*Each.Does);
  if (Words.empty() || !Each.text().starts_with_insensitive("find_package"))
    return false;
  std::string Package = Each.File->text(Words[0].Text).lower();
  return StringRef(Package).contains('$') ||
         llvm::any_of(
             Model.filesIn(Language::CMake), [&](const SourceFile *Own) {
               std::string Stem = llvm::sys::path::stem(Own->path()).lower();
               return Stem == "find" + Package || Stem == Package + "config" ||
                      Stem == Package + "-config";
             });
}

bool CMakeProbe::tellsReleaseOf(ArrayRef<const Command *> Consumers) const {
  llvm::SmallVector<StringRef, 2> Needed{Version};
  for (const Command *Consumer : Consumers)
    for (const Word &Each : Consumer->Words)
      if (llvm::any_of(Each.Parts, [&](const Word::Part &Part) {
            return Part.Spelled.File == &File &&
                   covers(Subject.Range, Part.Spelled.Range);
          }))
        if (StringRef Own = versionOfTaker(*Consumer, Each);
            !llvm::is_contained(Needed, Own))
          Needed.push_back(Own);
  return llvm::all_of(Orders(), [&](const RunOrder *Order) {
    ArrayRef<RunOrder::Step> Steps = Order->steps();
    auto FirstToSet = [&](StringRef Variable) -> size_t {
      return llvm::find_if(Steps,
                           [&](const RunOrder::Step &Each) {
                             return enables(*Each.Does, Variable);
                           }) -
             Steps.begin();
    };
    size_t Chosen = FirstToSet(Version);
    // A project's own FindTorch.cmake need not enable the language.
    if (Version == CompilerVersion && Chosen < Steps.size() &&
        findsOwnPackage(Steps[Chosen], Order->model()))
      return false;
    // Found after the language is enabled, the toolkit is that of the compiler.
    auto IsSame = [&](StringRef Other) {
      if (Other == Version)
        return true;
      size_t Own = FirstToSet(Other);
      return !Other.empty() &&
             (Other == CompilerVersion && Own == Steps.size()
                  ? true
                  : !llvm::is_contained({Other, Version}, FindCudaVersion) &&
                        FirstToSet(CompilerVersion) <
                            FirstToSet(ToolkitVersion));
    };
    auto StaysPut = [&](StringRef Variable) {
      ArrayRef<size_t> Assigned = Order->assignmentsOf(Variable);
      return Assigned.empty() || Assigned.back() < Chosen ||
             !llvm::is_contained(
                 Needed, catalog::ruleValue("chooses-compiler", Variable));
    };
    return llvm::all_of(Needed, IsSame) &&
           llvm::none_of(Order->assignmentsOf(Version),
                         [&](size_t At) {
                           return At < Chosen && overwrites(Steps[At], Version);
                         }) &&
           llvm::all_of(catalog::ruleNames("chooses-compiler"), StaysPut);
  });
}

/// A command that makes a target copies some variables without naming them.
static bool mayMakeTarget(const Layout::Statement &Each) {
  return Each.Is == Layout::Statement::Runs &&
         !isOneOf(Each.Name, {"if",
                              "elseif",
                              "else",
                              "endif",
                              "option",
                              "message",
                              "project",
                              "list",
                              "string",
                              "set",
                              "unset",
                              "file",
                              "math",
                              "cmake_policy",
                              "check_language",
                              "enable_language",
                              "enable_testing",
                              "find_package",
                              "find_program",
                              "execute_process",
                              "mark_as_advanced",
                              "get_filename_component",
                              "cmake_dependent_option",
                              "set_property"});
}

/// Whether \p Each runs code that is neither the project's nor a module.
static bool runsUnknownFile(const RunOrder::Step &Each) {
  static const llvm::Regex Module(R"(^include *\( *[[:alnum:]_]+ *\)$)",
                                  llvm::Regex::IgnoreCase);
  return Each.IsUnread && !Module.match(Each.text());
}

/// Whether \p Each names a file for project() to run.
static bool setsProjectHook(const RunOrder::Step &Each) {
  StringRef Name = Each.Does->Name;
  return Each.Does->assigns() && Name.starts_with("CMAKE_PROJECT_") &&
         Name.contains("_INCLUDE");
}

const Layout::Statement *CMakeProbe::laterEnabler() const {
  const RunOrder &Order = *Orders().front();
  if (llvm::any_of(Order.steps(), setsProjectHook))
    return nullptr;
  size_t Own = Order.indexOf(Subject);
  const Layout::Statement *Enabler = nullptr;
  bool HasOther = false;
  for (auto [At, Each] : llvm::enumerate(Order.steps())) {
    bool IsHere = Each.File == &File;
    if (At <= Own) {
      HasOther |= enables(*Each.Does, Version);
    } else if (!Enabler && enables(*Each.Does, Version)) {
      if (!IsHere || !Each.Does->ownsLines() ||
          Places.functionOf(Each.Does->Block))
        return nullptr;
      Enabler = Each.Does;
      if (Places.encloses(Enabler->Block, Subject.Block))
        return Enabler;
    } else if (!IsHere ||
               !(Places.excludes(Subject, *Each.Does) ||
                 (Enabler && Places.precedes(*Enabler, *Each.Does)))) {
      if (Each.text().contains(Subject.Name) ||
          (!Enabler && (mayMakeTarget(*Each.Does) || runsUnknownFile(Each) ||
                        findsOwnPackage(Each, Order.model()))))
        return nullptr;
      HasOther |= enables(*Each.Does, Version);
    }
  }
  // In a branch of its own, it must be the only way to get the compiler.
  return HasOther ? nullptr : Enabler;
}

static constexpr StringLiteral Question =
    "execute_process(COMMAND ${LIKELY_NVCC} --version OUTPUT_VARIABLE ";

StringRef CMakeProbe::earlierAnswer() const {
  for (const Layout::Statement &Each : Places.Statements)
    if (StringRef Text = File.text(Each.Range);
        Text.consume_front(Question) && Places.precedes(Each, Subject))
      return Text.take_until(
          [](char Byte) { return Byte == ' ' || Byte == ')'; });
  return "";
}

Edit CMakeProbe::askLikelyCompiler(StringRef Says, unsigned FirstUse,
                                   StringRef Step) const {
  const RunOrder &Order = *Orders().front();
  std::string Chosen = "${CMAKE_CUDA_COMPILER} ";
  for (size_t At : Order.assignmentsOf("CMAKE_CUDA_COMPILER"))
    if (const RunOrder::Step &Each = Order.steps()[At];
        At > Order.indexOf(Subject))
      Chosen +=
          (Each.File->text(Each.Places->wordsOf(*Each.Does)[1].Whole) + " ")
              .str();

  // The lines move up past nothing that may bear on what they find.
  unsigned At = Subject.Range.Begin;
  const Layout::Statement *First = Places.statementAt(FirstUse);
  if (First && First->Block)
    First = Places.statementAt(
        Places.Blocks[Places.nestingOf(First->Block).back()].Begin);
  if (First && First < &Subject && First->StartsLine &&
      !Places.functionOf(Subject.Block) &&
      std::none_of(
          First, &Subject,
          [&](const Layout::Statement &Each) {
            return mayMakeTarget(Each) ||
                   Each.Is == Layout::Statement::Includes ||
                   Each.Is == Layout::Statement::Enables ||
                   (Each.assigns() &&
                    (StringRef(Chosen).contains("{" + Each.Name + "}") ||
                     StringRef(Each.Name).starts_with("ENV{") ||
                     Each.Name == "CUDA_TOOLKIT_ROOT_DIR"));
          }))
    At = First->Range.Begin;
  StringRef Margin = File.indentationAt(At);
  return insertText(
      File, File.lineAround(At).Begin,
      Margin + "find_program(LIKELY_NVCC NAMES " + Chosen +
          "$ENV{CUDACXX} nvcc\n" + Margin + Step +
          "HINTS ${CUDA_TOOLKIT_ROOT_DIR} PATHS ENV CUDA_PATH /usr/local/cuda "
          "PATH_SUFFIXES bin)\n" +
          Margin + Question + Says + " ERROR_QUIET)\n");
}

} // namespace cudamigrate::build
