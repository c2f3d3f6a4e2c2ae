#include "tool/report/Remedies.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::report {

StringRef fixOption(Safety Level) {
  return Level == Safety::Safe ? "--fix" : "--fix --unsafe-fixes";
}

std::string messageWithRemedy(const Finding &Item, StringRef Separator) {
  if (Item.Repair)
    return llvm::join_items("", Item.Message, Separator, "With ",
                            fixOption(Item.Repair->Level), ": ",
                            Item.Repair->Title);
  if (!Item.ByHand.empty())
    return llvm::join_items("", Item.Message, Separator,
                            "By hand: ", Item.ByHand);
  return Item.Message;
}

} // namespace cudamigrate::report
