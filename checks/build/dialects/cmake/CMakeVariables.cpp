#include "checks/build/dialects/cmake/CMakeVariables.h"
#include "checks/build/dialects/cmake/CMakeConditions.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudamigrate::build {

Node setVariable(Node Name, Node Assigned) {
  return node(Op::Assign, std::move(Name), std::move(Assigned));
}
Node appendTo(Node Name, Node Added, StringRef Between) {
  return node(Op::Append, std::move(Name), std::move(Added)).named(Between);
}
Node prefixed(StringRef Prefix, Node Name) {
  return Name.Does == Op::Literal
             ? text(Prefix + Name.spelling())
             : node(Op::Concat, text(Prefix), std::move(Name));
}
Node asList(Node Text) {
  return compute(ops::words, std::move(Text), text(";"));
}
static Node asText(Node List) {
  return compute(ops::joinList, std::move(List), text(";"));
}

Node lowerSet(const CMakeCommand &Call) {
  size_t Size = Call.Args.size(), Cache = Call.cacheKeyword();
  std::string First = Call.keyword(0);
  if (StringRef Name = First; Name.consume_front("ENV{"))
    return assign(globalName(Name.drop_back()), Call.joined(1));
  if (Call.Name == "unset" || Size == 1)
    return setVariable(
        prefixed(Call.keyword(1) == "PARENT_SCOPE" ? CallerPrefix : "",
                 Call[0]),
        literal(Value::special(Piece::Unset)));
  if (Call.keyword(Size - 1) == "PARENT_SCOPE")
    return setVariable(prefixed(CallerPrefix, Call[0]),
                       Call.joined(1, Size - 1));
  if (Cache == Size)
    return setVariable(Call[0], Call.joined(1));
  Node Global = prefixed(GlobalPrefix, Call[0]);
  if (Call.keyword(Size - 1) != "FORCE" &&
      Call.keyword(Cache + 1) != "INTERNAL")
    return node(Op::Default, std::move(Global), Call.joined(1, Cache));
  return node(Op::Block, setVariable(Global, Call.joined(1, Cache)),
              setVariable(Call[0], node(Op::Variable, Global)));
}

/// The part of \p Whole whose start and length are the arguments from \p First.
static Node part(Node Whole, const CMakeCommand &Call, size_t First) {
  Node Tail = compute(ops::slice, std::move(Whole), Call[First], text(""));
  return Call.keyword(First + 1) == "-1"
             ? Tail
             : compute(ops::slice, Tail, number(0), Call[First + 1]);
}

static Node lowerTransform(const CMakeCommand &Call, Node List) {
  std::string Action = Call.keyword(2);
  Node Item = variable(" item");
  size_t Output = Call.find("OUTPUT_VARIABLE", 3);
  Node Changed = Action == "APPEND"    ? node(Op::Concat, Item, Call[3])
                 : Action == "PREPEND" ? node(Op::Concat, Call[3], Item)
                 : Action == "REPLACE"
                     ? compute(ops::replaceRegex, Item, Call[3], Call[4])
                 : Action == "STRIP"   ? compute(ops::strip, Item)
                 : Action == "TOLOWER" ? compute(ops::lower, Item)
                                       : Item;
  // We do not tell which items a selector picks.
  if (std::min({Call.find("AT", 3), Call.find("FOR", 3),
                Call.find("REGEX", 3)}) < Call.Args.size())
    Changed =
        marked(node(Op::If, unknown(), std::move(Changed), Item), Doubtful);
  return setVariable(Call[Output < Call.Args.size() ? Output + 1 : 1],
                     asText(forEach({" item"}, std::move(List),
                                    node(Op::Item, std::move(Changed)))));
}

