#include "checks/build/dialects/shell/ShellSemantics.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/NvccAnswers.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/shell/NestedBuilds.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/dialects/shell/ShellTools.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/ProvenCompilers.h"
#include "checks/build/eval/Toolkit.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::build {

/// The variable that collects what a captured command prints.
static constexpr StringLiteral Printed = "@>";

static Value withoutLastLineFeed(const Value &Output) {
  std::vector<Value> Options;
  for (const Value &Each : Output.alternatives(limits::OperandCombinations)
                               .value_or(std::vector{Output}))
    Options.push_back(
        Each.trimmed("\n").marked(Each.marks() & (FromToolkit | Guessed)));
  return Value::choice(Options);
}

/// Makes the recipes of a makefile run right after its other statements, while
/// the variables of a here-document last.
static void runRecipesAtOnce(Node &Code) {
  std::vector<Node> First, Recipes;
  for (Node &Each : Code.Args) {
    runRecipesAtOnce(Each);
    bool IsRecipe = Each.Does == Op::AtEnd;
    if (IsRecipe)
      Each.Does = Op::Block;
    (IsRecipe && Code.Does == Op::Block ? Recipes : First)
        .push_back(std::move(Each));
  }
  llvm::move(Recipes, std::back_inserter(First));
  Code.Args = std::move(First);
}

static Program readMakeDocument(const Value &Source) {
  Program Read = readMake(Source);
  runRecipesAtOnce(Read.Body);
  return Read;
}

Value ShellSemantics::perform(const Node &Code) {
  switch (Code.Does) {
  case Op::Run:
    return runLine(Code);
  case Op::Print:
    if (IsCapturing)
      print(Run.evaluate(Code.Args[0]) + Value::of("\n"));
    return Value();
  case Op::Capture: {
    llvm::SaveAndRestore Inside(IsSubstituted, true);
    return withoutLastLineFeed(capture(Code.Args[0]));
  }
  case Op::Silent: {
    llvm::SaveAndRestore Elsewhere(IsCapturing, false);
    return Run.evaluate(Code.Args[0]);
  }
  case Op::Pipe: {
    llvm::SaveAndRestore Piped(Input, capture(Code.Args[0]));
    return Run.evaluate(Code.Args[1]);
  }
  case Op::ShellText:
    return runText(Code, readShell);
  case Op::MakeText:
    return runText(Code, readMakeDocument);
  default:
    llvm_unreachable("only another dialect's reader makes this node");
  }
}

void ShellSemantics::bindArguments(const Node &Definition,
                                   ArrayRef<Value> Positional,
                                   ArrayRef<Value>) {
  if (llvm::is_contained(Definition.Names, "1"))
    Run.Vars.store("*", Value::list(Positional));
}

Value ShellSemantics::capture(const Node &Body) {
  llvm::SaveAndRestore Inside(IsCapturing, true);
  size_t Checkpoint = Run.Vars.checkpoint();
  Run.Vars.set(Printed, Value());
  Run.Flow.enclosed(Body);
  Variables::Changes Inner = Run.Vars.takeBack(Checkpoint);
  Value *Output = Variables::valueIn(Inner, Printed);
  return Output ? std::move(*Output) : Value();
}

void ShellSemantics::print(const Value &Output) {
  if (const Value *Before = Run.Vars.find(Printed); IsCapturing && Before)
    Run.Vars.store(Printed, *Before + Output);
}

