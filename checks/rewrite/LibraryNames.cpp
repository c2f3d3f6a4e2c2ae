#include "checks/catalog/Rules.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/HelperSupply.h"
#include "checks/rewrite/IncludeLines.h"
#include "checks/rewrite/LookUps.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OldestRelease.h"
#include "checks/rewrite/OtherBuilds.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Recipes.h"
#include "checks/rewrite/SwitchedNames.h"
#include "checks/rewrite/ToolkitNames.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

static bool isUsingDeclaration(const TokenStream &Tokens, const Use &Used) {
  return Tokens.text(Tokens.previous(Used.Spelling.Begin)) == "using" &&
         Tokens.is(Used.Name + 1, tok::semi);
}

/// The using-declaration of this file that \p Used is, or relies on.
static const Use *usingDeclarationOf(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  if (Used.Spelling.size() > 1)
    return isUsingDeclaration(Tokens, Used) ? &Used : nullptr;
  for (const Use &Other : Unit.uses())
    if (Other.Name < Used.Name && Other.Symbol.Name == Used.Symbol.Name &&
        isUsingDeclaration(Tokens, Other) &&
        Used.Name < Tokens.partner(Tokens.parent(Other.Name)))
      return &Other;
  return nullptr;
}

/// Whether the project's own code has libcu++'s \p Functor as a type, rather
/// than to make one, so that a trait or an overload may tell it from CUB's.
static bool namesAsType(cxx::SourceIndex &Index, StringRef Functor) {
  return anyOccurrence(
      Index, Functor.rsplit("::").second,
      [](const TokenStream &Tokens, TokenIndex At) {
        return Tokens.is(At + 1, tok::less) && !isCompatHeader(Tokens.file()) &&
               !holdsHelper(Tokens.file(),
                            Tokens.text(cxx::statementBegin(Tokens, At) + 1)) &&
               !cxx::callOf(Tokens, At) && Tokens.text(At - 2) != "thrust" &&
               (Tokens.text(At - 2) != "std" || Tokens.text(At - 4) == "cuda");
      });
}

/// Whether the project's own code may call the functor \p Used with an object
/// of a class: it is neither for numbers nor given straight to the library.
static bool mayBeGivenObjects(const TokenStream &Tokens, const Use &Used) {
  auto Types = cxx::templateArgumentsOf(Tokens, Used.Name);
  if (Types && Types->Arguments.size() == 1 &&
      llvm::is_contained({"bool", "char", "short", "int", "long", "unsigned",
                          "size_t", "float", "double"},
                         Tokens.text(Types->Close - 1)))
    return false;
  TokenIndex Open = Tokens.parent(Used.Name);
  auto Made = cxx::callOf(Tokens, Used.Name);
  if (!Tokens.is(Open, tok::l_paren) || !Tokens.isWord(Open - 1) ||
      (Made && Tokens.is(Made->Close + 1, tok::l_paren)))
    return true;
  TokenIndex First = cxx::qualifiedName(Tokens, Open - 1).Begin;
  First += Tokens.is(First, tok::coloncolon);
  return First == Open - 1 ||
         !llvm::is_contained({"thrust", "cub"}, Tokens.text(First));
}

