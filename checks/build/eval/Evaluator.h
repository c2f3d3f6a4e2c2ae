#ifndef CUDA_MIGRATE_BUILD_EVAL_EVALUATOR_H
#define CUDA_MIGRATE_BUILD_EVAL_EVALUATOR_H

#include "checks/build/eval/Budget.h"
#include "checks/build/eval/BuildTree.h"
#include "checks/build/eval/ControlFlow.h"
#include "checks/build/eval/Environment.h"
#include "checks/build/eval/Functions.h"
#include "checks/build/eval/IncludedFiles.h"
#include "checks/build/eval/LateValues.h"
#include "checks/build/eval/Launch.h"
#include "checks/build/eval/Narrator.h"
#include "checks/build/eval/Pins.h"
#include "checks/build/eval/Recorder.h"
#include "checks/build/eval/Semantics.h"
#include "checks/build/eval/Uses.h"
#include "checks/core/Options.h"

namespace cudamigrate::build {

/// Follows one build file through every run that a toolkit allows. A condition
/// is true, false or unknown; an unknown one is followed both ways, and the
/// variables then hold a choice.
///
/// This class evaluates expressions and assignments. Each of its parts has one
/// other job, and reaches the rest through it, as a dialect does.
class Evaluator {
public:
  using SemanticsMaker = std::unique_ptr<Semantics>(Evaluator &, Language);

  /// With Any, a test of the toolkit rules nothing out.
  enum class Toolkits : std::uint8_t { Target, Any };
  /// With Usual, each switch has its default and the host is Linux with GCC.
  enum class Switches : std::uint8_t { Any, Usual };

  Evaluator(BuildTree &Tree, const SourceFile &Root, const Options &Opts,
            SemanticsMaker *MakeSemantics, Toolkits For = Toolkits::Target,
            Switches With = Switches::Any);
  Evaluator(BuildTree &Tree, const Launch &Start, const Options &Opts,
            SemanticsMaker *MakeSemantics, Toolkits For = Toolkits::Target,
            Switches With = Switches::Any);
  Evaluation run() &&;
  /// Only that of the build files themselves, not of recipes and settings.
  VersionLogic earlyLogic() &&;
  /// What \p Script prints. It has variables of its own, and its commands are
  /// left to the evaluation whose root it is.
  Value outputOf(const Launch &Script);

  Value evaluate(const Node &Code);
  Value read(StringRef Name);
  /// Evaluates \p Follow one level deeper, within limits::BuildDepth.
  Value nested(function_ref<Value()> Follow);

  const ScopingRules &rules() const { return Dialect->Rules; }

  const Launch Start;
  const Release Toolkit;
  const Toolkits For;
  const Switches With;
  const bool Prefilters;
  bool StopsEarly = false;
  /// What programsShownToBeNvcc() found in a first run.
  llvm::StringSet<> ShownToBeNvcc;
  Budget Work;
  Narrator Story;
  Recorder Found;
  PinFinder Pins;
  Uses Used;
  Environment Vars{*this};
  ControlFlow Flow{*this};
  Functions Calls{*this};
  IncludedFiles Files;
  const std::unique_ptr<Semantics> Dialect;

private:
  Value dispatch(const Node &Code);
  Value evaluateAll(ArrayRef<Node> Code);
  Value apply(const Node &Code);
  SmallVector<StringRef, 1> namesOf(const Node &Name);
  Value lookUp(const Node &Code);
  Value assignment(const Node &Code);
  Value blockWithTemporary(const Node &Code);
  Value scope(const Node &Code);

  const Options &Opts;
  SemanticsMaker *const MakeSemantics;
  /// The evaluation that waits for the output of this one.
  const Evaluator *Caller = nullptr;
  LateValues Late{*this};
  unsigned Depth = 0;
};

} // namespace cudamigrate::build

#endif
