#include "checks/build/model/Links.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/TextSearch.h"
#include "checks/core/WholeNames.h"

namespace cudamigrate::build {

LinkForm linkFormOf(StringRef Library, const Command &In, const Word &Each) {
  StringRef Text = Each.Text;
  if (!containsText(Text, Library))
    return LinkForm::None;
  size_t At = Text.rfind(Library);
  bool IsListed = Each.Holds == catalog::Content::Libraries;
  StringRef Before = Text.take_front(At);
  StringRef After = Text.substr(At + Library.size());
  if (After.empty() &&
      (Before == "-l" || Before.ends_with(",-l") || Before == "--library=" ||
       (Before.contains("rustc-link-lib=") && Before.ends_with("="))))
    return LinkForm::Flag;
  if (After.empty() && Before == "CUDA::" && IsListed)
    return LinkForm::Target;
  if (Before == "${CUDA_" && After == "_LIBRARY}" && IsListed)
    return LinkForm::FindVariable;
  if (isOneOf(Before, {"", "lib"}) &&
      isOneOf(After, {"", ".so", ".a", "64_1"}) &&
      catalog::ruleLists("library-search", functionOf(In)))
    return LinkForm::Search;
  if (Text == Library && In.Name == "dependency" && Each.Key == "modules" &&
      !isBorrowed(In, In.Name))
    return LinkForm::Module;
  if (Text == Library) {
    bool FollowsFlag =
        &Each != In.Words.data() && std::prev(&Each)->Text == "-l";
    return FollowsFlag || IsListed ? LinkForm::Bare : LinkForm::None;
  }
  bool IsLinked = IsListed || In.presumedProgram() != Tool::Unknown;
  bool IsFile =
      (endsInName(Before, "lib") && isOneOf(After, {".so", ".a", ".lib"})) ||
      (endsBeforeName(Before) && isOneOf(After, {".lib", "64_1.lib"}));
  return IsLinked && IsFile ? LinkForm::File : LinkForm::None;
}

} // namespace cudamigrate::build
