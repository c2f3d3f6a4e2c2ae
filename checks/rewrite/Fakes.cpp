#include "checks/rewrite/Fakes.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

/// Whether parameters and a body follow \p Name.
static bool startsDefinition(const TokenStream &Tokens, TokenIndex Name) {
  TokenIndex At =
      Tokens.is(Name + 1, tok::l_paren) ? Tokens.partner(Name + 1) : NoToken;
  if (At == NoToken)
    return false;
  // Past `noexcept`, `throw()` or a trailing return type.
  for (++At; Tokens.is(At, tok::raw_identifier, tok::arrow, tok::l_paren,
                       tok::r_paren, tok::l_brace) &&
             Tokens[At].InDirective == Tokens[Name].InDirective;
       ++At)
    if (Tokens.is(At, tok::l_brace))
      return true;
  return Tokens.is(Tokens.next(Tokens.partner(Name + 1)), tok::l_brace);
}

static bool isAtFileScope(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Scope = Tokens.parent(At);
  return !Tokens[At].InDirective &&
         (Scope == NoToken || Tokens.isString(Tokens.previous(Scope)));
}

static bool definesForLinker(const TokenStream &Tokens, TokenIndex Name) {
  return isAtFileScope(Tokens, Name) && startsDefinition(Tokens, Name) &&
         !Tokens.is(Name - 1, tok::coloncolon) &&
         Tokens.findWord({cxx::statementBegin(Tokens, Name), Name},
                         {"static", "inline", "template"}) == NoToken;
}

/// Whether \p Macro may define a function whose name is \p Prefix and one of
/// its arguments. One that the project lacks may be a library of fakes'.
static bool writesFunction(cxx::SourceIndex &Index, StringRef Macro,
                           StringRef Prefix) {
  auto Definitions = allDefinitionsOf(Index, Macro);
  if (Definitions.empty())
    return Prefix.empty() && Macro != "decltype" && !Macro.starts_with("__") &&
           Macro != "typeof";
  return llvm::any_of(Definitions, [&](cxx::MacroDefinition Each) {
    const TokenStream &Tokens = *Each.Tokens;
    auto Parameters = Tokens.macroParameters(*Each.Line);
    for (TokenIndex At = Each.body().Begin; Parameters && At < Each.body().End;
         ++At)
      if (llvm::is_contained(*Parameters, Tokens.text(At)) &&
          startsDefinition(Tokens, At) &&
          (Tokens.is(At - 1, tok::hashhash) ? Tokens.text(At - 2) : "") ==
              Prefix)
        return true;
    return false;
  });
}

/// Whether \p Name is given to such a macro, itself or as an entry of a list.
static bool isDefinedByMacro(cxx::SourceIndex &Index, const TokenStream &Tokens,
                             TokenIndex Name, StringRef Prefix) {
  TokenIndex Open = Tokens.parent(Name);
  if (!Tokens.is(Open, tok::l_paren) || !Tokens.isWord(Open - 1) ||
      !Tokens.is(Name - 1, tok::l_paren, tok::comma) ||
      !Tokens.is(Name + 1, tok::r_paren, tok::comma))
    return false;
  const cxx::Directive *Line = Tokens.directiveAround(Name);
  if (!Line)
    return isAtFileScope(Tokens, Open - 1) &&
           !cxx::declarationAt(Tokens, Open - 1) &&
           !Tokens.is(Tokens.previous(Open - 1), tok::equal, tok::greater,
                      tok::coloncolon) &&
           writesFunction(Index, Tokens.text(Open - 1), Prefix);
  return Line->Kind == cxx::DirectiveKind::Define &&
         anyOccurrence(Index, Tokens.text(Line->operands().Begin),
                       [&](const TokenStream &User, TokenIndex List) {
                         return isAtFileScope(User, List) &&
                                User.is(List + 1, tok::l_paren) &&
                                User.isWord(List + 2) &&
                                User.is(List + 3, tok::r_paren) &&
                                Index.isMacroOfProject(User.text(List + 2)) &&
                                writesFunction(Index, User.text(List + 2),
                                               Prefix);
                       });
}

