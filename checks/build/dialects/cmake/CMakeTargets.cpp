#include "checks/build/dialects/cmake/CMakeTargets.h"
#include "checks/build/dialects/cmake/CMakeCommands.h"
#include "checks/build/eval/Compaction.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

static Product productNamed(StringRef Keyword) {
  return llvm::StringSwitch<Product>(Keyword)
      .Case("STATIC", Product::StaticLibrary)
      .Cases("SHARED", "MODULE", Product::SharedLibrary)
      .Case("OBJECT", Product::Object)
      .Cases("INTERFACE", "IMPORTED", "ALIAS", Product::Interface)
      .Default(Product::Unknown);
}

void CMakeTargets::declare(const Node &Code) {
  std::vector<CallArgument> Args = Run.Calls.arguments(Code.Args);
  if (Args.empty())
    return;
  // A project may define these itself. A copy of the vendor's has a companion.
  StringRef Companion =
      llvm::StringSwitch<StringRef>(Code.Name)
          .StartsWith("cuda_add_", "cuda_wrap_srcs")
          .Case("pybind11_add_module", "pybind11_extension")
          .Case("nanobind_add_module", "nanobind_build_library")
          .Case("python_add_library", "_python_display_failure")
          .Default(Code.Name);
  if (Run.Calls.isDefined(Code.Name) && !Run.Calls.isDefined(Companion)) {
    Run.Calls.invoke(Code.Name, Args, Code);
    return;
  }
  std::vector<std::pair<StringRef, Value>> Inherited;
  for (StringRef Property :
       {"CUDA_ARCHITECTURES", "CUDA_STANDARD", "CXX_STANDARD",
        "CUDA_SEPARABLE_COMPILATION", "CUDA_RUNTIME_LIBRARY",
        "COMPILE_WARNING_AS_ERROR"})
    if (std::string Name = ("CMAKE_" + Property).str(); Run.Vars.find(Name))
      Inherited.emplace_back(Property, Run.read(Name));
  for (StringRef Property : {"COMPILE_OPTIONS", "COMPILE_DEFINITIONS",
                             "INCLUDE_DIRECTORIES", "LINK_LIBRARIES"})
    if (std::string Name = directoryProperty(Property); Run.Vars.find(Name)) {
      Run.Used.noteRead(Name);
      Inherited.emplace_back(Property, Run.read(Name));
    }

  // FindCUDA reads this variable, where CMake's own support reads a property.
  if (StringRef Name = "CUDA_SEPARABLE_COMPILATION";
      StringRef(Code.Name).starts_with("cuda_add_") && Run.Vars.find(Name))
    Inherited.emplace_back("cuda_separable_compilation", Run.read(Name));

  std::string Name = Args[0].Passed.describe();
  Targets[Name] = Run.Found.commands().size();
  Command &Made = Run.Found.command(Form::Target, Name, Code.Where);
  if (StringRef(Code.Name).ends_with("add_executable"))
    Made.Makes = Product::Executable;
  else if (StringRef(Code.Name).ends_with("add_module"))
    Made.Makes = Product::SharedLibrary;
  IsByFindCuda[Targets[Name]] = StringRef(Code.Name).starts_with("cuda_add_");
  StringRef Key = "SOURCES";
  for (const CallArgument &Each : llvm::drop_begin(Args)) {
    std::string Text = Each.Passed.text();
    if (Product Kind = productNamed(Text); Kind != Product::Unknown)
      Made.Makes = Kind;
    else if (Text == "OPTIONS")
      Key = "CUDA_NVCC_FLAGS";
    else
      addWords(Made, Each.Passed, Key, ";", Run.Flow.Path);
  }
  for (const auto &[Property, Held] : Inherited)
    addWords(Made, Held, Property, ";", Run.Flow.Path);
}

void CMakeTargets::compileAsCuda(const Value &Source) {
  Command Named;
  Named.Directory = Run.Files.directory();
  addWords(Named, Source, "", "", 0);
  for (const std::string &Path : Run.Files.tree().Paths.sourcesOf(Named))
    AsCuda[Named.Directory][Path] |= Run.Flow.Forks == 0;
}

/// \p Sources, with \p Directory before each relative path.
static Value rootedAt(StringRef Directory, const Value &Sources) {
  std::vector<Value> Paths = Sources.elements(";");
  for (Value &Each : Paths)
    if (std::string Text = Each.text();
        !Text.empty() && Text[0] != '/' && Text[0] != UnknownByte)
      Each = Value::of(Directory + "/") + Each;
  return join(Paths, Value::of(";"));
}

/// Drops the optional words from \p First on if those before end in the same. A
/// function that is called for each variant sets its sources' flags each time.
static void dropIfRepeated(std::vector<Word> &Words, size_t First) {
  ArrayRef<Word> Old = ArrayRef(Words).take_front(First),
                 New = ArrayRef(Words).drop_front(First);
  auto IsRepeat = [](const Word &A, const Word &B) {
    return A.has(Switched) && A.Marks == B.Marks && A.Text == B.Text &&
           A.Key == B.Key && A.origin() == B.origin();
  };
  Old = Old.take_back(New.size());
  if (std::equal(Old.begin(), Old.end(), New.begin(), New.end(), IsRepeat))
    Words.resize(First);
}

