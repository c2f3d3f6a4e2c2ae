#include "checks/rewrite/NvtxSafety.h"
#include "checks/catalog/Rewrites.h"
#include "checks/catalog/Rules.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Names.h"
#include "checks/rewrite/Recipes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::rewrite {

static bool callsNvtxAt(const TokenStream &Tokens, TokenIndex At) {
  return Tokens.text(At).starts_with("nvtx") &&
         Tokens.is(At + 1, tok::l_paren) &&
         catalog::findSymbol(Tokens.text(At));
}

static bool callsNvtx(const TokenStream &Tokens, TokenRange Code) {
  return llvm::any_of(llvm::seq(Code.Begin, Code.End),
                      [&](TokenIndex At) { return callsNvtxAt(Tokens, At); });
}

/// The functions of the new headers are static.
static void reviewIfNvtxIsInlined(Patch &Edits, const SourceFile &File) {
  cxx::SourceIndex &Index = Edits.unit().index();
  if (!Index.hasWord(File, "inline") || !isCompiledAsC(Index, File))
    return;
  SourceUnit Unit(Index, File);
  const TokenStream &Tokens = Unit.tokens();
  for (TokenIndex Open = 0; Open < Tokens.size(); ++Open) {
    if (!Tokens.is(Open, tok::l_brace) || Tokens.partner(Open) == NoToken ||
        !cxx::functionWithBody(Tokens, Open) ||
        !isInExternalInline(Unit, Open + 1))
      continue;
    TokenRange Body{Open, std::max(Open, Tokens.partner(Open))};
    if (callsNvtx(Tokens, Body) ||
        usesMacroThat(Unit, Body, [](cxx::MacroDefinition Macro) {
          return callsNvtx(*Macro.Tokens, Macro.body());
        }))
      return Edits.review("C compilers warn of NVTX 3's static functions in "
                          "an inline function that is not static");
  }
}

/// The new headers define the functions that the old ones only declared, so
/// they would clash with the project's own, or take their place.
static void refuseIfNvtxIsFaked(Patch &Edits, const SourceFile &File) {
  if (!File.text().contains("nvtx"))
    return;
  cxx::SourceIndex &Index = Edits.unit().index();
  const TokenStream &Tokens = Index.tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    StringRef Word = Tokens.text(At);
    if (auto Known =
            Word.starts_with("nvtx") ? catalog::findSymbol(Word) : std::nullopt)
      Edits.retire(*Known);
    if (!callsNvtxAt(Tokens, At))
      continue;
    StringRef Alias = catalog::aliasTarget(Word, Index.options().From);
    if (isFaked(Index, Word) || (!Alias.empty() && isFaked(Index, Alias)))
      return Edits.refuse(
          byHand("the project defines '" + Word +
                 "' itself, as NVTX 3 does; delete that, and fix again"));
  }
}

/// A static function cannot be weak.
static void refuseIfNvtxIsWeak(Patch &Edits, const SourceFile &File) {
  if (!File.text().contains("weak") || !File.text().contains("nvtx"))
    return;
  const TokenStream &Tokens = Edits.unit().index().tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens.text(At) != "weak" && Tokens.text(At) != "__weak__")
      continue;
    // An attribute stands in two pairs of brackets, before or after the name.
    TokenRange Around{At, At + 2};
    if (TokenIndex Outer = Tokens.parent(Tokens.parent(At));
        !Tokens[At].InDirective && Outer != NoToken)
      for (Around.Begin = cxx::statementBegin(Tokens, Outer);
           !Tokens.is(Around.End, tok::semi, tok::l_brace, tok::eof);)
        ++Around.End;
    for (TokenIndex Each = Around.Begin; Each < Around.End; ++Each)
      if (Tokens.text(Each).starts_with("nvtx") &&
          catalog::findSymbol(Tokens.text(Each)))
        return Edits.refuse(
            byHand("NVTX 3 needs no library, and its functions cannot be weak; "
                   "delete that declaration, and fix again"));
  }
}

static bool isPosixMacro(StringRef Name) {
  static const llvm::StringSet<> All = [] {
    llvm::StringSet<> Names;
    for (StringRef Header : catalog::ruleNames("posix-macros"))
      for (StringRef Each :
           llvm::split(catalog::ruleValue("posix-macros", Header), ' '))
        Names.insert(Each);
    return Names;
  }();
  return All.contains(Name);
}

/// Whether the project gives the word at \p At a meaning that a macro would
/// take. A #define under a condition is there for systems that lack it.
static bool claimsName(const TokenStream &Tokens, TokenIndex At) {
  return isIntroduced(Tokens, At) &&
         (!Tokens[At].InDirective || Conditions::at(Tokens, At).areNone());
}

