#include "checks/build/dialects/Floors.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

/// The variable that \p Condition requires one of \p Items to reach; or empty.
static std::string boundIn(const Node &Condition,
                           const llvm::StringSet<> &Items) {
  ArrayRef<Node> Args = Condition.Args;
  if (Condition.Does == Op::And) {
    std::string Left = boundIn(Args[0], Items);
    return Left.empty() ? boundIn(Args[1], Items) : Left;
  }
  bool IsNegated = Condition.Function == ops::negate;
  const Node &Test = IsNegated ? Args[0] : Condition;
  return Test.Function == ops::compare &&
                 Test.Args[1].spelling() == (IsNegated ? "<" : ">=") &&
                 isMadeOf(Test.Args[0], Items) &&
                 Test.Args[2].Does == Op::Variable
             ? Test.Args[2].Args[0].spelling()
             : "";
}

static bool doesSomething(const Node &Code) {
  return Code.Does != Op::Block || !Code.Args.empty();
}

std::string floorOf(const Program &Code, ListOfItem List) {
  std::string Floor;
  anyLoopOver(Code.Body, List,
              [&](const Node &Body, const llvm::StringSet<> &Items) {
                const Node *Only = &Body;
                while (Only->Does == Op::Block &&
                       llvm::count_if(Only->Args, doesSomething) == 1)
                  Only = &*llvm::find_if(Only->Args, doesSomething);
                if (Only->Does == Op::If &&
                    llvm::count_if(Only->Args, doesSomething) == 2)
                  Floor = boundIn(Only->Args[0], Items);
                return !Floor.empty();
              });
  return Floor;
}

} // namespace cudamigrate::build
