#include "checks/api/clash/Meeting.h"
#include "checks/cxx/prefilter/Words.h"
#include "checks/cxx/sema/Enclosure.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/rewrite/Announcements.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate {

using namespace cxx;

namespace {

/// How a declaration fares beside the toolkit's of the same name.
enum class Redeclaration : std::uint8_t {
  Harmless,     ///< A prototype, or an overload in a namespace.
  Announcement, ///< A class without its body.
  MayDiffer,    ///< A typedef or function, which can be declared twice.
  Second,
};

Redeclaration classify(const TokenStream &Tokens, const OwnDeclaration &Own,
                       bool IsGlobal) {
  TokenIndex After = Tokens.next(Own.Parts.Name);
  switch (Own.Kind) {
  case OwnDeclaration::Role::Class:
    return Tokens.is(After, tok::semi) ? Redeclaration::Announcement
                                       : Redeclaration::Second;
  case OwnDeclaration::Role::TemplateParameter:
    return Redeclaration::Harmless;
  case OwnDeclaration::Role::TypeAlias:
  case OwnDeclaration::Role::NamespaceAlias:
    return Redeclaration::MayDiffer;
  case OwnDeclaration::Role::Value:
    break;
  }
  if (!Tokens.is(After, tok::l_paren))
    return Redeclaration::Second;
  bool HasBody = Tokens.is(Tokens.next(Tokens.partner(After)), tok::l_brace);
  return HasBody && IsGlobal ? Redeclaration::MayDiffer
                             : Redeclaration::Harmless;
}

/// The name of what \p At declares, with its namespaces; or empty.
std::string nameAtNamespaceScope(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Open = Tokens.parent(At);
  TokenRange Head{statementBegin(Tokens, Open), Open};
  bool IsEnumerator = Tokens.is(Open, tok::l_brace) &&
                      Tokens.is(At - 1, tok::l_brace, tok::comma) &&
                      Tokens.hasWord(Head, "enum") &&
                      Tokens.findWord(Head, {"class", "struct"}) == NoToken;
  std::optional<std::string> Scope =
      namespacesAround(Tokens, IsEnumerator ? Open : At);
  return Scope ? *Scope + Tokens.text(At).str() : "";
}

/// Whether the unit names \p Word other than at its declaration \p Own.
bool isUsedIn(const TranslationUnit &In, const TokenStream &OwnTokens,
              TokenIndex Own) {
  StringRef Word = OwnTokens.text(Own);
  return llvm::any_of(In.files(), [&](const SourceFile *File) {
    return File == &OwnTokens.file()
               ? OwnTokens.hasWord({Own + 1, OwnTokens.size()}, Word)
               : In.index().spells(*File, Word);
  });
}

std::optional<Finding> checkAnnouncement(const SourceUnit &Unit, TokenIndex At,
                                         StringRef Name) {
  auto Headers = [&](Release Under) {
    return catalog::headersVersioning(Name, Under);
  };
  auto Met = api::findMeeting(Unit, At, api::HeadersUnder(Headers));
  if (!Met)
    return std::nullopt;
  Finding Found = api::clashAt(
      Unit, Unit.tokens()[At].Range, Name, *Met,
      isUsedIn(*Met->Context, Unit.tokens(), At) ? Severity::Error
                                                 : Severity::Warning,
      "this declares a second '" + Name +
          "', which makes the name ambiguous; " + "the one that " +
          api::describeArrival(*Met) + " is in an inline namespace");
  rewrite::repairAnnouncement(Unit, At, Name, Found);
  return Found;
}

std::optional<Finding> checkDefinition(const SourceUnit &Unit, TokenIndex At,
                                       StringRef Name, Redeclaration Kind) {
  auto Headers = [&](Release Under) {
    return catalog::headersDeclaring(Name, Under);
  };
  auto Met = api::findMeeting(Unit, At, api::HeadersUnder(Headers));
  if (!Met)
    return std::nullopt;
  // Beside an inline namespace, it is the uses that fail, if there are any.
  bool FailsHere = Kind == Redeclaration::Second && !Name.contains("::");
  Finding Found = api::clashAt(Unit, Unit.tokens()[At].Range, Name, *Met,
                               FailsHere ? Severity::Error : Severity::Warning,
                               "'" + Name + "' clashes with the one that " +
                                   api::describeArrival(*Met));
  Found.ByHand = Name.contains("::")
                     ? "move it out of the toolkit's namespace, or rename it"
                     : "keep it for older toolkits under a version guard, or "
                       "rename it";
  return Found;
}

bool opensToolkitNamespace(StringRef Text) {
  static constexpr StringLiteral Keyword = "namespace";
  for (size_t At = 0; (At = findWord(Text, Keyword, At)) != StringRef::npos;) {
    At += Keyword.size();
    StringRef Rest = Text.substr(At).ltrim();
    // A comment may stand before the name.
    if (Rest.starts_with("/") ||
        catalog::findSymbol(Rest.take_while(isWordChar)))
      return true;
  }
  return false;
}

Findings checkDeclarations(const SourceUnit &Unit, bool Global) {
  const TokenStream &Tokens = Unit.tokens();
  llvm::StringMap<bool> Known;
  auto IsToolkits = [&](StringRef Word) {
    auto [Entry, IsNew] = Known.try_emplace(Word);
    if (IsNew)
      Entry->second =
          !catalog::headersDeclaring(Word, Unit.options().To).empty();
    return Entry->second;
  };
  Findings Found;
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isWord(At) || Tokens.is(At - 1, tok::coloncolon) ||
        Tokens.is(Tokens.parent(At), tok::l_paren) ||
        (Global && !IsToolkits(Tokens.text(At))))
      continue;
    std::optional<OwnDeclaration> Own = ownDeclarationAt(Tokens, At);
    std::string Name = Own ? nameAtNamespaceScope(Tokens, At) : "";
    if (Name.empty() || StringRef(Name).contains("::") == Global)
      continue;
    Redeclaration Kind = classify(Tokens, *Own, Global);
    if (Kind == Redeclaration::Harmless)
      continue;
    if (auto Clash = Kind == Redeclaration::Announcement
                         ? checkAnnouncement(Unit, At, Name)
                         : checkDefinition(Unit, At, Name, Kind))
      Found.push_back(std::move(*Clash));
  }
  return Found;
}

} // namespace

Findings checkGlobalClash(const SourceUnit &Unit) {
  return checkDeclarations(Unit, /*Global=*/true);
}

Findings checkNamespaceClash(const SourceUnit &Unit) {
  if (Unit.options().Prefilters && !opensToolkitNamespace(Unit.file().text()))
    return {};
  return checkDeclarations(Unit, /*Global=*/false);
}

} // namespace cudamigrate
