#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Any part counts, as packages bring copies: `pip._vendor.packaging`.
static bool isKnownLibrary(StringRef Module) {
  return llvm::any_of(llvm::split(Module, '.'), [](StringRef Part) {
    return catalog::ruleLists("python-library", Part);
  });
}

ImportedNames::ImportedNames(StringRef Text, ArrayRef<ScriptToken> Tokens) {
  auto Word = [&]() -> StringRef {
    return Tokens.empty() || Tokens[0].Is >= ScriptToken::Newline ||
                   Tokens[0].Is == ScriptToken::String
               ? ""
               : Text.slice(Tokens[0].Begin, Tokens[0].Finish);
  };
  auto Accept = [&](StringRef Wanted) {
    bool IsThere = Word() == Wanted;
    Tokens = Tokens.drop_front(IsThere);
    return IsThere;
  };
  auto TakePath = [&] {
    std::string Path;
    while (
        !Word().empty() &&
        !llvm::is_contained({"import", "as", ",", ";", ")", "from"}, Word())) {
      Path += Word();
      Tokens = Tokens.drop_front();
    }
    return Path;
  };
  while (!Tokens.empty()) {
    std::string From = Accept("from") ? TakePath() : "";
    if (!Accept("import")) {
      Tokens = Tokens.drop_front(!Tokens.empty());
      continue;
    }
    Accept("(");
    do {
      std::string Name = TakePath();
      std::string Bound = Accept("as") ? TakePath() : Name;
      bool IsKnown = isKnownLibrary(From.empty() ? Name : From);
      (IsKnown ? OfLibraries : Foreign)
          .insert(StringRef(Bound).split('.').first);
      if (!IsKnown && From.empty())
        ForeignModules.insert(Bound);
    } while (Accept(","));
  }
  // As where an except falls back on a stand-in.
  for (StringRef Name : OfLibraries.keys()) {
    Foreign.erase(Name);
    ForeignModules.erase(Name);
  }
}

} // namespace cudamigrate::build
