#include "checks/build/dialects/shell/ShellBuiltins.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

Node lowerRead(const Node &Line, const Node &Prefix,
               const std::optional<Node> &Fed) {
  Node Separators = text(Blanks);
  for (const Node &Each : Prefix.Args)
    if (Each.Args[0].spelling() == "IFS")
      Separators = Each.Args[1];
  Node Fields = compute(ops::words, Fed.value_or(unknown()), Separators);
  Node Body;
  bool FillsArray = false;
  for (const Node &Each : llvm::drop_begin(Line.Args)) {
    std::string Name = Each.spelling();
    if (StringRef(Name).starts_with("-"))
      FillsArray |= StringRef(Name).contains('a');
    else
      Body.add(assign(
          Name, FillsArray ? Fields
                           : compute(ops::index, Fields,
                                     number(std::int64_t(Body.Args.size())))));
  }
  Body.add(unknown());
  return Body;
}

static Node separated(std::vector<Node> Words) {
  Node List = node(Op::Concat);
  for (Node &Each : Words) {
    List.add(std::move(Each));
    List.add(literal(Value::special(Piece::Break)));
  }
  return List;
}

/// Makes \p List the positional parameters.
static Node setArguments(Node List) {
  Node Body = node(Op::Block, assign("*", std::move(List)));
  for (auto [I, Name] : llvm::enumerate(ShellParameters))
    Body.add(assign(Name, compute(ops::index, variable("*"),
                                  number(std::int64_t(I)), text(""))));
  return Body;
}

std::optional<Node> lowerBuiltin(const Node &Line) {
  StringRef Name = Line.Name;
  Node First = Line.Args.size() > 1 ? Line.Args[1] : text("0");
  if (Name == "return")
    return node(Op::Return, Line.Args.size() > 1
                                ? compute(ops::equal, First, text("0"))
                                : variable("?"));
  if (Name == "exit")
    return node(First.spelling() == "0" ? Op::Return : Op::Abort)
        .at(Line.Where);
  if (Name == "break" || Name == "continue")
    return node(Name == "break" ? Op::Break : Op::Continue);
  if (Name == "source" || Name == ".")
    return node(Op::Include, First);
  if (Name == "unset")
    return node(Op::Assign, First, literal(Value::special(Piece::Unset)));
  std::vector<Node> Rest(Line.Args.begin() +
                             std::min<size_t>(2, Line.Args.size()),
                         Line.Args.end());
  if (Name == "set" && First.spelling() == "--")
    return setArguments(
        compute(ops::words, separated(std::move(Rest)), text("")));
  if (Name == "shift")
    return setArguments(compute(ops::slice, variable("*"),
                                Line.Args.size() > 1 ? First : text("1"),
                                text("")));
  if (Name == "printf" && First.spelling() == "-v" && !Rest.empty()) {
    Node Variable = std::exchange(Rest[0], text("printf"));
    return node(Op::Assign, std::move(Variable),
                node(Op::Capture, makeNode(Op::Run, std::move(Rest))));
  }
  if (Name == "command" && First.spelling() == "-v" && Line.Args.size() > 2)
    return node(Op::Run, text("which"), Line.Args[2]);
  return std::nullopt;
}

Node redirected(Node Line, const Node &File) {
  bool SetsEnvironment = false;
  walk(File, [&](const Node &Each) {
    SetsEnvironment |=
        Each.Does == Op::Variable && Each.Args[0].spelling() == "GITHUB_ENV";
  });
  if (!SetsEnvironment)
    return node(Op::Silent, std::move(Line));
  Node Parts = compute(ops::search, node(Op::Capture, std::move(Line)),
                       text("^([^=]*)=(.*)$"));
  return node(Op::Assign, compute(ops::index, Parts, number(1)),
              compute(ops::index, Parts, number(2)));
}

} // namespace cudamigrate::build