/// How many sources define \p Function after \p Prefix, also by the name that
/// the linker sees with the release \p Under.
static size_t searchDefiners(cxx::SourceIndex &Index, StringRef Prefix,
                             StringRef Function, Release Under) {
  llvm::SmallPtrSet<const SourceFile *, 2> Files;
  for (StringRef Name : {Function, catalog::aliasTarget(Function, Under)}) {
    if (Name.empty())
      continue;
    anyOccurrence(Index, Index.save((Prefix + Name).str()),
                  [&](const TokenStream &Tokens, TokenIndex At) {
                    if (definesForLinker(Tokens, At))
                      Files.insert(&Tokens.file());
                    return false;
                  });
    anyOccurrence(Index, Index.save(Name),
                  [&](const TokenStream &Tokens, TokenIndex At) {
                    if (isDefinedByMacro(Index, Tokens, At, Prefix))
                      Files.insert(&Tokens.file());
                    return false;
                  });
  }
  return Files.size();
}

static size_t countDefiners(cxx::SourceIndex &Index, StringRef Prefix,
                            StringRef Function, Release Under) {
  return Index.rememberAs<size_t>(
      "definers of " + Prefix + " " + Function + " under " + Under.str(),
      [&] { return searchDefiners(Index, Prefix, Function, Under); });
}

/// What stands before a function's name in a linker's wrapper, and in any fake.
static constexpr StringLiteral WrapPrefix = "__wrap_";
static constexpr StringLiteral FakePrefixes[] = {"", WrapPrefix};

bool isFaked(cxx::SourceIndex &Index, StringRef Function) {
  return llvm::any_of(FakePrefixes, [&](StringRef Prefix) {
    return countDefiners(Index, Prefix, Function, Index.options().From) > 0;
  });
}

/// Whether a macro of the unit always sends \p Function elsewhere, as a
/// loader's does.
static bool isRedirected(const SourceUnit &Unit, StringRef Function) {
  return llvm::any_of(
      allDefinitionsOf(Unit.index(), Function),
      [&](cxx::MacroDefinition Macro) {
        return Conditions::at(*Macro.Tokens, Macro.Line->Tokens.Begin)
                   .areNone() &&
               !Macro.Tokens->hasWord(Macro.body(), Function) &&
               llvm::is_contained(Unit.includedFiles(), &Macro.Tokens->file());
      });
}

/// Whether assembly has \p Function, as a stub that forwards it does.
static bool isInAssembly(cxx::SourceIndex &Index, StringRef Function) {
  return llvm::any_of(
      cxx::otherTextsWith(Index, Function), [](const SourceFile *File) {
        return llvm::is_contained(
            {".s", ".asm"}, llvm::sys::path::extension(File->path()).lower());
      });
}

/// Whether a pragma lets a program be linked without \p Function.
static bool isDeclaredWeak(cxx::SourceIndex &Index, StringRef Function) {
  return Index.remember("weak " + Function, [&] {
    return anyOccurrence(Index, Index.save(Function),
                         [](const TokenStream &Tokens, TokenIndex At) {
                           return Tokens[At].InDirective &&
                                  Tokens.text(At - 1) == "weak" &&
                                  Tokens.text(At - 2) == "pragma";
                         });
  });
}

void requireFakeOf(Patch &Edits, StringRef Old, StringRef New) {
  cxx::SourceIndex &Index = Edits.unit().index();
  // Each fake may be linked into a program of its own.
  auto LacksLike = [&](StringRef Prefix) {
    size_t Fakes = countDefiners(Index, Prefix, Old, Index.options().From);
    return Fakes > 0 &&
           countDefiners(Index, Prefix, New, Index.options().To) < Fakes;
  };
  // A CPU build may define a removed function away on its command line.
  auto Symbol = catalog::findSymbol(Old);
  bool IsDefinedAway = Symbol && !Symbol->Life.usableIn(Index.options().To) &&
                       Index.anyBuildDefines(Old) &&
                       !Index.anyBuildDefines(New);
  bool IsLoaded = Symbol && Symbol->Life.usableIn(Index.options().To) &&
                  isRedirected(Edits.unit(), Old) &&
                  !isRedirected(Edits.unit(), New);
  Edits.retire({Index.save(Old), "", catalog::SymbolKind::Function, {}});
  if (isDeclaredWeak(Index, Old) && !isDeclaredWeak(Index, New))
    Edits.refuse(byHand("'" + Old + "' is a weak symbol but '" + New +
                        "' is not; make it one too, and fix again"));
  if (IsDefinedAway || IsLoaded ||
      (isInAssembly(Index, Old) && !isInAssembly(Index, New)) ||
      llvm::any_of(FakePrefixes, LacksLike))
    Edits.refuse(byHand("the project defines its own '" + Old + "' but no '" +
                        New + "'; define that too, and fix again"));
}

} // namespace cudamigrate::rewrite
