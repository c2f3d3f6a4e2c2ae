#include "checks/EmbeddedSources.h"
#include "checks/EmbeddedUnit.h"
#include "checks/Registry.h"
#include "checks/SourceChecks.h"
#include "checks/build/dialects/Readers.h"
#include "checks/core/ReadingFile.h"
#include "checks/core/Sorting.h"
#include "checks/core/TextSearch.h"
#include "checks/evidence/Evidence.h"
#include "llvm/Support/Path.h"

namespace cudamigrate {

namespace {

/// A unit, and the module whose findings it is checked for.
struct ModuleUnit {
  const SourceFile *Module;
  EmbeddedUnit Unit;
  /// Where it is taken to be: beside the module, for the sake of its includes.
  std::string Path;
};

/// Keeps in memory only the few files whose text is \p Wanted.
const SourceFile *openIf(StringRef Path, Workspace &Files,
                         function_ref<bool(StringRef)> Wanted) {
  bool Matters = false;
  llvm::consumeError(
      Files.peek(Path, [&](StringRef Text) { Matters = Wanted(Text); }));
  return Matters ? Files.tryOpen(Path) : nullptr;
}

/// Finds the strings that have text from a module. Which modules it evaluates
/// for that does not depend on which are being scanned.
class StringFinder {
public:
  explicit StringFinder(cxx::SourceIndex &Index)
      : Index(Index), Tree(Index.workspace(), Index.project(), build::read) {}

  void addUnitsOf(const SourceFile &Module, std::vector<ModuleUnit> &Units) {
    std::vector<ByteRange> Compiled;
    llvm::StringSet<> Seen;
    auto Add = [&](const build::SourceString &Each) {
      EmbeddedUnit Unit(Each);
      std::string Path = (Module.path() + "#" + Twine(Seen.size()) +
                          (Unit.isForHost() ? ".cpp" : ".cu"))
                             .str();
      // One call is recorded each time that its function runs.
      std::string Places;
      for (ByteRange Range : partsIn(Module, Each))
        Places += std::to_string(Range.Begin) + " ";
      if (!Places.empty() && Seen.insert(Places + Unit.text()).second)
        Units.push_back({&Module, std::move(Unit), std::move(Path)});
    };
    for (const SourceFile *Caller : callersOf(Module))
      for (const build::SourceString &Each : compiledBy(*Caller)) {
        Add(Each);
        llvm::append_range(Compiled, partsIn(Module, Each));
      }
    for (const build::SourceString &Each :
         build::stringsWithDeviceCode(Module, Tree))
      if (llvm::none_of(partsIn(Module, Each), [&](ByteRange Part) {
            return llvm::any_of(Compiled, [&](ByteRange Other) {
              return Part.Begin < Other.End && Other.Begin < Part.End;
            });
          }))
        Add(Each);
  }

  ArrayRef<SkippedFile> skipped() const { return Tree.Programs.Skipped; }

private:
  static std::vector<ByteRange> partsIn(const SourceFile &Module,
                                        const build::SourceString &String) {
    std::vector<ByteRange> Ranges;
    for (const build::Word &Each : String.Texts)
      for (const build::Word::Part &Part : Each.Parts)
        if (Part.IsKnown && Part.Spelled.File == &Module)
          Ranges.push_back(Part.Spelled.Range);
    return Ranges;
  }

  /// The module itself if it compiles strings; else those that do and name it.
  std::vector<const SourceFile *> callersOf(const SourceFile &Module) {
    if (build::namesSourceCompiler(Module.text()))
      return {&Module};
    if (!Compilers) {
      Compilers.emplace();
      for (const ProjectFile &Each : Index.project().Files)
        if (const SourceFile *File = Each.Lang == Language::Python
                                         ? openIf(Each.Path, Index.workspace(),
                                                  build::namesSourceCompiler)
                                         : nullptr)
          Compilers->push_back(File);
    }
    std::vector<const SourceFile *> Callers = *Compilers;
    llvm::erase_if(Callers, [&](const SourceFile *File) {
      return !cxx::containsWord(File->text(),
                                llvm::sys::path::stem(Module.path()));
    });
    return Callers;
  }

