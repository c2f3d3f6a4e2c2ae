#include "checks/toolchain/CcclSupply.h"
#include "checks/conventions/Conventions.h"

namespace cudamigrate::toolchain {

using catalog::Content;

/// The directory of which \p Text, an option or a search path, ends in the
/// "cccl"; or empty.
static StringRef aboveCccl(StringRef Text) {
  if (!Text.consume_back("/cccl") && !Text.consume_back("\\cccl"))
    return "";
  Text = Text.substr(Text.find_last_of(" :=") + 1);
  if (!Text.consume_front("-isystem"))
    Text.consume_front("-I");
  return Text;
}

CcclSupply ccclSupplyOf(const build::Word &Each,
                        const build::ToolkitDirectories &Toolkit) {
  StringRef Text = StringRef(Each.Text).rtrim("/\\");
  StringRef Above = aboveCccl(Text);
  if ((!Above.empty() &&
       Toolkit.kindOf(Above) != build::IncludeDirectory::Other &&
       Toolkit.guessAbout(Above).empty()) ||
      (Each.Holds == Content::Libraries &&
       catalog::contentOf(Text) == Content::Cccl))
    return CcclSupply::Certain;
  bool IsSearched = !Above.empty() || Text.starts_with("-I") ||
                    Text.starts_with("-isystem") ||
                    Each.Holds == Content::Libraries ||
                    Each.Holds == Content::SearchPath ||
                    holdsDirectories(Each) || !build::variableIn(Text).empty();
  return IsSearched && suggests(Text, Convention::Cccl) ? CcclSupply::ByName
                                                        : CcclSupply::None;
}

} // namespace cudamigrate::toolchain
