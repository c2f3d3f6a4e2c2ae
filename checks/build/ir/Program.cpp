#include "checks/build/ir/Program.h"
#include "checks/build/ir/Operations.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

Node &Node::add(Node Argument) {
  IsCut |= Argument.IsCut;
  if (Argument.Height >= limits::ExpressionDepth.Most) {
    Argument = unknown();
    IsCut = true;
  }
  Height = std::max(Height, Argument.Height + 1);
  return Args.emplace_back(std::move(Argument));
}

Node Node::named(const Twine &NewName) && {
  Name = NewName.str();
  return std::move(*this);
}

Node Node::at(Origin Place) && {
  Where = Place;
  return std::move(*this);
}

Node makeNode(Op Does, std::vector<Node> Args) {
  Node Result;
  Result.Does = Does;
  Result.Args.reserve(Args.size());
  for (Node &Each : Args)
    Result.add(std::move(Each));
  return Result;
}

Node literal(Value Constant) {
  Node Result = node(Op::Literal);
  Result.Constant = std::move(Constant);
  return Result;
}

Node text(const Twine &Text) { return literal(Value::of(Text)); }
Node number(std::int64_t Number) { return literal(Value::number(Number)); }
Node unknown(StringRef Name) { return literal(Value::unknown(Name)); }
Node variable(const Twine &Name) { return node(Op::Variable, text(Name)); }

Node assign(const Twine &Name, Node Assigned) {
  return node(Op::Assign, text(Name), std::move(Assigned));
}

Node marked(Node Inner, Traits Marks) {
  Node Result = node(Op::Marked, std::move(Inner));
  Result.Marks = Marks;
  return Result;
}

Node despiteGuess(const Twine &Guess, Node Body) {
  return node(Op::If, marked(number(0), Guessed).named(Guess), std::move(Body));
}

Node byGuess(const Twine &Guess, Node Body) {
  return node(Op::If, marked(number(1), Guessed).named(Guess), std::move(Body));
}

Node negation(Node Condition) {
  return compute(ops::negate, std::move(Condition));
}

Node forEach(std::vector<std::string> Names, Node List, Node Body,
             StringRef Separators) {
  Node Loop = node(Op::For, std::move(List), std::move(Body)).named(Separators);
  Loop.Names = std::move(Names);
  return Loop;
}

Node concat(std::vector<Node> Parts, StringRef Between) {
  if (Parts.size() == 1)
    return std::move(Parts[0]);
  Node Result = node(Parts.empty() ? Op::Literal : Op::Concat);
  Result.Args.reserve(Parts.size() * (Between.empty() ? 1 : 2));
  for (Node &Each : Parts) {
    if (!Between.empty() && !Result.Args.empty())
      Result.add(text(Between));
    Result.add(std::move(Each));
  }
  return Result;
}

Node chain(std::vector<std::pair<Node, Node>> Branches, Node Otherwise) {
  for (auto &[Condition, Body] : llvm::reverse(Branches))
    Otherwise = node(Op::If, std::move(Condition), std::move(Body),
                     std::move(Otherwise));
  return Otherwise;
}

void walk(const Node &Root, function_ref<void(const Node &)> Visit) {
  Visit(Root);
  for (const Node &Each : Root.Args)
    walk(Each, Visit);
}

} // namespace cudamigrate::build
