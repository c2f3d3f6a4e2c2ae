#include "checks/rewrite/Placement.h"
#include "checks/catalog/Rewrites.h"
#include "checks/catalog/Rules.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/Shipping.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cudamigrate::rewrite {

using cxx::Directive;
using cxx::DirectiveKind;

static TokenIndex codeBefore(const TokenStream &Tokens, TokenIndex At) {
  do
    --At;
  while (At != NoToken && Tokens[At].InDirective);
  return At;
}

bool standsInScope(const TokenStream &Tokens, TokenIndex At, TokenIndex Scope) {
  TokenIndex Before = codeBefore(Tokens, At);
  if (Before == Scope || Before == NoToken)
    return Before == Scope;
  // A macro such as BEGIN_NAMESPACE, or a function's head, ends otherwise.
  if (Tokens.is(Before, tok::r_brace) && Tokens.partner(Before) != NoToken)
    return Tokens.parent(Tokens.partner(Before)) == Scope;
  return Tokens.is(Before, tok::semi) && Tokens.parent(Before) == Scope;
}

TokenIndex outermostBegin(const TokenStream &Tokens, TokenIndex At,
                          TokenIndex Scope) {
  if (const Directive *Line = Tokens.directiveAround(At))
    At = Line->Tokens.Begin;
  while (!standsInScope(Tokens, At, Scope))
    At = codeBefore(Tokens, At);
  return At;
}

bool includesToolkit(const TokenStream &Tokens, TokenRange Range) {
  return llvm::any_of(Tokens.directives(), [&](const Directive &Line) {
    auto Included = Tokens.includedName(Line);
    return Range.contains(Line.Tokens.Begin) && Included &&
           catalog::findHeader(Included->Name);
  });
}

static TokenIndex outermostBracket(const TokenStream &Tokens, TokenIndex Site) {
  TokenIndex Outermost = codeBefore(Tokens, Site + 1);
  while (Tokens.parent(Outermost) != NoToken)
    Outermost = Tokens.parent(Outermost);
  return Outermost;
}

static bool opensLinkageBlock(const TokenStream &Tokens, TokenIndex At) {
  return Tokens.is(At, tok::l_brace) && Tokens.isString(At - 1);
}

TokenIndex linkageBlockWithLibrary(const TokenStream &Tokens, TokenIndex Site) {
  TokenIndex Outermost = outermostBracket(Tokens, Site);
  return opensLinkageBlock(Tokens, Outermost) &&
                 includesToolkit(Tokens, {Outermost, Site})
             ? Outermost
             : NoToken;
}

static bool includesLibrary(const SourceUnit &Unit, StringRef Library) {
  auto Version = catalog::guardMacro(Library);
  if (!Version)
    Version = catalog::guardMacro("runtime");
  if (Unit.includes(Version->Header) ||
      (Unit.isAlwaysCuda() &&
       Version->Name == catalog::guardMacro("runtime")->Name))
    return true;
  // Any header of a template library defines its version.
  return Version->Header.contains('/') &&
         llvm::any_of(Unit.externalIncludes(),
                      [&](const cxx::ExternalInclude &Each) {
                        auto Known = catalog::findHeader(Each.Included.Name);
                        return Known && Known->Library == Library;
                      });
}

/// Whether \p Line may expand the macro that it names at \p At.
static bool expandsIn(const TokenStream &Tokens, const Directive &Line,
                      TokenIndex At) {
  if (Line.Kind == DirectiveKind::Define)
    return Tokens.macroBody(Line).contains(At);
  return (Line.Kind == DirectiveKind::If || Line.Kind == DirectiveKind::Elif) &&
         Tokens.text(At - 1 - Tokens.is(At - 1, tok::l_paren)) != "defined";
}

/// \p At, or if an #elif holds it, the #if before which its needs must be met.
static TokenIndex outsideArms(const TokenStream &Tokens, TokenIndex At) {
  const Directive *Line = Tokens.directiveAround(At);
  if (!Line || Line->Kind != DirectiveKind::Elif)
    return At;
  for (int Depth = 1; Depth > 0 && Line != Tokens.directives().begin();) {
    --Line;
    Depth += (Line->Kind == DirectiveKind::Endif) - Line->opensConditional();
  }
  return Line->Tokens.Begin;
}

SmallVector<Place> inclusionsOf(cxx::SourceIndex &Index,
                                const SourceFile &File) {
  SmallVector<Place> Found;
  for (StringRef Path : Index.includers(File.path())) {
    const SourceFile *Includer = Index.workspace().tryOpen(Path);
    if (!Includer)
      continue;
    const TokenStream &Lines = Index.directives(*Includer);
    for (const Directive &Line : Lines.directives())
      if (Index.included(Lines, Line) == &File)
        Found.push_back({Includer, Index.tokens(*Includer).tokenAt(
                                       Lines.bytes(Line.Tokens).Begin)});
  }
  return Found;
}

namespace {

class PlaceFinder {
public:
  PlaceFinder(cxx::SourceIndex &Index, StringRef Library)
      : Index(Index), Library(Library) {}

