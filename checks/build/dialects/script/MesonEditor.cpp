#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/ReleaseQuery.h"
#include "checks/build/model/BuildModel.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

namespace {
/// Guards with `if`, on the version of Meson's CUDA compiler. That is safe
/// where project() declares the language. Elsewhere it asks nvcc.
class MesonEditor final : public Editor {
public:
  using Editor::Editor;

  bool canGuard() const override { return true; }

  Proposal guard(const GuardRequest &Request) const override {
    std::vector<const Statement *> Subjects = subjectsOf(Request);
    if (Subjects.empty())
      return {};
    bool HasLanguage = llvm::any_of(Model.commands(), [&](const Command &Each) {
      return Each.Name == "project" &&
             Each.Root == Request.Consumers[0]->Root &&
             llvm::any_of(
                 llvm::drop_begin(Each.Words), [](const Word &Argument) {
                   return Argument.Text == "cuda" && Argument.Key.empty();
                 });
    });
    std::string Compiler = "'nvcc'";
    for (const Statement &Each : Places.Statements)
      if (Each.Is == Statement::Sets && Places.precedes(Each, *Subjects[0]) &&
          suggests(Each.Name, Convention::NvccProgram))
        Compiler = Each.Name;
    std::string Version =
        HasLanguage ? "meson.get_compiler('cuda').version()"
                    : "run_command(" + Compiler +
                          ", '--version', check: true).stdout().split('release "
                          "')[1].split(',')[0]";
    Chain Syntax{[&](unsigned Major, bool IsFirst) {
                   return (IsFirst ? "if " : "elif ") + Version +
                          ".version_compare('<" + std::to_string(Major) +
                          ".0')";
                 },
                 "else", "endif"};
    Proposal Made{
        {},
        HasLanguage ? "" : askedCompilerCaveat(StringRef(Compiler).trim('\''))};
    if (HasLanguage && llvm::any_of(Request.Consumers, [](const Command *Each) {
          return Each->Shape == Form::Run ||
                 (Each->Shape != Form::Setting &&
                  catalog::ruleValue("tool-function", Each->Name) != "Meson");
        }))
      Made.Caveat =
          "check that the command runs the nvcc of Meson's own toolkit";
    const Statement &First = *Subjects.front();
    ByteRange Lines = linesOf(Subjects);
    // The version of the compiler is not known inside project() itself.
    if (&First == Places.Statements.data() &&
        &File == Request.Consumers[0]->Root)
      return {};
    const Layout::List *List = listOf(Request);
    if (List && First.StartsLine && isAlwaysEvaluated(*List, First) &&
        (!First.assigns() || First.Is == Statement::Loops)) {
      std::string Name = freshName("toolkit_gpus");
      StringRef Margin = File.indentationAt(Lines.Begin);
      std::vector<std::string> Bodies;
      for (const std::string &Text : versionsOf(List->Brackets, Request))
        Bodies.push_back((Margin + Name + " = " + Text).str());
      Made.Edits = {insertText(File, Lines.Begin,
                               ladder(Syntax, Request, Bodies, Margin) + "\n"),
                    replaceText(File, List->Brackets, Name)};
    } else if (First.ownsLines()) {
      Made.Edits = {
          replaceText(File, Lines, wrapped(Syntax, Request, Subjects))};
    }
    return Made;
  }

private:
  /// Whether no operator of \p Around can skip \p List.
  bool isAlwaysEvaluated(const Layout::List &List,
                         const Statement &Around) const {
    StringRef Before = File.text({Around.Range.Begin, List.Brackets.Begin});
    return !Before.contains('?') && !hasName(Before, "and") &&
           !hasName(Before, "or");
  }

  /// The narrowest array that holds every change.
  const Layout::List *listOf(const GuardRequest &Request) const {
    for (const Layout::List &Each : Places.Lists)
      if (Each.Brackets.size() &&
          llvm::all_of(Request.Variants.back().Changes, [&](const Change &One) {
            return covers(Each.Brackets, One.Range);
          }))
        return &Each;
    return nullptr;
  }
};
} // namespace

std::unique_ptr<Editor> makeMesonEditor(const SourceFile &File,
                                        const Layout &Places,
                                        const BuildModel &Model) {
  return std::make_unique<MesonEditor>(File, Places, Model);
}

} // namespace cudamigrate::build
