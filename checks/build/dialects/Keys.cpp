#include "checks/build/dialects/Keys.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Whether \p Text has \p Number, and not as a part of a longer one.
static bool hasNumber(StringRef Text, StringRef Number) {
  for (size_t At = Text.find(Number); At != StringRef::npos;
       At = Text.find(Number, At + 1))
    if ((At == 0 || !llvm::isDigit(Text[At - 1])) &&
        Text.substr(At + Number.size()).take_while(llvm::isDigit).empty())
      return true;
  return false;
}

static bool spellsNumber(const Node &Code, StringRef Number) {
  return anyNode(Code, [&](const Node &Each) {
    return hasNumber(Each.spelling(), Number);
  });
}

/// Whether \p Code compares what is made of \p Names with \p Number, or
/// searches it for that. Filtering a number out asks nothing.
static bool comparesWith(const Node &Code, const llvm::StringSet<> &Names,
                         StringRef Number) {
  bool Compares =
      llvm::is_contained(
          {ops::contains, ops::find, ops::matches, ops::fits, ops::equal},
          Code.Function) ||
      (Code.Function == ops::compare && Code.Args[1].spelling() == "==") ||
      (Code.Function == ops::keepIf && Code.Args[3].spelling() == "1");
  if (!Compares)
    return false;
  const Node &Left = Code.Args[0];
  const Node &Right = Code.Args[Code.Function == ops::compare ? 2 : 1];
  // CMake's if() takes a variable by its bare name.
  auto Reads = [&](const Node &Operand) {
    return isMadeOf(Operand, Names) || anyNode(Operand, [&](const Node &Each) {
             return Each.Does == Op::Dereference &&
                    !Each.Args[0].spelling().empty() &&
                    Names.contains(Each.Args[0].spelling());
           });
  };
  return (Reads(Left) && spellsNumber(Right, Number)) ||
         (Reads(Right) && spellsNumber(Left, Number));
}

bool hasEntryFor(const Program &Code, ListOfItem List, StringRef Number) {
  auto IsKey = [&](const Node &Each) {
    return Each.Does == Op::Item && Each.Args.size() == 2 &&
           spellsNumber(Each.Args[1], Number) &&
           !holdsItem(Each.Args[1], {}, List.Item);
  };
  auto IsVariable = [&](const Node &Each) {
    return (Each.Does == Op::Assign || Each.Does == Op::Default) &&
           spellsNumber(Each.Args[0], Number);
  };
  llvm::StringSet<> Lists = holdersOf(Code.Body, List);
  return anyLoopOver(
      Code.Body, List, [&](const Node &Body, const llvm::StringSet<> &Items) {
        return anyNode(Body, [&](const Node &Each) {
          if (Each.Function == ops::index)
            return isMadeOf(Each.Args[1], Items) &&
                   !isMadeOf(Each.Args[0], Lists) && anyNode(Code.Body, IsKey);
          if (Each.Does == Op::Variable)
            return isMadeOf(Each.Args[0], Items) &&
                   anyNode(Code.Body, IsVariable);
          return comparesWith(Each, Items, Number);
        });
      });
}

} // namespace cudamigrate::build