void CMakeTargets::setProperty(const Node &Code) {
  std::string Key = Run.evaluate(Code.Args[1]).text();
  Value Held = Run.evaluate(Code.Args[2]);
  Run.Pins.findIn(Held);
  if (Key == "SOURCES" && Held.weight() > limits::LongListSize)
    Held = withoutOptionalRepeats(std::move(Held), ";");
  bool HoldsFlags = isOneOf(
      Key, {"COMPILE_FLAGS", "COMPILE_OPTIONS", "INTERFACE_COMPILE_OPTIONS",
            "INTERFACE_LINK_OPTIONS", "LINK_FLAGS", "LINK_OPTIONS",
            "STATIC_LIBRARY_FLAGS", "STATIC_LIBRARY_OPTIONS"});
  StringRef Separators = HoldsFlags ? " \t\n;" : ";";
  llvm::StringSet<> KindsElsewhere;
  for (const Value &Target : Run.evaluate(Code.Args[0]).elements(";")) {
    if (Key == "LANGUAGE" && Run.Flow.Forks == 0 &&
        catalog::ruleLists("other-vendor-language", Held.text()))
      ForOtherPlatform.insert(Run.Files.directory().str() + ";" +
                              Target.describe());
    if (Key == "LANGUAGE" && Held.text() == "CUDA")
      compileAsCuda(Target);
    // Of files that lie in an unknown place, one shows what all of its kind
    // get.
    if (std::string Name = Target.describe();
        !Target.isKnown() && !Targets.contains(Name) &&
        StringRef(Name).contains('/') &&
        !KindsElsewhere.insert(llvm::sys::path::extension(Name)).second)
      continue;
    // The target may come from a function that we do not know.
    auto [Entry, IsNew] =
        Targets.try_emplace(Target.describe(), Run.Found.commands().size());
    if (IsNew)
      Run.Found.command(Form::Target, Entry->first(), Code.Where);
    Command &Made = Run.Found.commands()[Entry->second];
    if (Code.Name.empty() && Target.isKnown()) {
      Run.Work.spend(Made.Words.size());
      Traits Condition = Run.Flow.Path & ~Made.Marks & (Switched | Doubtful);
      if (!Condition)
        llvm::erase_if(Made.Words,
                       [&](const Word &Each) { return Each.Key == Key; });
      for (Word &Each : Made.Words)
        if (Each.Key == Key)
          Each.Marks |= Condition;
    }
    Run.Work.spend(Held.weight());
    bool MayBeSkipped = Entry->second < Run.Flow.FirstCommandOfFork ||
                        (Target.marks() & Switched);
    bool IsFromElsewhere =
        Key == "SOURCES" && Made.Directory != Run.Files.directory();
    if (Run.Work.isSpent())
      return;
    size_t Before = Made.Words.size();
    addWords(Made,
             IsFromElsewhere ? rootedAt(Run.Files.directory(), Held) : Held,
             Key, Separators, Run.Flow.Path | (MayBeSkipped ? Optional : 0));
    dropIfRepeated(Made.Words, Before);
  }
}

/// FindCUDA and CMake's own CUDA language do not read each other's settings.
static void dropUnreadSettings(Command &Target, bool IsByFindCuda) {
  llvm::erase_if(Target.Words, [&](const Word &Each) {
    return IsByFindCuda ? isOneOf(Each.Key, {"CUDA_STANDARD",
                                             "CUDA_SEPARABLE_COMPILATION",
                                             "CMAKE_CUDA_FLAGS"})
                        : Each.Key == "CUDA_NVCC_FLAGS";
  });
  for (Word &Each : Target.Words)
    if (IsByFindCuda && Each.Key == "CXX_STANDARD")
      Each.Marks |= HostOnly;
}

/// A Compilation does not tell C from C++, so of the flags for C a target keeps
/// only those about warnings.
static void keepWarningFlagsForC(Command &Target) {
  llvm::erase_if(Target.Words, [](const Word &Each) {
    return Each.Key == "CMAKE_C_FLAGS" &&
           !catalog::ruleLists("host-warnings", Each.Text);
  });
}

void CMakeTargets::finishDirectory(size_t FirstCommand) {
  for (StringRef Name : {"CMAKE_CUDA_FLAGS", "CMAKE_C_FLAGS", "CMAKE_CXX_FLAGS",
                         "CUDA_NVCC_FLAGS"}) {
    if (!Run.Vars.find(Name))
      continue;
    Value Flags = Run.read(Name);
    for (Command &Each : llvm::drop_begin(Run.Found.commands(), FirstCommand)) {
      if (Each.Shape != Form::Target ||
          Each.Directory != Run.Files.directory() || Run.Work.isSpent())
        continue;
      Run.Work.spend(Flags.weight());
      addWords(Each, Flags, Name, " \t\n;", Each.Marks);
      if (Name == "CMAKE_C_FLAGS")
        keepWarningFlagsForC(Each);
    }
  }
  if (!ForOtherPlatform.empty())
    for (Command &Each : llvm::drop_begin(Run.Found.commands(), FirstCommand))
      for (Word &Source : Each.Words)
        if (ForOtherPlatform.contains(Each.Directory + ";" + Source.Text))
          Source.Marks |= OtherPlatform;
  if (auto Own = AsCuda.find(Run.Files.directory()); Own != AsCuda.end())
    for (Command &Each : llvm::drop_begin(Run.Found.commands(), FirstCommand))
      if (Each.Shape == Form::Target && Each.Directory == Own->first())
        for (const std::string &Path : Run.Files.tree().Paths.sourcesOf(Each))
          if (auto Set = Own->second.find(Path); Set != Own->second.end())
            Each.CompiledAsCuda.emplace_back(*Set);
  // Without the language, any target may hold what cuda_compile() made.
  for (auto Each = IsByFindCuda.lower_bound(FirstCommand);
       Each != IsByFindCuda.end(); ++Each)
    if (Each->second || (Run.Dialect->Progress & AfterCudaEnabled))
      dropUnreadSettings(Run.Found.commands()[Each->first], Each->second);
}

} // namespace cudamigrate::build