Value ShellSemantics::runLine(const Node &Code) {
  Value Line;
  size_t FirstWordEnd = 0;
  for (const Node &Each : Code.Args) {
    Line += Run.evaluate(Each);
    Line += Value::special(Piece::Break);
    if (FirstWordEnd == 0)
      FirstWordEnd = Line.Pieces.size();
  }
  // Most of a long line is of no use in telling its program.
  std::vector<Value> Words =
      Value(ArrayRef(Line.Pieces).take_front(FirstWordEnd)).elements();
  if (Words.empty())
    Words = Line.elements();
  if (Words.empty())
    return Value::truth(true);
  std::string First = Words[0].text();
  if (Rules.FunctionsAreCommands && Run.Calls.isDefined(First)) {
    std::vector<CallArgument> Args;
    for (const Node &Each : llvm::drop_begin(Code.Args))
      for (Value &Element : Run.evaluate(Each).elements())
        Args.push_back({std::move(Element), "", ""});
    return Run.Calls.invoke(First, Args, Code);
  }
  StringRef Path = StringRef(First).ltrim("@-");
  if (isOutsideSystem(Path))
    return record(Line, Code.Where);
  StringRef Program = llvm::sys::path::filename(Path);
  // `$(EXEC) nvcc` is a compile line, even if EXEC can be `echo`.
  return isTextTool(Program) && !(Words[0].marks() & Switched)
             ? imitate(Program, Line, Line.elements())
             : record(Line, Code.Where);
}

Value ShellSemantics::imitate(StringRef Program, const Value &Line,
                              ArrayRef<Value> Words) {
  constexpr Traits Inherited = FromToolkit | Doubtful | Pinned | Guessed;
  bool Echoes = Program == "echo";
  auto Lines = Line.alternatives(Echoes ? limits::WordCombinations
                                        : limits::ToolInputs.Most);
  auto Inputs =
      Echoes || !Lines
          ? std::vector{Value()}
          : Input.alternatives(limits::ToolInputs.Most / Lines->size());
  if (!Lines || !Inputs) {
    Value Unknown = Value::unknown().marked(
        (Line.allMarks() | Input.allMarks()) & Inherited);
    // A test that cannot be decided is followed both ways, which loses nothing.
    if (!Echoes && IsCapturing && !isOneOf(Program, {"test", "["}))
      Run.Work.reach(limits::ToolInputs.reason());
    print(Echoes ? join(Words.drop_front(), Value::of(" ")) : Unknown);
    return Unknown;
  }
  std::vector<Value> Outputs, Statuses;
  for (const Value &One : *Lines) {
    std::vector<Value> Args = One.elements();
    for (const Value &Text : *Inputs) {
      ToolResult Result = runTextTool(
          Program, ArrayRef(Args).drop_front(Args.empty() ? 0 : 1), Text);
      Run.Work.spend(limits::StepsPerShellTool + Text.weight());
      Run.Work.noteCuts(Result.Output + Result.Succeeded);
      if (Program == "which" && (Result.Succeeded.marks() & Guessed))
        Run.Story.guessed(Args[1].describe(), Convention::NvccProgram);
      Traits Marks = (One.allMarks() | Text.marks()) & Inherited;
      Outputs.push_back(Echoes ? Result.Output : Result.Output.marked(Marks));
      Statuses.push_back(Result.Succeeded.marked(Marks));
    }
  }
  print(Value::choice(Outputs));
  return Value::choice(Statuses);
}

/// Whether \p Line builds nothing, and only asks whether nvcc takes its flags.
static bool isTrial(const Command &Line) {
  StringRef Before;
  return llvm::any_of(Line.Words, [&](const Word &Each) {
    return std::exchange(Before, Each.Text) != "-o" &&
           catalog::ruleLists("trial-argument", Each.Text);
  });
}

std::optional<Value> ShellSemantics::scriptOutput(const Command &Line) {
  std::optional<Launch> Script = scriptRunBy(Line, Run.Files.tree());
  if (!Script || !(namesRetiredArchitecture(Script->Entry->text()) ||
                   llvm::any_of(Line.Words, [](const Word &Each) {
                     return namesRetiredArchitecture(Each.Text);
                   })))
    return std::nullopt;
  Value Output = Run.outputOf(*Script);
  bool NamesOne = llvm::any_of(Output.elements(Blanks), [](const Value &Each) {
    return namesRetiredArchitecture(Each.text());
  });
  return NamesOne ? std::optional(Output) : std::nullopt;
}