  ArrayRef<build::SourceString> compiledBy(const SourceFile &Caller) {
    auto [Entry, IsNew] = ByCaller.try_emplace(&Caller);
    if (IsNew)
      Entry->second = build::compiledStrings(Caller, Tree, Index.options());
    return Entry->second;
  }

  cxx::SourceIndex &Index;
  build::BuildTree Tree;
  std::optional<std::vector<const SourceFile *>> Compilers;
  std::map<const SourceFile *, std::vector<build::SourceString>> ByCaller;
};

} // namespace

static bool mayHoldSource(StringRef Module) {
  return containsText(Module, "__global__") ||
         containsText(Module, "__device__") ||
         containsText(Module, "#include") || build::namesSourceCompiler(Module);
}

/// A string is compiled only when the program gets to it, so a project can work
/// with --from although that release rejects one.
static void doubtIfNeverCompiled(Findings &OfUnit, Release From) {
  if (llvm::none_of(OfUnit, [](const Finding &Each) {
        return Each.FailsUnderFrom && Each.Doubt.empty();
      }))
    return;
  for (Finding &Each : OfUnit)
    if (Each.Level == Severity::Error)
      lowerByDoubt(Each, "CUDA " + From.str() +
                             ", which --from names, rejects this string too");
}

static Findings checkUnits(ArrayRef<ModuleUnit> Units,
                           cxx::SourceIndex &Outer) {
  llvm::StringMap<std::string> Texts;
  std::vector<StringRef> Paths;
  for (const ModuleUnit &Each : Units) {
    Texts[Each.Path] = Each.Unit.text();
    Paths.push_back(Each.Path);
  }
  sortAndDropRepeats(Paths);
  const Options &Opts = Outer.options();
  Workspace Files({}, std::move(Texts));
  cxx::SourceIndex Index(Files, Outer.project(), Opts,
                         {Paths, triggersOf(Opts)});
  // The project's build files say nothing about these units.
  Project Empty{Outer.project().Root, {}};
  build::BuildModel NoBuild(Files, Empty, Opts);
  evidence::Evidence Evidence(Index, NoBuild);

  Findings All;
  for (const ModuleUnit &Each : Units) {
    ReadingFile Reading(Each.Module->path());
    const SourceFile *File = Files.tryOpen(Each.Path);
    if (!File)
      continue;
    Findings Found = checkSource(Index, NoBuild, *File,
                                 checksWorthRunning(Index, Each.Path));
    Evidence.weigh(*File, Found);
    doubtIfNeverCompiled(Found, Opts.From);
    for (Finding &One : Found)
      if (One.File == File &&
          Each.Unit.moveToModule(One, Index.tokens(*File)) &&
          One.File == Each.Module)
        All.push_back(std::move(One));
  }
  for (const SkippedFile &Part : Index.skipped())
    for (const ModuleUnit &Each : Units)
      if (Each.Path == Part.Path)
        Outer.noteSkipped(*Each.Module, Part.Reason);
  return All;
}

Findings checkEmbeddedSources(
    ArrayRef<StringRef> Paths, cxx::SourceIndex &Index,
    function_ref<void(StringRef Path, StringRef Text)> OnModule) {
  StringFinder Finder(Index);
  std::vector<ModuleUnit> Units;
  for (StringRef Path : Paths) {
    if (languageOf(Path) != Language::Python)
      continue;
    ReadingFile Reading(Path);
    if (const SourceFile *Module =
            openIf(Path, Index.workspace(), [&](StringRef Text) {
              OnModule(Path, Text);
              return mayHoldSource(Text);
            }))
      Finder.addUnitsOf(*Module, Units);
  }
  for (const SkippedFile &Each : Finder.skipped())
    if (const SourceFile *File = Index.workspace().tryOpen(Each.Path);
        File && build::namesSourceCompiler(File->text()))
      Index.noteSkipped(*File, Each.Reason);
  return Units.empty() ? Findings() : checkUnits(Units, Index);
}

} // namespace cudamigrate