/// What takes the place of \p Used, made available at the site.
///
/// The library's own replacement serves only where the table says that it means
/// the same on every release of the range, and no other platform reads the
/// file. Otherwise a stand-in does: before the removal it is a macro for the
/// old name, so files that are not fixed yet still agree with this one, and
/// from then on it behaves as the name did in --from. A class is in the
/// library's namespace, so that a call with one finds the same functions.
static Expected<std::string> supplyReplacement(Patch &Edits, const Use &Used) {
  const SourceUnit &Unit = Edits.unit();
  const Options &Opts = Unit.options();
  refuseIfSwitched(Edits, Used);
  auto Rule = catalog::findRename(Used.Symbol.Name);
  if (Rule && oldestRelease(Unit, Used) >= Rule->Since &&
      Opts.To <= Rule->Until.value_or(Opts.To) && !isPorted(Unit, {}) &&
      !(Used.Symbol.isQualified() &&
        getsLibrarySecondHand(Unit, Used.Symbol.outermostScope())) &&
      llvm::none_of(
          llvm::split(Rule->Replacement.Name, "::"), [&](StringRef Word) {
            return Rule->Replacement.Name.contains("::") && !Word.empty() &&
                   Unit.index().isMacroOfProject(Word);
          })) {
    if (!Rule->Review.empty())
      Edits.review(Rule->Review);
    if (!Rule->Header.empty())
      include(Edits, Rule->Header);
    auto Spelled =
        spellToolkitName(Unit, Used.Spelling.Begin, Rule->Replacement.Name);
    if (Spelled && Rule->Replacement.Bracket)
      *Spelled += "<>";
    return Spelled;
  }
  if (Used.Symbol.Life.usableIn(Opts.To))
    return byHand("no replacement means the same in every build of this file; "
                  "it still builds, so port it when convenient");
  auto StandIn = findHelper(Used.Symbol.Name, Opts.From);
  if (!StandIn)
    return byHand("nothing replaces it argument for argument; port this code, "
                  "or keep it for older toolkits under a version guard");
  refuseIfWrapped(Edits);
  if (Used.Symbol.outermostScope() == "thrust" &&
      hasGlobalStandIn(Unit, Used.Symbol.Name) && mayLeadLookUp(Unit))
    return byHand("a call may find Thrust only through this class; write "
                  "'thrust::' before such calls, and fix again");
  // A default says nothing of the release that the project is built with.
  if (!Opts.FromWasGiven && !StandIn->LaterDifference.empty())
    Edits.review(StandIn->LaterDifference +
                 "; --from says which behaviour to keep");
  if (catalog::ruleLists("hands-on-rvalue", Used.Symbol.Name) &&
      mayBeGivenObjects(Unit.tokens(), Used))
    Edits.review("on new toolkits it moves from an rvalue, and returns a copy");
  // Before the table's release, the two were different types.
  if (Rule && StringRef(StandIn->Code).contains("using " + StandIn->Name) &&
      namesAsType(Unit.index(), Rule->Replacement.Name))
    StandIn->Code =
        ("#include <" + Rule->Header + ">\nnamespace " +
         Used.Symbol.outermostScope() + " {\nstruct " + StandIn->Name + " : " +
         Rule->Replacement.Name + "<> {};\n}\nusing " +
         Used.Symbol.outermostScope() + "::" + StandIn->Name + ";")
            .str();
  return standInPrefix(Unit, Used) + useHelper(Edits, *StandIn);
}

/// Safe once no file of the unit spells the name without its namespace.
static Outcome deleteUsingDeclaration(const SourceUnit &Unit, const Use &Used) {
  StringRef Word = Unit.tokens().text(Used.Name);
  std::vector<const SourceFile *> Near = filesCompiledWith(Unit);
  if (Unit.file().language() == Language::Header ||
      anyOccurrence(
          Unit.index(), Word, [&](const TokenStream &Tokens, TokenIndex At) {
            return llvm::is_contained(Near, &Tokens.file()) &&
                   Tokens.text(At - 2) != Used.Symbol.Name.split("::").first &&
                   !cxx::isMemberAccess(Tokens, At);
          }))
    return byHand("other code may rely on it; port that, then delete it");
  Patch Edits(Unit, Used);
  Edits.removeCode({Used.Spelling.Begin - 1, Used.Name + 2});
  return Edits.finish("delete the using-declaration");
}

/// Turns `using cub::Sum;` into an alias, which also mends the uses of `Sum`.
static Outcome declareAlias(const SourceUnit &Unit, const Use &Declaration) {
  Patch Edits(Unit, Declaration);
  Expected<std::string> Type = supplyReplacement(Edits, Declaration);
  if (!Type)
    return Type.takeError();
  Edits.replace(Declaration.Spelling,
                Unit.tokens().text(Declaration.Name) + " = " + *Type);
  return Edits.finish("declare it as an alias of '" + *Type + "'");
}

