#include "checks/rewrite/NvtxSafety.h"
#include "checks/catalog/Rewrites.h"
#include "checks/catalog/Rules.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/PosixNames.h"
#include "checks/rewrite/Pragmas.h"
#include "checks/rewrite/Recipes.h"
#include "llvm/ADT/Sequence.h"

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
  if (!containsText(File.text(), "nvtx"))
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
    if (isFaked(Index, Word) || (!Alias.empty() && isFaked(Index, Alias)) ||
        (!cxx::otherTextsWith(Index, ("D" + Word).str()).empty() &&
         Index.anyBuildDefines(Word)))
      return Edits.refuse(
          byHand("the project defines '" + Word +
                 "' itself, as NVTX 3 does; delete that, and fix again"));
  }
}

/// A static function cannot be weak.
static void refuseIfNvtxIsWeak(Patch &Edits, const SourceFile &File) {
  if (!containsText(File.text(), "weak") || !containsText(File.text(), "nvtx"))
    return;
  const TokenStream &Tokens = Edits.unit().index().tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens.text(At) != "weak" && Tokens.text(At) != "__weak__")
      continue;
    // An attribute stands in two pairs of brackets, before or after the name.
    TokenRange Around{At, At + 2};
    if (TokenIndex Outer = Tokens.parent(Tokens.parent(At));
        !Tokens[At].InDirective && Outer != NoToken &&
        (Tokens.is(Outer, tok::l_square) ||
         Tokens.text(Outer - 1).starts_with("__attribute")))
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

/// The two versions do not test and define the same macros.
static void vetNvtxMacros(Patch &Edits, const SourceFile &File) {
  if (!containsText(File.text(), "NVT"))
    return;
  const TokenStream &Tokens = Edits.unit().index().tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    StringRef Word = Tokens.text(At);
    if (!Word.starts_with("NVT") || !catalog::ruleLists("nvtx-macro", Word))
      continue;
    if (isIntroduced(Tokens, At))
      return Edits.refuse(byHand("NVTX 3 has its own meaning for '" + Word +
                                 "'; rename the project's, and fix again"));
    // Each version wants its own number in the attributes of an event.
    if (Word == "NVTX_VERSION" && Tokens.is(At - 1, tok::equal, tok::l_brace))
      continue;
    Edits.review("'" + Word + "' means something else with NVTX 3");
  }
}

static void refuseIfBuildSetsNvtxMacro(Patch &Edits) {
  cxx::SourceIndex &Index = Edits.unit().index();
  StringRef Macro = Index.rememberAs<StringRef>("NVTX macro of the build", [&] {
    for (StringRef Rule : {"nvtx-macro", "nvtx-word"})
      for (StringRef Name : catalog::ruleNames(Rule))
        if ((!cxx::otherTextsWith(Index, Name).empty() ||
             !cxx::otherTextsWith(Index, ("D" + Name).str()).empty()) &&
            Index.anyBuildDefines(Name))
          return Name;
    return StringRef();
  });
  if (!Macro.empty())
    Edits.refuse(
        byHand("NVTX 3 has its own meaning for '" + Macro +
               "', which the build defines; rename it, and fix again"));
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

/// Whether a header of NVTX 2 is in before \p Line, whatever the conditions.
static bool followsOldNvtx(cxx::SourceIndex &Index, const TokenStream &Tokens,
                           const cxx::Directive &Line) {
  return llvm::any_of(Tokens.directives(), [&](const cxx::Directive &Each) {
    return Each.Tokens.Begin < Line.Tokens.Begin &&
           Each.Kind == cxx::DirectiveKind::Include &&
           bringsOldNvtx(Index, Tokens, Each);
  });
}

/// The word of NVTX 3, or of the C library, that \p Line takes away; or empty.
static StringRef wordTakenBy(const TokenStream &Tokens,
                             const cxx::Directive &Line) {
  if (Line.Kind == cxx::DirectiveKind::Define) {
    StringRef Name = Tokens.text(Line.operands().Begin);
    return catalog::ruleLists("nvtx-word", Name) ? Name : "";
  }
  TokenIndex Poison = Tokens.text(Line.Tokens.Begin + 1) == "pragma"
                          ? Tokens.findWord(Line.Tokens, {"poison"})
                          : NoToken;
  if (Poison == NoToken)
    return "";
  for (TokenIndex At = Poison + 1; At < Line.Tokens.End; ++At)
    if (catalog::ruleLists("nvtx-word", Tokens.text(At)) ||
        isPosixName(Tokens.text(At)))
      return Tokens.text(At);
  return "";
}

/// The new headers have code, and include the C library, so what the
/// preprocessor was told before them applies to much more.
static void refuseIfStateReachesNvtx(Patch &Edits, const SourceFile &File) {
  cxx::SourceIndex &Index = Edits.unit().index();
  const TokenStream &Tokens = Index.directives(File);
  for (const cxx::Directive &Line : Tokens.directives()) {
    if (Line.Kind == cxx::DirectiveKind::Include &&
        pragmaRegionAround(Tokens, Line.Tokens.Begin) &&
        bringsOldNvtx(Index, Tokens, Line))
      return Edits.refuse(
          byHand("NVTX 3 would include the C library under a #pragma; include "
                 "it before that, and fix again"));
    if (StringRef Word = wordTakenBy(Tokens, Line);
        !Word.empty() && !followsOldNvtx(Index, Tokens, Line))
      return Edits.refuse(byHand("NVTX 3 needs the word '" + Word +
                                 "', which the project defines or poisons; "
                                 "include NVTX before that, and fix again"));
  }
}

/// The two versions cannot meet in a unit, in either order, and only the
/// project's own includes change.
static void reviewIfOldNvtxMayStay(Patch &Edits, const SourceFile &File) {
  cxx::SourceIndex &Index = Edits.unit().index();
  if (!catalog::findHeader("nvToolsExt.h")->Life.usableIn(Index.options().From))
    return;
  if (StringRef Header = foreignHeaderOf(Index, File); !Header.empty())
    Edits.review("'" + Header +
                 "', which is outside the project, must not include NVTX 2");
}

/// NVTX 2 also came as a package of its own, which has no `nvtx3` directory.
/// Only nvcc is sure to search the toolkit's.
static void reviewIfNvtxComesAlone(Patch &Edits, const SourceFile &File) {
  cxx::SourceIndex &Index = Edits.unit().index();
  for (StringRef Name : catalog::ruleNames("nvtx-package"))
    if (isMainFile(File.language()) &&
        !cxx::otherTextsWith(Index, Name).empty() &&
        !SourceUnit(Index, File).isAlwaysCuda())
      Edits.review("the compiler must get the toolkit's headers, not only "
                   "those of '" +
                   Name + "'");
}

void vetForNvtx3(Patch &Edits, const SourceFile &File) {
  refuseIfNvtxIsNested(Edits, File);
  refuseIfStateReachesNvtx(Edits, File);
  refuseIfNvtxIsFaked(Edits, File);
  refuseIfNvtxIsWeak(Edits, File);
  refuseIfBuildSetsNvtxMacro(Edits);
  vetNvtxMacros(Edits, File);
  vetForPosixNames(Edits, File);
  reviewIfNvtxIsInlined(Edits, File);
  reviewIfOldNvtxMayStay(Edits, File);
  reviewIfNvtxComesAlone(Edits, File);
}

} // namespace cudamigrate::rewrite