/// Whether \p At is an enumerator that is declared at file scope.
static bool isGlobalEnumerator(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Open = Tokens.parent(At);
  if (!Tokens.is(Open, tok::l_brace) || Tokens.parent(Open) != NoToken ||
      !Tokens.is(Tokens.previous(At), tok::l_brace, tok::comma))
    return false;
  TokenRange Head{cxx::statementBegin(Tokens, Open), Open};
  return Tokens.hasWord(Head, "enum") &&
         Tokens.findWord(Head, {"class", "struct"}) == NoToken;
}

/// Whether \p At declares what a function of that name cannot stand beside.
/// C++ may overload a function.
static bool clashesWithFunction(cxx::SourceIndex &Index,
                                const TokenStream &Tokens, TokenIndex At) {
  if (Tokens.parent(At) != NoToken)
    return isGlobalEnumerator(Tokens, At);
  return cxx::declarationAt(Tokens, At) &&
         (!Tokens.is(At + 1, tok::l_paren) ||
          (isCompiledAsC(Index, Tokens.file()) &&
           Tokens.is(Tokens.partner(At + 1) + 1, tok::l_brace)));
}

/// The new headers also include those of POSIX.
static void refuseIfPosixNameIsTaken(Patch &Edits, const SourceFile &File) {
  cxx::SourceIndex &Index = Edits.unit().index();
  const TokenStream &Tokens = Index.tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (!Tokens.isWord(At))
      continue;
    if (isPosixMacro(Tokens.text(At))
            ? claimsName(Tokens, At)
            : !Tokens[At].InDirective &&
                  catalog::ruleLists("posix-function", Tokens.text(At)) &&
                  clashesWithFunction(Index, Tokens, At))
      return Edits.refuse(byHand("NVTX 3 declares POSIX's '" + Tokens.text(At) +
                                 "'; rename the project's, and fix again"));
  }
}

/// Whether \p Line includes a header of NVTX 2, itself or through other files.
static bool bringsOldNvtx(cxx::SourceIndex &Index, const TokenStream &Tokens,
                          const cxx::Directive &Line) {
  auto NamesIt = [](const TokenStream &Lines, const cxx::Directive &Each) {
    auto Included = Lines.includedName(Each);
    auto Swap =
        Included ? catalog::findHeaderSwap(Included->Name) : std::nullopt;
    return Swap && Swap->How == catalog::HeaderSwap::Kind::Together;
  };
  const SourceFile *Own = Index.included(Tokens, Line);
  if (!Own)
    return NamesIt(Tokens, Line);
  return llvm::any_of(filesIncludedBy(Index, *Own),
                      [&](const SourceFile *File) {
                        const TokenStream &Lines = Index.directives(*File);
                        return llvm::any_of(Lines.directives(),
                                            [&](const cxx::Directive &Each) {
                                              return NamesIt(Lines, Each);
                                            });
                      });
}

/// Whether \p Line lies in brackets other than those of `extern "C"`.
static bool liesInDeclaration(const TokenStream &Tokens,
                              const cxx::Directive &Line) {
  TokenIndex Code = Line.Tokens.End;
  while (Code < Tokens.size() && Tokens[Code].InDirective)
    ++Code;
  for (TokenIndex Open = Tokens.is(Code, tok::r_brace) ? Tokens.partner(Code)
                                                       : Tokens.parent(Code);
       Open != NoToken; Open = Tokens.parent(Open))
    if (!Tokens.isString(Tokens.previous(Open)))
      return true;
  return false;
}

/// The new headers define functions and include the C library, which would
/// then be declared in that scope alone.
static void refuseIfNvtxIsNested(Patch &Edits, const SourceFile &File) {
  cxx::SourceIndex &Index = Edits.unit().index();
  const TokenStream &Tokens = Index.tokens(File);
  for (const cxx::Directive &Line : Tokens.directives())
    if (Line.Kind == cxx::DirectiveKind::Include &&
        liesInDeclaration(Tokens, Line) && bringsOldNvtx(Index, Tokens, Line))
      return Edits.refuse(
          byHand("NVTX 3 cannot be included within a namespace or function; "
                 "include it at file scope, and fix again"));
}

void vetForNvtx3(Patch &Edits, const SourceFile &File) {
  refuseIfNvtxIsNested(Edits, File);
  refuseIfNvtxIsFaked(Edits, File);
  refuseIfNvtxIsWeak(Edits, File);
  refuseIfPosixNameIsTaken(Edits, File);
  reviewIfNvtxIsInlined(Edits, File);
}

} // namespace cudamigrate::rewrite
