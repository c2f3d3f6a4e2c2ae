#include "checks/build/dialects/script/PythonProbe.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/build/dialects/script/PythonEnvironment.h"
#include "checks/build/dialects/shell/CompilerCall.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/dialects/shell/ReleaseQuery.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

static bool importsTorch(const Layout::Statement &Each) {
  return Each.Is == Layout::Statement::Imports &&
         StringRef(Each.Name).split('.').first == "torch";
}

static bool callsOneOf(StringRef Rule, const Command &Call) {
  if (Call.Shape != Form::Call || !Call.Where)
    return false;
  std::string Text = contentsOf(*Call.Where.File).text();
  ImportedNames Imported(Text, tokenize(Text, ScriptSyntax::Python));
  return catalog::ruleLists(Rule, Imported.originOf(Call.Name));
}

/// Whether \p File may build at run time, with whatever nvcc PyTorch finds.
static bool loadsExtension(const SourceFile &File, const Layout &Places) {
  return llvm::any_of(Places.Statements, [&](const Layout::Statement &Each) {
    StringRef Text = File.text(Each.Range);
    return importsTorch(Each)
               ? hasName(Text, "load") || hasName(Text, "load_inline")
               : Text.contains("cpp_extension.load");
  });
}

PythonProbe::PythonProbe(const SourceFile &File, const Layout &Places,
                         const RunOrder &Order,
                         const Layout::Statement &Subject,
                         const GuardRequest &Request)
    : File(File), Places(Places), Subject(Subject) {
  const Layout::Statement *First = Places.statementAt(Request.FirstUse);
  At = (First ? *First : Subject).Anchor;
  if (llvm::any_of(Order.steps(),
                   [](const RunOrder::Step &Each) {
                     return importsTorch(*Each.Does);
                   }) &&
      Order.assignmentsOf("torch").empty() &&
      llvm::none_of(Request.Consumers, [](const Command *Each) {
        return Each->presumedProgram() == Tool::Nvcc;
      }))
    askTorch(Order);
  else
    askCompiler(Request, Order.model());
  if (!VersionCommand.empty())
    return;
  auto AllGoTo = [&](StringRef Rule, bool SettingsToo) {
    return llvm::all_of(Request.Consumers, [&](const Command *Each) {
      return Each->Shape == Form::Setting ? SettingsToo
                                          : callsOneOf(Rule, *Each);
    });
  };
  bool Loads = loadsExtension(File, Places);
  if (!AllGoTo("builds-with-torch", !Loads) &&
      !(AllGoTo("loads-with-torch", Loads) && askLoader()))
    Caveat =
        "check that this command uses the toolkit that PyTorch was built with";
}

bool PythonProbe::askLoader() {
  // PyTorch looks for the toolkit once, when that module is imported.
  AsksLoader =
      !Block && !MayLackTorch && !hasName(File.text(), "CUDA_HOME") &&
      !hasName(File.text(), "PYTORCH_NVCC") &&
      llvm::any_of(Places.Statements, [&](const Layout::Statement &Each) {
        return importsTorch(Each) && !Each.Block && Each.Range.End <= At &&
               File.text(Each.Range).contains("cpp_extension");
      });
  if (AsksLoader)
    VersionCommand =
        R"(f'"{torch.utils.cpp_extension.CUDA_HOME}/bin/nvcc" --version')";
  return AsksLoader;
}

/// An `import torch` after \p Import would make the name local to its function,
/// also for the lines that run before it.
static bool wouldHideGlobal(const Layout::Statement &Import,
                            const SourceFile &File, const Layout &Places) {
  unsigned Function = Places.functionOf(Import.Block);
  return Function && File.text(Import.Range) != "import torch" &&
         (Import.Block != Function ||
          File.text({Places.Blocks[Function].Begin, Import.Range.Begin})
              .contains("torch."));
}

