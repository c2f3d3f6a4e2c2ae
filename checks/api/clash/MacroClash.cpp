#include "checks/api/clash/Meeting.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/prefilter/Words.h"
#include "checks/rewrite/MacrosAside.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate {

using namespace cxx;

/// The headers in which a macro called \p Name would replace a word.
static catalog::HeaderNames headersSpelling(StringRef Name, Release Under) {
  catalog::HeaderNames Headers = catalog::headersExposing(Name, Under);
  llvm::append_range(Headers, catalog::headersDeclaring(Name, Under));
  return Headers;
}

static bool mayDefineToolkitWord(StringRef Text, Release To) {
  static constexpr StringLiteral Verb = "define";
  for (size_t At = 0; (At = findWord(Text, Verb, At)) != StringRef::npos;) {
    At += Verb.size();
    StringRef Rest = Text.substr(At).ltrim(" \t");
    // A comment or a splice may stand before the name.
    if (Rest.starts_with("/") || Rest.starts_with("\\") ||
        !headersSpelling(Rest.take_while(isWordChar), To).empty())
      return true;
  }
  return false;
}

/// Whether the #define whose name is at \p Own is in force at \p Where.
static bool isInForce(const TranslationUnit &In, const SourceFile &File,
                      const Token &Own, StringRef Name, const Reach &Where) {
  MacroTable::Meanings Meant =
      In.macros().meanings(Name, Where, firstPassOf(Where.Passes));
  return llvm::any_of(Meant.Events, [&](const MacroTable::Event *Each) {
    const MacroDefinition &Macro = Each->Definition;
    return Macro && &Macro.Tokens->file() == &File &&
           (*Macro.Tokens)[Macro.Line->operands().Begin].Range == Own.Range;
  });
}

/// The lines, in any unit, that include a header in which the macro that is
/// defined at \p At replaces a word.
static std::vector<ExternalInclude> exposedIncludes(const SourceUnit &Unit,
                                                    TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  Release To = Unit.options().To;
  catalog::HeaderNames Headers = headersSpelling(Tokens.text(At), To);
  std::vector<ExternalInclude> Found;
  Unit.contexts().find(
      Tokens[At].Range.Begin, [&](const TranslationUnit &In, const Reach &) {
        for (const ExternalInclude &Each : In.externalIncludes())
          if (llvm::any_of(Headers,
                           [&](StringRef Header) {
                             return catalog::bringsIn(Each.Included.Name,
                                                      Header, To);
                           }) &&
              isInForce(In, Unit.file(), Tokens[At], Tokens.text(At),
                        In.reach(*Each.File, Each.Included.Range.Begin)))
            Found.push_back(Each);
        return false;
      });
  return Found;
}

Findings checkMacroClash(const SourceUnit &Unit) {
  Release To = Unit.options().To;
  if (Unit.options().Prefilters &&
      !mayDefineToolkitWord(Unit.file().text(), To))
    return {};
  const TokenStream &Tokens = Unit.tokens();
  Findings Found;
  for (const Directive &Line : Tokens.directives()) {
    TokenIndex At = Line.operands().Begin;
    StringRef Name = Tokens.text(At);
    if (Line.Kind != DirectiveKind::Define ||
        headersSpelling(Name, To).empty() ||
        Tokens.text(Tokens.macroBody(Line)) == Name)
      continue;
    // A macro with parameters replaces only a word that a '(' follows.
    std::optional<catalog::Symbol> Symbol = catalog::findSymbol(Name);
    if (Tokens.macroParameters(Line) &&
        !(Symbol && Symbol->Kind == catalog::SymbolKind::Function))
      continue;
    auto Arrives = [&](const TranslationUnit &In, const Reach &Own,
                       Release Under) -> std::optional<Arrival> {
      for (StringRef Header : headersSpelling(Name, Under))
        if (std::optional<Arrival> First = arrivalOf(In, Header, Under, &Own);
            First && isInForce(In, Unit.file(), Tokens[At], Name, First->Where))
          return First;
      return std::nullopt;
    };
    if (auto Met = api::findMeeting(Unit, At, api::ArrivalUnder(Arrives))) {
      Found.push_back(api::clashAt(
          Unit, Tokens[At].Range, Name, *Met, Severity::Warning,
          "the macro '" + Name + "' replaces a word in the code that " +
              api::describeArrival(*Met)));
      if (auto Includes = exposedIncludes(Unit, At); !Includes.empty())
        rewrite::repairMacroClash(Unit, At, Includes, Found.back());
      else
        Found.back().ByHand = "rename the macro";
    }
  }
  return Found;
}

} // namespace cudamigrate
