#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/script/IdleStatements.h"
#include "checks/build/dialects/shell/ShellSemantics.h"
#include "checks/build/eval/Evaluator.h"

namespace cudamigrate::build {

namespace {
class PythonSemantics : public ShellSemantics {
public:
  using ShellSemantics::ShellSemantics;

  void begin(const SourceFile &Root) override {
    // All of a build says how its sources are compiled, and a number that
    // another build hands over is no trigger.
    if (Run.Prefilters && !Run.Story && !isEntry(Root.path()) &&
        Run.Start.Variables.empty() && !Run.Start.IsWhole &&
        Run.Flow.Idle.empty())
      Run.Flow.Idle = idleStatements(Root, Run.Files.tree());
  }
};
} // namespace

std::unique_ptr<Semantics> scriptSemantics(Evaluator &Run, Language Lang) {
  bool IsPython = Lang == Language::Python;
  ScopingRules Rules;
  Rules.Includes = Lang;
  Rules.FunctionsAreCommands = false;
  Rules.SubdirectoryShares = Lang == Language::Meson;
  Rules.HasHooks = Rules.SharesNames = IsPython || Lang == Language::CargoBuild;
  // Rust's builders take a flag and its value in one call each.
  Rules.CallsContinue = Lang == Language::CargoBuild;
  Rules.PassesByReference = Rules.CallsAreOpaque = IsPython;
  Rules.IsGeneralPurpose = IsPython;
  Rules.VersionForm = IsPython ? Presumed : 0;
  if (IsPython || Lang == Language::Bazel) {
    Rules.ImportsOnce = true;
    // Whatever imports the module may read them, or may not.
    Rules.UnreadOtherwise = Doubtful;
  }
  if (IsPython)
    return std::make_unique<PythonSemantics>(Run, Rules);
  return std::make_unique<ShellSemantics>(Run, Rules);
}

} // namespace cudamigrate::build