Value ShellSemantics::record(const Value &Line, Origin Where) {
  Run.Pins.findIn(Line);
  for (; Searches < Run.Found.commands().size(); ++Searches)
    if (auto Found = variableFoundAsNvcc(Run.Found.commands()[Searches]))
      HoldNvcc.insert(*Found);
  Command &Made = Run.Found.command(Form::Run, "", Where);
  addWords(Made, Line, "", "",
           Run.Flow.Path | Run.Flow.Probing |
               (IsCapturing ? Rules.WhileCapturing : 0));
  identifyProgram(Made, HoldNvcc, [&](StringRef Path) {
    return Run.Files.tree().Paths.find(Value::of(Path), Made.Directory) !=
           nullptr;
  });
  Traits Marks = toolkitTraits(Made.Name, Run.Story) |
                 ((Line.allMarks() | Input.allMarks()) & FromToolkit);
  bool IsNvcc =
      Made.Program == Tool::Nvcc || Run.ShownToBeNvcc.contains(Made.Name);
  bool MayBeNvcc = IsNvcc || Made.GuessedProgram == Tool::Nvcc;
  Traits Unsure = IsNvcc ? 0 : Guessed;
  for (const Word &Each : Made.Words) {
    if (MayBeNvcc || (StringRef(Each.Text).contains("version.") &&
                      Run.Story.suggests(Each.Text, Convention::VersionFile)))
      Marks |= FromToolkit;
    if (!MayBeNvcc)
      continue;
    if (std::optional<Value> Output = nvccOutput(Each.Text, Run.Toolkit)) {
      Run.Story.guessed(Made.ProgramGuess);
      print(Output->marked(Unsure));
      return Value::truth(true).marked(Unsure);
    }
  }
  if (MayBeNvcc && (IsSubstituted || Run.Flow.Probing) && isTrial(Made)) {
    std::string Flags;
    Run.Story.guessed(Made.ProgramGuess);
    for (Word &Each : Made.Words) {
      Each.Marks |= Unsure ? Doubtful | Guessed : Traits{Unused};
      Flags += Each.Text + " ";
    }
    print(Value::unknown(Made.Name).marked(Marks));
    return takesFlags(Flags, Run.Toolkit).marked(Unsure);
  }
  Value Result =
      Value::unknown(llvm::sys::path::filename(Made.Name)).marked(Marks);
  if (startsBuild(Made.Name) && !IsCapturing)
    Run.Found.toolSettings();
  print(IsCapturing ? scriptOutput(Made).value_or(Result) : Result);
  return Result;
}

static bool outlivesItsRun(const Node &Code) {
  return Code.Does == Op::Function || Code.Does == Op::Lazy ||
         Code.Does == Op::AtEnd || llvm::any_of(Code.Args, outlivesItsRun);
}

Value ShellSemantics::runText(const Node &Code,
                              Program (*Read)(const Value &)) {
  Value Text = Run.evaluate(Code.Args[0]);
  noteStandIns(Text, HoldNvcc);
  // Where there are too many scripts, one with all their words stands for them.
  auto Scripts = Text.alternatives(limits::ScriptCombinations);
  if (!Scripts)
    Scripts = {join(Text.elements(" \t"), Value::of(" "))};
  return Run.Flow.either(
      std::vector<Traits>(Scripts->size(), 0), [&](size_t I) {
        Run.Work.spend((*Scripts)[I].text().size());
        auto Made = std::make_unique<Node>(Read((*Scripts)[I]).Body);
        const Node &Body = *Made;
        // A trace knows nodes by their addresses.
        if (Run.Story || outlivesItsRun(Body))
          Generated.push_back(std::move(Made));
        if (Body.IsCut)
          Run.Work.reach(limits::ExpressionDepth.reason());
        Run.Used.note(Body);
        return Run.evaluate(Body);
      });
}

std::unique_ptr<Semantics> shellSemantics(Evaluator &Run, Language) {
  ScopingRules Rules;
  Rules.Includes = Language::Shell;
  return std::make_unique<ShellSemantics>(Run, Rules);
}

} // namespace cudamigrate::build
