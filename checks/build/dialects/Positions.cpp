#include "checks/build/dialects/Positions.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

/// Make counts from 1, and CMake's list(GET) loops over its positions.
static bool isAnEnd(const Node &Position) {
  return isOneOf(Position.spelling(), {"0", "-1"}) ||
         (Position.Function == ops::arithmetic &&
          Position.Args[0].spelling() == "1" &&
          Position.Args[1].spelling() == "-" &&
          Position.Args[2].spelling() == "1") ||
         (Position.Does == Op::Concat && Position.Args.size() == 1 &&
          isAnEnd(Position.Args[0]));
}

/// Whether \p Code cuts a list where the place depends on what has gone from
/// it.
static bool cutsAtPosition(const Node &Code, bool MayLeaveNothing) {
  auto IsAmong = [](const Node &Bound, ArrayRef<StringRef> Harmless) {
    return Bound.Does == Op::Literal &&
           llvm::is_contained(Harmless, Bound.spelling());
  };
  if (Code.Function == ops::slice)
    return !IsAmong(Code.Args[1], {"", "0"}) ||
           !IsAmong(Code.Args[2], {"", MayLeaveNothing ? "" : "-1"});
  return Code.Function == ops::removeAt;
}

/// Whether \p Code calls one of Python's \p Functions, in the file of \p Item.
static bool callsBuiltIn(const Node &Code, Origin Item,
                         std::initializer_list<StringRef> Functions) {
  return Code.Does == Op::Call && isOneOf(Code.Name, Functions) &&
         !(Item && Item.File->language() == Language::CMake);
}

static bool picksFrom(const Node &Code, const llvm::StringSet<> &Lists,
                      Origin Item, bool MayLeaveNothing) {
  if (Code.Does == Op::For && isAnEnd(Code.Args[0]))
    return false;
  if (((Code.Function == ops::index && !isAnEnd(Code.Args[1])) ||
       Code.Function == ops::unpack || Code.Function == ops::withEntry ||
       cutsAtPosition(Code, MayLeaveNothing)) &&
      isMadeOf(Code.Args[0], Lists))
    return true;
  bool Pairs = callsBuiltIn(Code, Item, {"zip", "enumerate"});
  return llvm::any_of(Code.Args, [&](const Node &Each) {
    return (Pairs && holdsItem(Each, Lists, Item)) ||
           picksFrom(Each, Lists, Item, MayLeaveNothing);
  });
}

/// Whether \p Code picks from another list than \p Own at a position that
/// \p Moves. CMake's list(GET) has its position in a loop around it.
static bool picksAt(const Node &Code, const llvm::StringSet<> &Own,
                    function_ref<bool(const Node &)> Moves) {
  auto Picks = [&](const Node &Each) {
    return Each.Function == ops::index && !isMadeOf(Each.Args[0], Own);
  };
  if (Code.Does == Op::For && Code.Args[1].Does == Op::Item &&
      Picks(Code.Args[1].Args[0]) && Moves(Code.Args[0]))
    return true;
  return (Picks(Code) && Moves(Code.Args[1])) ||
         llvm::any_of(Code.Args, [&](const Node &Each) {
           return picksAt(Each, Own, Moves);
         });
}

/// Whether \p Code looks for an item in \p Lists, and picks from another list
/// at the position that it finds.
static bool picksWhereFound(const Node &Code, const llvm::StringSet<> &Lists) {
  auto Finds = [&](const Node &Each) {
    return Each.Function == ops::find && isMadeOf(Each.Args[0], Lists);
  };
  llvm::StringSet<> Found;
  walk(Code, [&](const Node &Each) {
    if (Each.Does == Op::Assign && anyNode(Each.Args[1], Finds))
      Found.insert(Each.Args[0].spelling());
  });
  return picksAt(Code, {}, [&](const Node &Position) {
    return anyNode(Position, Finds) || isMadeOf(Position, Found);
  });
}

/// The variables that \p Code starts at a number.
static llvm::StringSet<> countersOf(const Node &Code) {
  llvm::StringSet<> Counters;
  walk(Code, [&](const Node &Each) {
    if (Each.Does == Op::Assign &&
        !anyNode(Each.Args[1],
                 [](const Node &Part) { return Part.Does == Op::Variable; }) &&
        anyNode(Each.Args[1], [](const Node &Part) {
          return Part.Does == Op::Literal && Part.Constant.integer();
        }))
      Counters.insert(Each.Args[0].spelling());
  });
  return Counters;
}

/// Whether each round of a loop with \p Body takes the next item of another
/// list: at one of \p Counters, or by cutting it off.
static bool walksInStep(const Node &Body, const llvm::StringSet<> &Items,
                        const llvm::StringSet<> &Counters, Origin Item) {
  // A shell's subscript names a variable without a dollar sign.
  auto NamesCounter = [&](const Node &Each) {
    std::string Text = Each.spelling();
    StringRef Name = StringRef(Text).trim("+- ");
    return Counters.contains(Name) && !Items.contains(Name);
  };
  auto CutsOff = [&](const Node &Each) {
    if (Each.Function == ops::removeAt)
      return !isMadeOf(Each.Args[0], Items);
    if (Each.Does != Op::Assign || Items.contains(Each.Args[0].spelling()))
      return callsBuiltIn(Each, Item, {"next"});
    return anyNode(Each.Args[1], [&](const Node &Part) {
      return Part.Function == ops::slice &&
             isMadeOf(Part.Args[0], {Each.Args[0].spelling()});
    });
  };
  return anyNode(Body, CutsOff) ||
         picksAt(Body, Items, [&](const Node &Position) {
           return anyNode(Position, NamesCounter);
         });
}

/// Most files have nothing of the kind, and are spared the search for holders.
static bool dealsWithPositions(const Node &Code) {
  return llvm::is_contained({ops::index, ops::unpack, ops::withEntry,
                             ops::slice, ops::removeAt},
                            Code.Function) ||
         (Code.Does == Op::Call &&
          isOneOf(Code.Name, {"zip", "enumerate", "next"}));
}

bool isReadByPosition(const Program &Code, ListOfItem List,
                      bool MayLeaveNothing) {
  if (!anyNode(Code.Body, dealsWithPositions))
    return false;
  llvm::StringSet<> Lists = holdersOf(Code.Body, List);
  return picksFrom(Code.Body, Lists, List.Item, MayLeaveNothing) ||
         picksWhereFound(Code.Body, Lists) ||
         anyLoopOver(Code.Body, List,
                     [&, Counters = countersOf(Code.Body)](
                         const Node &Body, const llvm::StringSet<> &Items) {
                       return walksInStep(Body, Items, Counters, List.Item);
                     });
}

} // namespace cudamigrate::build
