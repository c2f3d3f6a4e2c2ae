#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/ir/Operations.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

std::string dottedName(const Node &Code) {
  return Code.Does == Op::Variable ? Code.Args[0].spelling() : "";
}

Node environment(Node Name) {
  return Name.Does == Op::Literal
             ? variable(globalName(Name.spelling()))
             : node(Op::Variable,
                    node(Op::Concat, text(GlobalPrefix), std::move(Name)));
}

bool isEnvironment(const Node &Code) {
  std::string Name = dottedName(Code);
  return Name == "os.environ" ||
         (wordsOf(Name).size() == 1 && suggests(Name, Convention::Environment));
}

/// Of a variable of the environment and the entry of what seems a copy of that.
static Value ownOrInherited(ArrayRef<Value> Args) {
  return Args[!Args[1].is(Piece::Unknown)];
}

Node lowerSubscript(Node Object, Node Key) {
  if (!isEnvironment(Object))
    return compute(ops::index, std::move(Object), std::move(Key));
  Node Global = environment(Key);
  if (dottedName(Object) == "os.environ")
    return Global;
  std::string Guess =
      describeGuess(dottedName(Object), Convention::Environment);
  return compute(ownOrInherited, std::move(Global),
                 compute(ops::index, std::move(Object), std::move(Key)))
      .named(Guess);
}

Node assignTo(const Node &Target, Node New) {
  if (Target.Does == Op::Variable)
    return node(Op::Assign, Target.Args[0], std::move(New));
  // If the guess is wrong, the environment keeps what it had.
  if (Target.Function == ownOrInherited)
    return withTemporary(
        " entry", std::move(New), assignTo(Target.Args[1], variable(" entry")),
        byGuess(Target.Name, assignTo(Target.Args[0], variable(" entry"))));
  if (Target.Does == Op::Apply && Target.Function == ops::index)
    return assignTo(Target.Args[0], compute(ops::withEntry, Target.Args[0],
                                            Target.Args[1], std::move(New)));
  if (Target.Does != Op::Concat)
    return New;
  std::string Tuple = " tuple" + std::to_string(Target.Height);
  Node Unpack = withTemporary(Tuple, std::move(New));
  for (auto [I, Each] : llvm::enumerate(Target.Args))
    if (Each.Does == Op::Item)
      Unpack.add(assignTo(Each.Args[0], compute(ops::unpack, variable(Tuple),
                                                number(std::int64_t(I)))));
  return Unpack;
}

} // namespace cudamigrate::build