  Expected<SmallVector<Place, 1>> find(Place Site) {
    SmallVector<Place, 1> Found;
    add(Site);
    while (!Pending.empty()) {
      Place Next = Pending.pop_back_val();
      const TokenStream &Tokens = Index.tokens(*Next.File);
      const Directive *Line = Tokens.directiveAround(Next.At);
      if (Line && Line->Kind == DirectiveKind::Define &&
          !followsLibrary(Tokens, *Line)) {
        if (Next.File->language() == Language::Header &&
            leavesTheTree(Index, *Next.File))
          return byHand("other projects may use this macro, and the header "
                        "does not include the library; include it first, and "
                        "fix again");
        addUsesOf(Tokens.text(Line->operands().Begin), *Next.File);
        continue;
      }
      Nesting Within = nestingOf(*Next.File);
      if (Within == Nesting::Declaration ||
          (Within == Nesting::Linkage && !hasCLibrary(*Next.File))) {
        for (Place Inclusion : inclusionsOf(Index, *Next.File))
          add(Inclusion);
      } else if (getsLibraryLate(Tokens, Next.At)) {
        return byHand("the library is included within the declaration around "
                      "it; include it before that, and fix again");
      } else {
        Found.push_back({Next.File, outsideArms(Tokens, Next.At),
                         Within == Nesting::Linkage});
      }
    }
    return Found;
  }

private:
  enum class Nesting : std::uint8_t { None, Linkage, Declaration };

  void add(Place Next) {
    if (Seen.insert({Next.File, Next.At}).second)
      Pending.push_back(Next);
  }

  bool hasLibrary(const SourceFile &File) {
    return Index.remember(File.path() + " includes " + Library, [&] {
      return includesLibrary(SourceUnit(Index, File), Library);
    });
  }

  bool followsLibrary(const TokenStream &Tokens, const Directive &Define) {
    return hasLibrary(Tokens.file()) &&
           llvm::none_of(Tokens.directives(), [&](const Directive &Line) {
             return Line.Kind == DirectiveKind::Include && &Line > &Define;
           });
  }

  void addUsesOf(StringRef Macro, const SourceFile &Home) {
    std::vector<const SourceFile *> Near =
        filesCompiledWith(SourceUnit(Index, Home));
    anyOccurrence(Index, Macro, [&](const TokenStream &Tokens, TokenIndex At) {
      const Directive *Line = Tokens.directiveAround(At);
      if (llvm::is_contained(Near, &Tokens.file()) &&
          (!Line || expandsIn(Tokens, *Line, At)))
        add({&Tokens.file(), At});
      return false;
    });
  }

  /// The most that stands around an #include which leads to \p File.
  Nesting nestingOf(const SourceFile &File) {
    return Index.rememberAs<Nesting>("nesting of " + File.path(),
                                     [&] { return findNestingOf(File); });
  }

  Nesting findNestingOf(const SourceFile &File) {
    Nesting Most = Nesting::None;
    for (const SourceFile *Each : filesIncluding(Index, File))
      for (Place Inclusion : inclusionsOf(Index, *Each)) {
        const TokenStream &Tokens = Index.tokens(*Inclusion.File);
        if (standsInScope(Tokens, Inclusion.At))
          continue;
        TokenIndex Block = outermostBracket(Tokens, Inclusion.At);
        if (!opensLinkageBlock(Tokens, Block) ||
            !standsInScope(Tokens, Inclusion.At, Block))
          return Nesting::Declaration;
        Most = Nesting::Linkage;
      }
    return Most;
  }

  /// Whether \p File includes the library, and that is one of C.
  bool hasCLibrary(const SourceFile &File) {
    return !catalog::ruleLists("cccl-library", Library) && hasLibrary(File);
  }

  /// Whether a file of the project brings in the library between the start of
  /// the declaration around \p Site and \p Site, and nothing did before.
  bool getsLibraryLate(const TokenStream &Tokens, TokenIndex Site) {
    if (linkageBlockWithLibrary(Tokens, Site) != NoToken ||
        (Library == "runtime" && Tokens.file().language() == Language::Cuda))
      return false;
    TokenIndex Begin = outermostBegin(Tokens, Site, NoToken);
    for (const Directive &Line : Tokens.directives()) {
      auto Included = Tokens.includedName(Line);
      if (!Included || Line.Tokens.Begin > Site)
        continue;
      const SourceFile *Own = Index.findInclude(Tokens.file(), *Included, {});
      auto Known = catalog::findHeader(Included->Name);
      if (Own ? !SourceUnit(Index, *Own).externalIncludes().empty() &&
                    hasLibrary(*Own)
              : Known && Known->Library == Library)
        return Own && Line.Tokens.Begin > Begin;
    }
    return false;
  }

  cxx::SourceIndex &Index;
  StringRef Library;
  SmallVector<Place> Pending;
  std::set<std::pair<const SourceFile *, TokenIndex>> Seen;
};

} // namespace

Expected<SmallVector<Place, 1>> placesFor(const SourceUnit &Unit,
                                          TokenIndex Site, StringRef Library) {
  return PlaceFinder(Unit.index(), Library).find({&Unit.file(), Site});
}

} // namespace cudamigrate::rewrite
