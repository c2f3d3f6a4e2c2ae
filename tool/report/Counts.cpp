#include "tool/report/Counts.h"
#include "llvm/ADT/Twine.h"

namespace cudamigrate::report {

std::string counted(size_t Count, StringRef Noun) {
  StringRef Plural = Noun.ends_with("x") ? "es" : "s";
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : Plural)).str();
}

std::string firstFew(size_t Count, function_ref<std::string(size_t)> ItemAt) {
  constexpr size_t Named = 3;
  std::string Text;
  for (size_t Index = 0; Index < std::min(Count, Named); ++Index)
    Text += (Index ? ", " : "") + ItemAt(Index);
  if (Count > Named)
    Text += " and " + std::to_string(Count - Named) + " more";
  return Text;
}

} // namespace cudamigrate::report
