#ifndef CUDA_MIGRATE_BUILD_EVAL_FUNCTIONS_H
#define CUDA_MIGRATE_BUILD_EVAL_FUNCTIONS_H

#include "checks/build/eval/Variables.h"
#include "checks/build/ir/Program.h"
#include <map>

namespace cudamigrate::build {

class Evaluator;

struct CallArgument {
  Value Passed;
  std::string Keyword;
  /// The caller's variable, if the argument is just that.
  std::string Variable;
};

/// The functions and macros that a build defines, and its calls.
class Functions {
public:
  explicit Functions(Evaluator &Run) : Run(Run) {}

  Value define(const Node &Definition);
  bool isDefined(StringRef Name) const { return Defined.contains(Name); }
  /// Records the call as a command if the project does not define the function.
  Value call(const Node &Code);
  /// \p Name must be defined.
  Value invoke(StringRef Name, ArrayRef<CallArgument> Args, const Node &Call);
  std::vector<CallArgument> arguments(ArrayRef<Node> Code);
  /// Such a function is a hook that a framework calls, or part of a library.
  void runUncalled();

private:
  struct Function {
    const Node *Definition = nullptr;
    bool WasCalled = false;
    /// How many calls are under way, and ControlFlow::Forks at the last.
    unsigned Running = 0, Forks = 0;
  };

  /// What the text of a function shows, whatever the state of the run.
  struct Outline {
    bool HasTrigger = false;
    std::vector<std::string> Variables;
    std::vector<StringRef> Callees;
  };

  void bind(const Node &Definition, ArrayRef<CallArgument> Args);
  const Outline &outlineOf(const Node &Definition);
  bool mayLeadToFinding(const Node &Definition);
  void runUncalled(const Node &Definition);
  /// Lets the functions that were defined from \p First on see \p Locals later.
  void enclose(size_t First, const Variables::Changes &Locals);
  void keepChanges(const Node &Definition, ArrayRef<CallArgument> Args,
                   Variables::Changes Inner);

  Evaluator &Run;
  std::map<std::string, Function, std::less<>> Defined;
  /// Definitions that lost their name to another before any call.
  std::vector<const Node *> Displaced;
  /// The definitions that the calls under way have passed.
  std::vector<const Node *> Nested;
  /// For a nested function, the variables of the call that defined it.
  std::map<const Node *, Variables::Changes> Closures;
  std::map<const Node *, Outline> Outlines;
};

} // namespace cudamigrate::build

#endif
