#include "checks/core/Check.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/SourceUnit.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/LibraryCopies.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/cxx/sema/ToolkitHeaders.h"
#include "checks/rewrite/Rewrite.h"
#include "checks/toolchain/LosingIncludes.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate {

using namespace cxx;

namespace {

/// Why the header may bring in names that the catalog does not know of; or
/// empty. A plain <name> is the system's, and brings in none.
std::string doubtAbout(const IncludedName &Included, Release Under) {
  StringRef Name = Included.Name;
  if (catalog::knowsIncludesOf(Name, Under))
    return {};
  std::optional<catalog::Header> Known = catalog::findHeader(Name);
  bool IsUnderstood =
      !Name.contains('/') ? Included.IsAngled || Known : isSystemHeader(Name);
  return IsUnderstood ? "" : ("<" + Name + "> may bring it in").str();
}

std::string doubtAboutIncludes(const TranslationUnit &Unit) {
  for (const ExternalInclude &Each : Unit.externalIncludes())
    if (std::string Doubt = doubtAbout(Each.Included, Unit.toolkit());
        !Doubt.empty())
      return Doubt;
  for (const SourceFile *File : Unit.files()) {
    const TokenStream &Lines = Unit.index().directives(*File);
    for (const Directive &Line : Lines.directives())
      if (Line.Kind == DirectiveKind::Include && !Lines.includedName(Line) &&
          Unit.reach(*File, Lines[Line.Tokens.Begin].Range.Begin).Passes)
        return "an #include of a macro may bring it in";
  }
  return {};
}

bool provides(const TranslationUnit &Unit, StringRef Name, Release Under) {
  return arrivalOfAny(Unit, catalog::headersDeclaring(Name, Under), Under)
      .has_value();
}

/// Whether the file brings in \p Name whatever includes it. Asked first, as it
/// spares reading the includers.
bool providesByItself(const SourceUnit &Unit, StringRef Name) {
  Release To = Unit.options().To;
  const TokenStream &Tokens = Unit.tokens();
  catalog::HeaderNames Declaring = catalog::headersDeclaring(Name, To);
  for (const Directive &Line : Tokens.directives())
    if (std::optional<IncludedName> Included = Tokens.includedName(Line))
      for (StringRef Header : Declaring)
        if (catalog::bringsIn(Included->Name, Header, To))
          return true;
  return provides(Unit.contexts().alone(), Name, To);
}

/// Spares a header its includers, each of which would have to be read.
bool isLostInNoIncluder(const SourceUnit &Unit, StringRef Name) {
  return Unit.file().language() == Language::Header &&
         Unit.options().Prefilters &&
         !toolchain::anyIncludeMayLose(Unit.index(), Name);
}

/// The release in which the includes of \p Unit stopped bringing in \p Name.
std::optional<Release> lostIn(const TranslationUnit &Unit, StringRef Name) {
  auto Search = [&]() -> std::optional<Release> {
    std::optional<Release> Lost;
    for (Release Earlier : llvm::reverse(catalog::releases())) {
      if (Earlier > Unit.toolkit())
        continue;
      if (provides(Unit, Name, Earlier))
        return Lost;
      Lost = Earlier;
    }
    return std::nullopt;
  };
  return Unit.memo().get<std::optional<Release>>("loss of " + Name, Search);
}

/// Whether the project has a namespace of the same name with that member, or a
/// copy of the library.
bool isProjects(const SourceUnit &Unit, const TranslationUnit &In,
                const catalog::Symbol &Symbol) {
  return llvm::any_of(Unit.ownNames(In).named(Symbol.unqualifiedName()),
                      [&](const OwnDeclaration &Each) {
                        return Each.Scope == OwnDeclaration::Level::Namespace &&
                               (endsInName(Symbol.scope(), Each.Owner) &&
                                !Each.Owner.empty());
                      }) ||
         llvm::any_of(In.files(), [&](const SourceFile *File) {
           return libraryCopiedBy(Unit.index(), *File) == Symbol.Library;
         });
}

void addInclude(const SourceUnit &Unit, TokenIndex Use, StringRef Home,
                Finding &Found) {
  std::optional<catalog::Header> Known = catalog::findHeader(Home);
  if (Known && Known->Life.usableIn(Unit.options().From))
    rewrite::repairMissingInclude(Unit, Use, *Known, Found);
  else
    Found.ByHand = "no one #include serves every release; include <" +
                   Home.str() + "> under a version guard";
}

/// The name that ends at \p At, as the catalog would spell it.
std::string spelledName(const TokenStream &Tokens, TokenRange Spelling) {
  std::string Name;
  for (TokenIndex At = Spelling.Begin; At < Spelling.End; ++At)
    Name += Tokens.text(At);
  return StringRef(Name).ltrim(':').str();
}

} // namespace

Findings checkMissingInclude(const SourceUnit &Unit) {
  const TokenStream &Tokens = Unit.tokens();
  const Options &Opts = Unit.options();
  Findings Found;
  llvm::StringSet<> Provided;
  for (TokenIndex At = 2; At < Tokens.size(); ++At) {
    if (!Tokens.is(At - 1, tok::coloncolon) || !Tokens.isWord(At))
      continue;
    TokenRange Spelling = qualifiedName(Tokens, At);
    std::string Name = spelledName(Tokens, Spelling);
    StringRef Home = catalog::homeOf(Name, Opts.To);
    std::optional<catalog::Symbol> Symbol =
        Home.empty() ? std::nullopt : catalog::findSymbol(Name);
    if (!Symbol || Provided.contains(Name))
      continue;
    if (isLostInNoIncluder(Unit, Name) || providesByItself(Unit, Name)) {
      Provided.insert(Name);
      continue;
    }
    const TranslationUnit *Broken = Unit.contexts().find(
        Tokens[At].Range.Begin, [&](const TranslationUnit &In, const Reach &) {
          return lostIn(In, Name) && !isProjects(Unit, In, *Symbol);
        });
    if (!Broken)
      continue;

    std::string Doubt = Unit.doubtAbout(At);
    if (Doubt.empty())
      Doubt = doubtAboutIncludes(*Broken);
    Finding &New = Found.emplace_back(toolchain::findingAt(
        {&Unit.file(), Tokens.bytes(Spelling)}, Severity::Error, Name,
        "'" + Name + "' no longer arrives through the other headers in CUDA " +
            lostIn(*Broken, Name).value_or(Opts.To).str() + "; include <" +
            Home + ">"));
    if (!Doubt.empty())
      lowerByDoubt(New, Doubt);
    // Each line may lack another header.
    New.Cause.clear();
    New.Library = Symbol->Library;
    New.FailsUnderFrom = Opts.FromWasGiven &&
                         !provides(*Broken, Name, Opts.From) &&
                         Unit.isLiveUnder(Opts.From, At);
    addInclude(Unit, At, Home, New);
  }
  return Found;
}

} // namespace cudamigrate
