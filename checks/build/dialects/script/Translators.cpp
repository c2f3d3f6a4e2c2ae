#include "checks/build/dialects/script/Translators.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/WholeNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

/// Whether a string in \p Script starts with the word \p Prefix, or with a
/// word such as hipblas of which the script also has CUDA's spelling.
static bool hasVendorString(StringRef Script, StringRef Prefix) {
  return hasNameStart(Script, Prefix, [&](StringRef After) {
    StringRef Before = Script.drop_back(After.size() + Prefix.size());
    if (!Before.ends_with("\"") && !Before.ends_with("'"))
      return false;
    StringRef Stem = After.take_while(
        llvm::isUpper(Prefix.front()) ? llvm::isUpper : llvm::isLower);
    return Stem.empty() || Script.contains_insensitive(("cu" + Stem).str()) ||
           suggests((Prefix + Stem).str(), Convention::OtherVendorSwitch);
  });
}

bool mayTranslate(const SourceFile &Script, const SourceFile &File) {
  StringRef Text = Script.text(), Name = path::filename(File.path());
  auto HasAny = [&](std::initializer_list<StringRef> Parts) {
    return llvm::any_of(Parts,
                        [&](StringRef Each) { return Text.contains(Each); });
  };
  if (!HasAny({".replace(", ".sub("}) || !HasAny({".write", "fileinput"}))
    return false;
  // Many a setup.py lists sources by a pattern, and rewrites some other file.
  return hasName(Text, Name) ||
         (hasPatternFor(Text, path::extension(Name)) &&
          llvm::any_of(
              catalog::ruleNames("other-vendor-prefix"),
              [&](StringRef Prefix) { return hasVendorString(Text, Prefix); }));
}

} // namespace cudamigrate::build