void PythonProbe::askTorch(const RunOrder &Order) {
  ArrayRef<Layout::Statement> Rest =
      ArrayRef(Places.Statements)
          .drop_until([&](const Layout::Statement &Each) {
            return importsTorch(Each) && Each.ownsLines() &&
                   Places.precedes(Each, Subject) &&
                   !wouldHideGlobal(Each, File, Places);
          });
  if (!Rest.empty()) {
    Block = Rest[0].Block;
    Margin = File.indentationAt(Rest[0].Range.Begin);
    Rest = Rest.take_while([&](const Layout::Statement &Each) {
      return Each.Is == Layout::Statement::Imports && Each.Block == Block &&
             Each.ownsLines();
    });
    At = File.lineRange(File.position(Rest.back().Range.End).Line + 1).Begin;
    return;
  }
  // The script's own import comes later, or only sometimes.
  MayLackTorch = true;
  Margin = "    ";
  for (const RunOrder::Step &Each :
       Order.steps().drop_front(Order.indexOf(Subject))) {
    if (importsTorch(*Each.Does))
      break;
    if (Each.Does->Is == Layout::Statement::Other)
      Caveat = "check that PyTorch may be imported this early";
  }
}

/// The script itself may be what puts a toolkit anywhere else.
static bool mayBeProvidedLate(StringRef Program) {
  return Program.starts_with("/") && !Program.starts_with("/usr/") &&
         !Program.starts_with("/opt/");
}

/// Whether \p Code has the root of the toolkit of \p Program as a string.
static bool handlesToolkit(StringRef Code, StringRef Program) {
  namespace path = llvm::sys::path;
  StringRef Root = path::parent_path(path::parent_path(Program));
  return Code.contains(("\"" + Root + "\"").str()) ||
         Code.contains(("'" + Root + "'").str());
}

/// Whether \p File runs every one of \p Consumers itself, as \p Program, and
/// does nothing that could give that name another meaning.
static bool keepsCompiler(const SourceFile &File, StringRef Program,
                          ArrayRef<const Command *> Consumers,
                          const BuildModel &Model) {
  return llvm::all_of(Consumers,
                      [&](const Command *Each) {
                        return Each->Root == &File && !Each->Words.empty() &&
                               Each->Words[0].Text == Program;
                      }) &&
         compilerCalled(Program) == Tool::Nvcc && !mayBeProvidedLate(Program) &&
         !hasName(File.text(), "PATH") && leavesEnvironmentAlone(File) &&
         llvm::all_of(Model.commands(), [&](const Command &Each) {
           return Each.Root != &File || Each.Shape != Form::Run ||
                  &Each > Consumers.back() || leavesShellAsItIs(Each.Name);
         });
}

/// Whether a tool defines \p Name there, or \p File is seen to take it from
/// there.
static bool isInEnvironment(StringRef Name, const SourceFile &File) {
  if (catalog::findBuildName(Name))
    return true;
  llvm::Regex Read(R"re(((environ(\.get)?|getenv) *[[(] *['"]|\$\{?))re" +
                   llvm::Regex::escape(Name) + "[^[:alnum:]_]");
  return !Name.empty() && Read.match(File.text());
}

void PythonProbe::askCompiler(const GuardRequest &Request,
                              const BuildModel &Model) {
  auto Consumer = llvm::find_if(Request.Consumers, [](const Command *Each) {
    return Each->presumedProgram() == Tool::Nvcc;
  });
  Word Program{"nvcc", "", Switched, {}};
  if (Consumer != Request.Consumers.end())
    Program = ArrayRef((*Consumer)->Words).drop_while([&](const Word &Each) {
      return isLauncher(Each.Text) && &Each != &(*Consumer)->Words.back();
    })[0];
  bool IsSpelled = Program.isKnown() && !Program.has(Switched);
  if (!IsSpelled ||
      !keepsCompiler(File, Program.Text, Request.Consumers, Model))
    Caveat = askedCompilerCaveat(Program.Text);
  for (const Layout::Statement &Each : llvm::reverse(Places.Statements))
    if (!IsSpelled && Each.Is == Layout::Statement::Sets && !Each.Block &&
        Each.Range.End <= Subject.Anchor &&
        suggests(Each.Name, Convention::NvccProgram)) {
      At = Subject.Anchor;
      Caveat = askedCompilerCaveat(Each.Name);
      VersionCommand = "f\"{" + Each.Name + "} --version\"";
      return;
    }
  // The shell can fill in what is unknown only if it is in the environment.
  if (Program.Text.find_first_of(" \"\\") != std::string::npos ||
      llvm::any_of(Program.Parts, [&](const Word::Part &Each) {
        StringRef Name =
            StringRef(Program.Text).slice(Each.InText.Begin, Each.InText.End);
        return !Each.IsKnown && !isInEnvironment(Name.trim("${}"), File);
      }))
    Obstacle = "the compiler is chosen after this list is made, so choose the "
               "compiler first";
  if (mayBeProvidedLate(Program.Text) &&
      handlesToolkit(File.text().substr(At), Program.Text))
    Obstacle = "the script may put the toolkit in its place after this list is "
               "made, so do that first";
  VersionCommand = "\"" + Program.Text + " --version\"";
}

