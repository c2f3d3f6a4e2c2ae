#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/catalog/Rules.h"

namespace cudamigrate::build {

/// Packages also bring copies: `pip._vendor.packaging`.
static bool isKnownLibrary(StringRef Module) {
  if (StringRef Copy = Module.split("._vendor.").second; !Copy.empty())
    Module = Copy;
  return catalog::ruleLists("python-library", Module.split('.').first);
}

std::string ImportedNames::originOf(StringRef Name) const {
  StringRef Head = Name.split('.').first;
  if (auto Bound = Origins.find(Head); Bound != Origins.end())
    return Bound->second.front() + Name.drop_front(Head.size()).str();
  auto All = Origins.find("*");
  return Head == Name && All != Origins.end()
             ? (StringRef(All->second.back()).rtrim('*') + Name).str()
             : Name.str();
}

bool ImportedNames::anyOrigin(function_ref<bool(StringRef)> Fits) const {
  return llvm::any_of(Origins, [&](const auto &Each) {
    return llvm::any_of(Each.second, Fits);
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
    // Starlark's load() gives the names after its file, or their aliases.
    if (Tokens[0].Column == 0 && Accept("load") && Accept("(") &&
        Text.slice(Tokens[0].Begin, Tokens[0].Finish).ends_with(".bzl"))
      for (; Tokens.size() > 1 && Word() != ")"; Tokens = Tokens.drop_front())
        if (Tokens[1].Is != ScriptToken::Sign)
          Foreign.insert(Text.slice(Tokens[1].Begin, Tokens[1].Finish));
    std::string From = Accept("from") ? TakePath() : "";
    if (!Accept("import")) {
      Tokens = Tokens.drop_front(!Tokens.empty());
      continue;
    }
    Accept("(");
    do {
      std::string Name = TakePath();
      std::string Bound = Accept("as") ? TakePath() : Name;
      Origins[Bound].push_back(From.empty() ? Name : From + "." + Name);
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
