#ifndef CUDA_MIGRATE_BUILD_IR_PROGRAM_H
#define CUDA_MIGRATE_BUILD_IR_PROGRAM_H

#include "checks/build/ir/Layout.h"
#include "checks/build/ir/Value.h"
#include "checks/build/ir/VariableNames.h"

/// The one language into which every build file is read.
namespace cudamigrate::build {

/// A function without effects. No argument has a choice at its top level.
using Operation = Value(ArrayRef<Value> Args);

/// Every node has a value. Where an operation takes a name, that is Args[0].
enum class Op : std::uint8_t {
  Literal,
  Variable, ///< For the scopes of names, see VariableNames.h.
  Defined,
  Concat,
  Item,   ///< (value[, key]): a list of one element.
  Apply,  ///< Node::Function of Args.
  Marked, ///< (value), with the traits Node::Marks. Name is any guess.
  Fields, ///< (value), with a break for each blank.
  Glob,   ///< (list), with the sources that its patterns match.
  Lazy,   ///< (value), evaluated each time the variable that holds it is read.

  Assign,   ///< (name, value)
  Default,  ///< (name, value[, usual value]), unless the user sets it.
  Append,   ///< (name, value), after Node::Name unless it is empty.
  Block,    ///< Has the value of its last argument. See withTemporary().
  If,       ///< (condition, then[, else])
  And,      ///< Has the value of the operand that decides.
  Or,       ///< Likewise.
  For,      ///< (list, body): binds Names, cuts at Name, joins the results.
  While,    ///< (condition, body)
  Function, ///< (body, defaults...): defines Name with the parameters Names.
  Call,     ///< Of Name. Each argument is an Item, or a list to be spread.
  Return,
  Break,
  Continue,
  Abort,

  Include,      ///< (paths...): the first that exists.
  IncludeEach,  ///< (list of paths); Name is MayBeAbsent or empty.
  Subdirectory, ///< (path of its build file)
  Scope,        ///< (body): a job, stage or configuration called Name.
  AtEnd,        ///< (body), run when every variable has its last value.
  Setting,      ///< (name, value), as a Form::Setting.
  Requirement,  ///< (text), as a Form::Requirement.

  // The evaluator leaves these to the dialect. First, command lines.
  Run,       ///< A command line. True if it succeeds.
  Print,     ///< (text), which counts only where the output is captured.
  Capture,   ///< (body): what it prints.
  Silent,    ///< (body), whose output goes elsewhere.
  Pipe,      ///< (left, right)
  ShellText, ///< (text), read as a shell script and run.
  MakeText,  ///< (text), read as a makefile and run.
  // Only CMake has these.
  Project,        ///< (languages...); Name is the command or the package.
  Target,         ///< (arguments...) of the command Name.
  Property,       ///< (targets, property, value); Name is "append" or empty.
  Configure,      ///< (template, output)
  Dereference,    ///< (text), or the variable of that name if one is set.
  ParseArguments, ///< (prefix, options, single, multiple, arguments)
};

/// The Name of an Op::Variable whose own file has set it by then. A value that
/// is expanded late needs this where only some builds read that file.
inline constexpr StringLiteral IsAssigned = "assigned";

/// The Name of an Op::IncludeEach that passes over a file which does not exist.
inline constexpr StringLiteral MayBeAbsent = "may be absent";

/// What a call does if the project does not define its function.
enum class Fallback : std::uint8_t {
  Record,       ///< It becomes a Form::Call.
  Skip,         ///< Its arguments reach no compiler.
  Doubt,        ///< The same, going by its name, so it is recorded as Doubtful.
  FirstArgument ///< It gives that back.
};

struct Node {
  Op Does = Op::Block;
  Fallback IfUndefined = Fallback::Record; ///< For Op::Call.
  /// For Op::For: whether one round may stand for those of many items.
  bool JoinsRounds = false;
  std::vector<Node> Args;
  Value Constant;
  std::string Name;
  std::vector<std::string> Names;
  /// For Op::Function: its own variables. None at all if it has a scope.
  std::optional<std::vector<std::string>> Locals;
  Operation *Function = nullptr;
  /// For Op::Marked. On a statement: CudaOnly or OtherPlatform, if it sets the
  /// build up for that.
  Traits Marks = 0;
  Origin Where;
  /// The longest way down from here.
  unsigned Height = 0;
  /// Whether a node below became unknown at limits::ExpressionDepth.
  bool IsCut = false;

  /// The text of a literal; empty for anything else.
  std::string spelling() const {
    return Does == Op::Literal ? Constant.text() : "";
  }
  Node &add(Node Argument);
  Node named(const Twine &NewName) &&;
  Node at(Origin Place) &&;
};

Node makeNode(Op Does, std::vector<Node> Args);
template <typename... Nodes> Node node(Op Does, Nodes... Args) {
  Node Result;
  Result.Does = Does;
  Result.Args.reserve(sizeof...(Args));
  (Result.add(std::move(Args)), ...);
  return Result;
}
template <typename... Nodes> Node compute(Operation *Function, Nodes... Args) {
  Node Result = node(Op::Apply, std::move(Args)...);
  Result.Function = Function;
  return Result;
}

Node literal(Value Constant);
Node text(const Twine &Text);
Node number(std::int64_t Number);
Node unknown(StringRef Name = "");
Node variable(const Twine &Name);
Node assign(const Twine &Name, Node Assigned);
/// A block of \p Statements that first sets the made-up variable \p Name. That
/// ends with the block, so no later branch has to merge it.
template <typename... Nodes>
Node withTemporary(const Twine &Name, Node Held, Nodes... Statements) {
  return node(Op::Block, assign(Name, std::move(Held)),
              std::move(Statements)...)
      .named(Name);
}
Node marked(Node Inner, Traits Marks);
/// \p Body, which runs only if \p Guess, a text of describeGuess(), is wrong.
Node despiteGuess(const Twine &Guess, Node Body);
/// Likewise, only if it is right.
Node byGuess(const Twine &Guess, Node Body);
Node negation(Node Condition);
Node forEach(std::vector<std::string> Names, Node List, Node Body,
             StringRef Separators = "");
/// Concatenates \p Parts; one part alone is returned as it is.
Node concat(std::vector<Node> Parts, StringRef Between = "");
/// Nests (condition, body) pairs into an if-else chain.
Node chain(std::vector<std::pair<Node, Node>> Branches, Node Otherwise);

/// Visits \p Root and everything below it.
void walk(const Node &Root, function_ref<void(const Node &)> Visit);

struct Program {
  Node Body;
  Layout Places;
  /// Why part of the file was not read; empty if all of it was.
  std::string Problem;
};

} // namespace cudamigrate::build

#endif
