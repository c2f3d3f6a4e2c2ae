#include "checks/build/model/Defines.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

using catalog::Content;

std::optional<std::int64_t> Define::number() const {
  std::int64_t Value = 1;
  if (Text != name() && Text.split('=').second.getAsInteger(0, Value))
    return std::nullopt;
  return Value;
}

std::vector<Define> definesIn(ArrayRef<const Word *> Words) {
  std::vector<Define> Macros;
  bool FollowsOption = false;
  for (const Word *Each : Words) {
    StringRef Text = Each->Text;
    bool IsMacro = std::exchange(FollowsOption, Text == "-D");
    IsMacro |= Text.consume_front("-D") || Text.consume_front("/D") ||
               Text.consume_front("--define-macro=");
    if ((IsMacro || Each->Holds == Content::Definitions) && !Text.empty())
      Macros.push_back(
          {Text, Each->Marks, IsMacro ? "" : StringRef(Each->Key)});
  }
  return Macros;
}

std::vector<Define> definesOf(const Command &Made) {
  std::vector<const Word *> Live;
  for (const Word &Each : Made.Words)
    if (Each.isLive())
      Live.push_back(&Each);
  return definesIn(Live);
}

bool defines(ArrayRef<const Word *> Words, StringRef Macro) {
  return llvm::any_of(definesIn(Words),
                      [&](const Define &Each) { return Each.name() == Macro; });
}

} // namespace cudamigrate::build
