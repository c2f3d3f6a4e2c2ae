#include "checks/build/dialects/script/ValueMethods.h"
#include "checks/build/dialects/script/ScriptLibrary.h"
#include "checks/build/dialects/script/ScriptVariables.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"

namespace cudamigrate::build {

static std::optional<Node> lowerMutation(StringRef Name, const Node &Object,
                                         const Node &Call) {
  if (Name == "append" || Name == "add" || Name == "insert")
    return assignTo(Object,
                    node(Op::Concat, Object,
                         node(Op::Item, argument(Call, Name == "insert"))));
  if (Name == "extend" || Name == "update")
    return assignTo(Object, node(Op::Concat, Object, argument(Call, 0)));
  // The search is there for fixes to see: remove() fails without its item.
  if (Name == "remove" || Name == "discard")
    return node(
        Op::Block,
        Name == "remove" ? compute(ops::find, Object, argument(Call, 0))
                         : Node(),
        assignTo(Object, compute(ops::keepIf, Object, argumentList(Call),
                                 text("="), number(0))));
  // We cannot tell what is left of the list.
  if (Name == "pop" || Name == "difference_update")
    return node(Op::Block,
                Name == "pop"
                    ? compute(ops::removeAt, Object, argumentList(Call))
                    : Node(),
                assignTo(Object, marked(Object, Doubtful)), unknown());
  if (Name == "clear")
    return assignTo(Object, concat({}));
  return std::nullopt;
}

static std::optional<Node> lowerTextMethod(StringRef Name, const Node &Object,
                                           const Node &Call) {
  Node First = argument(Call, 0, text(Blanks));
  if (Name == "split" && !Call.Args.empty())
    return compute(ops::split, Object, First);
  if (isOneOf(Name, {"split", "splitlines"}))
    return compute(ops::words, Object,
                   text(Name == "splitlines" ? "\n" : Blanks.data()));
  if (Name == "join")
    return compute(ops::joinList, First, Object);
  if (isOneOf(Name, {"strip", "lstrip", "rstrip"}))
    return compute(ops::strip, Object, First);
  if (Name == "replace")
    return compute(ops::replace, Object, First, argument(Call, 1));
  if (Name == "format")
    return compute(ops::format, Object,
                   node(Op::If, compute(ops::contains, Object, text("@0@")),
                        text("@"), text("{")),
                   argumentList(Call));
  if (isOneOf(Name, {"startswith", "endswith"})) {
    Node Item = variable(" item"), Any = text("*");
    Node Pattern = Name[0] == 's' ? node(Op::Concat, Item, Any)
                                  : node(Op::Concat, Any, Item);
    return forEach(
        {" item"}, First,
        node(Op::If, compute(ops::fits, Object, Pattern), text("1")));
  }
  if (isOneOf(Name, {"lower", "upper"}))
    return compute(Name == "lower" ? ops::lower : ops::upper, Object);
  if (Name == "encode" && dottedName(Object) == "str")
    return First;
  if (isOneOf(Name, {"to_string", "encode"}))
    return compute(ops::toText, Object);
  return std::nullopt;
}

bool keepsText(StringRef Function) {
  return isOneOf(Function, {"dedent", "cleandoc", "Template", "bytes"});
}

std::optional<Node> lowerValueMethod(StringRef Name, const Node &Object,
                                     const Node &Call) {
  if (std::optional<Node> Lowered = lowerMutation(Name, Object, Call))
    return Lowered;
  if (keepsText(Name) && !Call.Args.empty())
    return argument(Call, 0);
  if (Name == "copy" || Name == "keys")
    return Object;
  if (Name == "items" || Name == "values")
    return compute(Name == "items" ? ops::entries : ops::values, Object);
  if (Name == "get")
    return compute(ops::index, Object, argument(Call, 0, number(0)),
                   argument(Call, 1, concat({})));
  if (Name == "index" || Name == "contains")
    return compute(Name == "index" ? ops::find : ops::contains, Object,
                   argument(Call, 0));
  return lowerTextMethod(Name, Object, Call);
}

} // namespace cudamigrate::build
