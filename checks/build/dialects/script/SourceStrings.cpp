#include "checks/build/dialects/script/SourceStrings.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/catalog/Rules.h"
#include "checks/core/TextSearch.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace cudamigrate::build {

static bool namesPackageOf(StringRef Function, StringRef Module) {
  StringRef Packages = catalog::ruleValue("compiler-package", Function);
  return !Packages.empty() &&
         llvm::any_of(llvm::split(Packages, ' '), [&](StringRef Package) {
           return hasName(Module, Package);
         });
}

bool namesSourceCompiler(StringRef Module) {
  // Many functions share a package, and most modules name none.
  llvm::StringMap<bool> HasPackage;
  return llvm::any_of(catalog::ruleNames("compiles-source"),
                      [&](StringRef Function) {
                        auto [Named, IsNew] = HasPackage.try_emplace(
                            catalog::ruleValue("compiler-package", Function));
                        if (IsNew)
                          Named->second = namesPackageOf(Function, Module);
                        return Named->second && containsText(Module, Function);
                      });
}

static void addStringsOf(const Command &Call, StringRef Function,
                         std::vector<SourceString> &Found) {
  StringRef Keywords = catalog::ruleValue("compiles-source", Function);
  SourceString Device{Function.str(), false, {}},
      Host{Function.str(), true, {}};
  for (const Word &Each : Call.Words) {
    // Other positional arguments are names and options.
    bool IsSource =
        Each.Key.empty()
            ? Each.Text.find_first_of(";#(") != std::string::npos
            : llvm::is_contained(llvm::split(Keywords, ' '), Each.Key);
    if (IsSource && !Each.has(Pinned | OtherPlatform))
      (catalog::ruleLists("host-source", Each.Key) ? Host : Device)
          .Texts.push_back(Each);
  }
  for (SourceString *Each : {&Device, &Host})
    if (!Each->Texts.empty())
      Found.push_back(std::move(*Each));
}

std::vector<SourceString> compiledStrings(const SourceFile &Module,
                                          BuildTree &Tree,
                                          const Options &Opts) {
  Options Everything = Opts;
  // The prefilter passes over functions without a flag or an architecture.
  Everything.Prefilters = false;
  Everything.Tracing = nullptr;
  Evaluation Run = Evaluator(Tree, Module, Everything, semanticsOf).run();
  Tree.Programs.adopt(Run);
  for (const auto &[InFile, Reason] : Run.Cuts)
    Tree.Programs.Skipped.push_back({Module.path().str(), Reason});

  std::map<const SourceFile *, ImportedNames> Imports;
  std::vector<SourceString> Found;
  for (const Command &Call : Run.Commands) {
    if (Call.Shape != Form::Call || !Call.Where)
      continue;
    StringRef Text = Call.Where.File->text();
    auto [Imported, IsNew] = Imports.try_emplace(Call.Where.File);
    if (IsNew)
      Imported->second = {Text, tokenize(Text, ScriptSyntax::Python)};
    std::string Origin = Imported->second.originOf(Call.Name);
    StringRef Function = StringRef(Origin).substr(Origin.rfind('.') + 1);
    // Where no import shows its package, the file has to name that.
    bool IsShown =
        Origin != Call.Name ||
        Imported->second.Foreign.contains(StringRef(Origin).split('.').first);
    if (namesPackageOf(Function, IsShown ? StringRef(Origin) : Text))
      addStringsOf(Call, Function, Found);
  }
  return Found;
}

/// The text of a string or of adjacent ones, with unknown parts for fields.
static Value textOfString(const Node &Code) {
  if (Code.Does == Op::Literal)
    return Code.Constant;
  if (Code.Does != Op::Concat)
    return Value::unknown();
  Value Whole;
  for (const Node &Each : Code.Args)
    Whole += textOfString(Each);
  return Whole;
}

static void addDeviceStrings(const Node &Code, bool IsStatement,
                             std::vector<SourceString> &Found) {
  if (Code.Does == Op::Literal || Code.Does == Op::Concat) {
    Value Whole = textOfString(Code);
    if (std::string Text = Whole.text();
        hasName(Text, "__global__") || hasName(Text, "__device__")) {
      Command Holder;
      if (!IsStatement)
        addWords(Holder, Whole, "", "", 0);
      Found.push_back({"", false, std::move(Holder.Words)});
      return;
    }
  }
  for (const Node &Each : Code.Args)
    addDeviceStrings(Each, Code.Does == Op::Block, Found);
}

std::vector<SourceString> stringsWithDeviceCode(const SourceFile &Module,
                                                BuildTree &Tree) {
  std::vector<SourceString> Found;
  Tree.Programs.adopt(Module, Language::Python);
  addDeviceStrings(Tree.Programs.program(Module, Language::Python).Body, false,
                   Found);
  llvm::erase_if(Found,
                 [](const SourceString &Each) { return Each.Texts.empty(); });
  return Found;
}

} // namespace cudamigrate::build
