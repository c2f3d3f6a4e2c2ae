#include "checks/build/model/Searches.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/Conditions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

bool isRequiredSearch(const Command &Search) {
  return llvm::any_of(Search.Words,
                      [](const Word &Each) { return Each.Text == "REQUIRED"; });
}

bool isOnlyLinked(const Command &Search, const BuildModel &Model) {
  std::string Result = "${" + Search.Words[0].Text + "}";
  bool IsLinked = false, HasOtherUse = false;
  Model.forEachLiveWord([&](const Command &In, const Word &Each) {
    if (In.Root == Search.Root && StringRef(Each.Text).contains(Result))
      (Each.Text == Result &&
               isOneOf(Each.Key, {"LINK_LIBRARIES", "INTERFACE_LINK_LIBRARIES"})
           ? IsLinked
           : HasOtherUse) = true;
  });
  return IsLinked && !HasOtherUse &&
         !hasCondition(
             *Search.Where.File, Model,
             [&](StringRef Text) { return Text == Search.Words[0].Text; },
             [](const Node &) { return true; });
}

bool isSearchTested(const Command &Search, const BuildModel &Model) {
  // Meson's, and those of Python, give their result instead of setting it.
  if (StringRef(Search.Name).contains('.'))
    return Model.languageOf(*Search.Root) == Language::Meson &&
           llvm::any_of(Search.words("required"),
                        [](const Word *Each) { return Each->Text != "1"; });
  return Search.Where &&
         hasCondition(
             *Search.Where.File, Model,
             [&](StringRef Text) { return Text == Search.Words[0].Text; },
             [](const Node &Test) {
               bool Stops = false;
               walk(Test,
                    [&](const Node &Each) { Stops |= Each.Does == Op::Abort; });
               return !Stops;
             });
}

} // namespace cudamigrate::build