/// Whether the word at \p At may be the name of the class \p Used that a
/// derived class inherits, which no finding is about.
static bool mayBeInheritedName(const SourceUnit &Unit, const Use &Used,
                               TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  bool IsQualified = Tokens.is(At - 1, tok::coloncolon);
  bool HasArguments = Tokens.is(At + 1, tok::less);
  if (cxx::isMemberAccess(Tokens, At) ||
      (HasArguments && llvm::any_of(Unit.uses(), [&](const Use &Each) {
         return Each.Name == At;
       })))
    return false;
  // As in `using Base::Base;`.
  if (IsQualified && !HasArguments &&
      Tokens.text(cxx::statementBegin(Tokens, At)) == "using" &&
      cxx::classWithBody(Tokens, Tokens.parent(At)) != NoToken)
    return true;
  if (!Unit.isLive(At) || !declarationsOf(Unit, Tokens.text(At)).empty())
    return false;
  if (!IsQualified)
    return Tokens.is(At + 1, tok::less, tok::coloncolon, tok::l_paren,
                     tok::l_brace) &&
           !Tokens[At].InDirective;
  TokenIndex Owner = At - 2;
  if (Tokens.is(Owner, tok::greater, tok::greatergreater))
    Owner = Tokens.previous(cxx::templateOpenOf(Tokens, Owner));
  return Tokens.text(Owner) != Used.Symbol.outermostScope() &&
         llvm::any_of(declarationsOf(Unit, Tokens.text(Owner)),
                      [](const cxx::OwnDeclaration &Own) {
                        using Role = cxx::OwnDeclaration::Role;
                        return Own.Kind == Role::Class ||
                               Own.Kind == Role::TypeAlias;
                      });
}

/// Whether a class calls its base by the bare name of \p Used,
/// within its body or outside it. A stand-in has another name.
static bool isNamedAsBase(const SourceUnit &Unit, const Use &Used) {
  cxx::SourceIndex &Index = Unit.index();
  StringRef Word = Unit.tokens().text(Used.Name);
  const TokenStream &Own = Unit.tokens();
  bool IsBase = Own.is(Used.Name + 1, tok::l_brace, tok::comma) &&
                llvm::is_contained(
                    {":", ",", "public", "protected", "private", "virtual"},
                    Own.text(Own.previous(Used.Spelling.Begin))) &&
                !Own.is(Own.parent(Used.Name), tok::l_paren);
  if ((!IsBase && !Own.is(Used.Name + 1, tok::less)) ||
      Used.Symbol.Kind == catalog::SymbolKind::Function)
    return false;
  return Index.remember("inherited " + Word + " " + Unit.file().path(), [&] {
    std::vector<const SourceFile *> Near = filesCompiledWith(Unit);
    return anyOccurrence(
        Index, Word, [&](const TokenStream &Tokens, TokenIndex At) {
          return llvm::is_contained(Near, &Tokens.file()) &&
                 mayBeInheritedName(SourceUnit(Index, Tokens.file()), Used, At);
        });
  });
}

Outcome replaceLibraryName(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  if (Used.ThroughMacro)
    return byHand("a macro forms the name; port the macro");
  auto Rule = catalog::findRename(Used.Symbol.Name);
  const Use *Declaration = usingDeclarationOf(Unit, Used);
  if (Declaration && Rule && Rule->Replacement.Bracket)
    return declareAlias(Unit, *Declaration);
  if (Declaration == &Used) {
    // Without the declaration its uses would not be found, so they go first.
    for (const Use &Other : Unit.uses())
      if (Other.Symbol.Name == Used.Symbol.Name && Other.Spelling.size() == 1)
        return fixName(Unit, Other);
    return deleteUsingDeclaration(Unit, Used);
  }
  if (llvm::is_contained({"struct", "class", "using"},
                         Tokens.text(Tokens.previous(Used.Spelling.Begin))))
    return byHand("the project declares or specializes it; move that to a type "
                  "of your own");
  if (isNamedAsBase(Unit, Used))
    return byHand("a class calls its base by this name alone; give the base a "
                  "typedef, and fix again");

  Patch Edits(Unit, Used);
  Expected<std::string> NewName = supplyReplacement(Edits, Used);
  if (!NewName)
    return NewName.takeError();
  Edits.rename(Used.Spelling, *NewName);
  return Edits.finish("use '" + *NewName + "'");
}

} // namespace cudamigrate::rewrite
