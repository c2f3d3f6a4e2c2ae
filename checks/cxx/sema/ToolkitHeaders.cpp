#include "checks/cxx/sema/ToolkitHeaders.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::cxx {

bool setsMacro(const TranslationUnit &Unit, StringRef Macro) {
  const MacroTable &Macros = Unit.macros();
  return !Macros.meanings(Macro, Macros.atEnd(), HostPass).Events.empty() ||
         Unit.buildDefines(Macro);
}

bool mayBeKeptOut(StringRef Header) {
  return llvm::any_of(catalog::ruleNames("keeps-out"), [&](StringRef Macro) {
    return Header.starts_with(catalog::ruleValue("keeps-out", Macro));
  });
}

static bool isKeptOut(const TranslationUnit &Unit, StringRef Header) {
  return llvm::any_of(catalog::ruleNames("keeps-out"), [&](StringRef Macro) {
    return Header.starts_with(catalog::ruleValue("keeps-out", Macro)) &&
           setsMacro(Unit, Macro);
  });
}

std::optional<Arrival> arrivalOf(const TranslationUnit &Unit, StringRef Header,
                                 Release Under, const Reach *Beside) {
  if (Unit.language() == Language::Cuda &&
      catalog::bringsIn(IncludedByNvcc, Header, Under)) {
    Reach Everywhere;
    Everywhere.Passes = ~PassSet(0);
    return Arrival{IncludedByNvcc, Everywhere};
  }
  for (const auto &[File, Included] : Unit.externalIncludes()) {
    if (!catalog::bringsIn(Included.Name, Header, Under) ||
        (Included.Name != Header && isKeptOut(Unit, Header)))
      continue;
    Reach Where = Unit.reach(*File, Included.Range.Begin);
    if (!Beside || implies(Where.Assumed, Beside->Assumed) != Truth::False)
      return Arrival{Included.Name, Where};
  }
  return std::nullopt;
}

std::optional<Arrival> arrivalOfAny(const TranslationUnit &Unit,
                                    ArrayRef<StringRef> Headers,
                                    Release Under) {
  for (StringRef Header : Headers)
    if (std::optional<Arrival> Found = arrivalOf(Unit, Header, Under))
      return Found;
  return std::nullopt;
}

} // namespace cudamigrate::cxx
