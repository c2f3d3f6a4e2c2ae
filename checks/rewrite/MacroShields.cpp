#include "checks/rewrite/MacroShields.h"
#include "checks/catalog/Catalog.h"
#include "checks/catalog/Rules.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Helpers.h"
#include <set>

namespace cudamigrate::rewrite {

/// Whether the shielded lines need the macro \p Name: it is the compiler's, the
/// toolkit's or a helper's, or the project maps such a name to another.
static bool mustStayDefined(StringRef Name, Release From) {
  // The device's functions, such as max, have names that anyone may use.
  std::optional<catalog::Symbol> Known = catalog::findSymbol(Name);
  bool IsReserved = Name.starts_with("_");
  return IsReserved || (Known && Known->Library != "device") ||
         catalog::ruleLists("needed-macro", Name) || findHelper(Name, From);
}

std::string setAside(StringRef Name) {
  return ("#pragma push_macro(\"" + Name + "\")\n#undef " + Name + "\n").str();
}

std::string bringBack(StringRef Name) {
  return ("\n#pragma pop_macro(\"" + Name + "\")").str();
}

/// What the files that are compiled with \p File define, each once and sorted.
static const std::set<StringRef> &macrosAround(cxx::SourceIndex &Index,
                                               const SourceFile &File) {
  auto Collect = [&] {
    std::set<StringRef> Names;
    for (const SourceFile *Each : filesCompiledWith(SourceUnit(Index, File))) {
      const TokenStream &Tokens = Index.directives(*Each);
      for (const cxx::Directive &Line : Tokens.directives())
        if (Line.Kind == cxx::DirectiveKind::Define)
          Names.insert(Tokens.text(Line.operands().Begin));
    }
    return Names;
  };
  return Index.rememberAs<std::set<StringRef>>("macros around " + File.path(),
                                               Collect);
}

std::string shieldedFromMacros(cxx::SourceIndex &Index, const SourceFile &File,
                               const Twine &Lines,
                               function_ref<bool(StringRef Name)> Clashes) {
  std::string Before, After;
  for (StringRef Name : macrosAround(Index, File)) {
    if (!Clashes(Name) || mustStayDefined(Name, Index.options().From))
      continue;
    Before += setAside(Name);
    After += bringBack(Name);
  }
  return Before + Lines.str() + After;
}

} // namespace cudamigrate::rewrite