std::string PythonProbe::valueFor(unsigned Major) const {
  if (VersionCommand.empty())
    return R"( = int((torch.version.cuda or "0").split(".")[0]) < )" +
           std::to_string(Major);
  auto Spelled = [&](StringRef Module) {
    return isTaken(Module) ? ("__import__(\"" + Module + "\")").str()
                           : Module.str();
  };
  return " = not " + Spelled("re") + ".search(\"" + releasePattern(Major) +
         "\", " + Spelled("subprocess") + ".getoutput(" + VersionCommand + "))";
}

std::string PythonProbe::existingName(unsigned Major) const {
  std::string Wanted = valueFor(Major);
  for (const Layout::Statement &Each : Places.Statements)
    if (File.text(Each.Range) == Each.Name + Wanted &&
        Places.precedes(Each, Subject))
      return Each.Name;
  return "";
}

bool PythonProbe::isBound(StringRef Module) const {
  return llvm::any_of(Places.Statements, [&](const Layout::Statement &Each) {
    return Each.Range.End <= At && Places.encloses(Each.Block, Block) &&
           File.text(Each.Range) == ("import " + Module).str();
  });
}

bool PythonProbe::isTaken(StringRef Module) const {
  bool IsImported =
      llvm::any_of(Places.Statements, [&](const Layout::Statement &Each) {
        return Each.Is == Layout::Statement::Imports && Each.Name == Module &&
               File.text(Each.Range).starts_with("import");
      });
  // It is the module's only where it is imported, or gives an attribute.
  StringRef Text = File.text();
  return hasName(Text, Module, [&](StringRef Rest) {
    size_t Begin = Text.size() - Rest.size() - Module.size();
    StringRef Before = Text.slice(File.lineAround(Begin).Begin, Begin).trim();
    return !Before.ends_with(".") &&
           !(IsImported &&
             (Rest.starts_with(".") || Rest.starts_with(" import ") ||
              Before.contains('#') ||
              (Before.starts_with("import") && !Before.ends_with(" as"))));
  });
}

Edit PythonProbe::define(
    ArrayRef<std::pair<std::string, unsigned>> Constants) const {
  std::string Text = MayLackTorch ? "try:\n" : "", Otherwise;
  for (StringRef Module : VersionCommand.empty()
                              ? std::vector{"torch"}
                              : std::vector{"re", "subprocess"})
    if (!isBound(Module) && (VersionCommand.empty() || !isTaken(Module)))
      Text += (Margin + "import " + Module + "\n").str();
  if (AsksLoader && !isBound("torch"))
    Text += "import torch\n";
  if (!MayLackTorch && (AsksLoader || !Text.empty() || VersionCommand.empty()))
    Text += "\n";
  for (const auto &[Name, Major] : Constants) {
    Text += (Margin + Name + valueFor(Major) + "\n").str();
    Otherwise += (Margin + Name + " = True\n").str();
  }
  return insertText(File, At,
                    MayLackTorch ? Text + "except ImportError:\n" + Otherwise
                                 : Text);
}

} // namespace cudamigrate::build