Node lowerList(const CMakeCommand &Call) {
  std::string Action = Call.keyword(0);
  Node Text = node(Op::Variable, Call[1]), List = asList(Text);
  Node Output = Call[Call.Args.size() - 1];
  auto Update = [&](Node New) {
    return setVariable(Call[1], asText(std::move(New)));
  };
  if (Action == "APPEND")
    return appendTo(Call[1], Call.joined(2));
  if (Action == "PREPEND" || (Action == "INSERT" && Call.keyword(2) == "0"))
    return setVariable(
        Call[1], concat({Call.joined(Action == "INSERT" ? 3 : 2), Text}, ";"));
  if (Action == "INSERT")
    return Update(compute(ops::insert, List, Call[2], asList(Call.joined(3))));
  if (Action == "SUBLIST")
    return setVariable(Output, asText(part(List, Call, 2)));
  if (Action == "REMOVE_ITEM")
    return Update(compute(ops::keepIf, asList(node(Op::Glob, Text)),
                          asList(Call.joined(2)), text("="), number(0)));
  if (Action == "FILTER")
    return Update(compute(ops::keepIf, asList(node(Op::Glob, Text)),
                          node(Op::Item, Call[4]), text("~"),
                          number(Call.keyword(2) == "INCLUDE")));
  if (Action == "TRANSFORM")
    return lowerTransform(Call, List);
  if (Action == "REMOVE_DUPLICATES")
    return Update(compute(ops::unique, List));
  if (Action == "SORT" || Action == "REVERSE") {
    if (Action == "SORT")
      List = Call.find("NATURAL", 2) < Call.Args.size()
                 ? compute(ops::sort, List)
                 : compute(ops::sort, List, number(1));
    bool Reverses =
        Action == "REVERSE" || Call.find("DESCENDING", 2) < Call.Args.size();
    return Update(Reverses ? compute(ops::reverse, List) : List);
  }
  if (Action == "POP_BACK" || Action == "POP_FRONT") {
    bool Back = Action == "POP_BACK";
    return node(
        Op::Block,
        setVariable(Call[2], compute(ops::index, List, number(Back ? -1 : 0))),
        Update(compute(ops::slice, List, number(!Back),
                       Back ? number(-1) : text(""))));
  }
  if (Action == "LENGTH")
    return setVariable(Output, compute(ops::length, List));
  if (Action == "GET")
    return setVariable(
        Output,
        asText(forEach(
            {" position"}, Call.joined(2, Call.Args.size() - 1),
            node(Op::Item, compute(ops::index, List, variable(" position"))),
            ";")));
  if (Action == "FIND")
    return setVariable(Output, compute(ops::find, List, Call[2]));
  if (Action == "JOIN")
    return setVariable(Output, compute(ops::joinList, List, Call[2]));
  if (Action == "REMOVE_AT")
    return Update(compute(ops::removeAt, List, asList(Call.joined(2))));
  return setVariable(Output, compute(ops::undecided, Text));
}

static Node lowerRegex(const CMakeCommand &Call) {
  std::string Action = Call.keyword(1);
  if (Action == "REPLACE")
    return setVariable(
        Call[4],
        compute(ops::replaceRegex, Call.joined(5, ~0U, ""), Call[2], Call[3]));
  Node Subject = Call.joined(4, ~0U, "");
  if (Action == "MATCHALL")
    return setVariable(Call[3],
                       asText(compute(ops::searchAll, Subject, Call[2])));
  return node(Op::Block,
              assign(LastMatch, compute(ops::search, Subject, Call[2])),
              setVariable(Call[3], matchGroup(0)));
}

Node lowerString(const CMakeCommand &Call) {
  std::string Action = Call.keyword(0);
  if (Action == "REGEX")
    return lowerRegex(Call);
  if (Action == "APPEND")
    return appendTo(Call[1], Call.joined(2, ~0U, ""), "");
  if (Action == "PREPEND")
    return setVariable(Call[1], node(Op::Concat, Call.joined(2, ~0U, ""),
                                     node(Op::Variable, Call[1])));
  if (Action == "CONCAT")
    return setVariable(Call[1], Call.joined(2, ~0U, ""));
  if (Action == "JOIN")
    return setVariable(Call[2],
                       compute(ops::joinList, asList(Call.joined(3)), Call[1]));
  if (Action == "REPLACE")
    return setVariable(Call[3], compute(ops::replace, Call.joined(4, ~0U, ""),
                                        Call[1], Call[2]));
  if (Action == "SUBSTRING")
    return setVariable(Call[4], part(Call[1], Call, 2));
  if (Action == "FIND")
    return setVariable(Call[3],
                       compute(ops::position, Call[1], Call[2], Call[4]));
  if (Action == "COMPARE")
    return setVariable(Call[4],
                       compareTexts(Call[2], Call.keyword(1), Call[3]));
  // The others end in their output, but for these.
  if (Action == "CONFIGURE")
    return setVariable(Call[2], compute(ops::undecided, Call[1]));
  if (Action == "MD5" || StringRef(Action).starts_with("SHA"))
    return setVariable(Call[1], compute(ops::undecided, Call[2]));
  if (isOneOf(Action, {"JSON", "TIMESTAMP", "UUID"}))
    return setVariable(Call[1], unknown(Call.keyword(1)));
  Operation *Unary = llvm::StringSwitch<Operation *>(Action)
                         .Case("STRIP", ops::strip)
                         .Case("TOLOWER", ops::lower)
                         .Case("TOUPPER", ops::upper)
                         .Case("LENGTH", ops::length)
                         .Default(ops::undecided);
  return setVariable(Call[Call.Args.size() - 1], compute(Unary, Call[1]));
}

} // namespace cudamigrate::build
