#include "checks/rewrite/PosixNames.h"
#include "checks/catalog/Rules.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/CudaLiveness.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

using Role = cxx::OwnDeclaration::Role;

/// The names that \p Rule lists, each with its header.
static llvm::StringMap<StringRef> headersByName(StringRef Rule) {
  llvm::StringMap<StringRef> Headers;
  for (StringRef Header : catalog::ruleNames(Rule))
    for (StringRef Name : llvm::split(catalog::ruleValue(Rule, Header), ' '))
      Headers[Name] = Header;
  return Headers;
}

/// Whether the project gives the word at \p At a meaning that a macro would
/// take. A #define under a condition is there for systems that lack it.
static bool claimsName(const TokenStream &Tokens, TokenIndex At) {
  return isIntroduced(Tokens, At) &&
         (!Tokens[At].InDirective || Conditions::at(Tokens, At).areNone());
}

/// Whether \p File has lived with the system's \p Header all along.
static bool includesAlready(cxx::SourceIndex &Index, const SourceFile &File,
                            StringRef Header) {
  if (catalog::ruleLists("nvcc-includes", Header) &&
      SourceUnit(Index, File).isAlwaysCuda())
    return true;
  std::string ForCxx = ("c" + Header.drop_back(2)).str();
  for (const SourceFile *Each : filesIncludedBy(Index, File)) {
    const TokenStream &Lines = Index.directives(*Each);
    for (const cxx::Directive &Line : Lines.directives())
      if (auto Included = Lines.includedName(Line);
          Included && (Included->Name == Header || Included->Name == ForCxx))
        return true;
  }
  return false;
}

/// Whether what is declared at \p At can be found beside the global names.
static bool isSeenGlobally(cxx::SourceIndex &Index, const TokenStream &Tokens,
                           TokenIndex At) {
  for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
       Open = Tokens.parent(Open)) {
    if (!Tokens.is(Open, tok::l_brace))
      return Tokens.is(At - 1, tok::star) && Open + 2 == At &&
             isSeenGlobally(Index, Tokens, Open);
    TokenRange Head{cxx::statementBegin(Tokens, Open), Open};
    if (!cxx::isNamespaceBody(Tokens, Open)) {
      if (!Tokens.hasWord(Head, "enum") ||
          Tokens.findWord(Head, {"class", "struct"}) != NoToken)
        return false;
      continue;
    }
    TokenIndex Name = Tokens.previous(Open);
    if (Tokens.isString(Name) || Tokens.text(Name) == "namespace" ||
        Tokens.hasWord(Head, "inline"))
      continue;
    return anyOccurrence(
        Index, Tokens.text(Name), [](const TokenStream &Other, TokenIndex Use) {
          return Other.is(Use + 1, tok::semi) &&
                 Other.text(cxx::qualifiedName(Other, Use).Begin - 1) ==
                     "namespace";
        });
  }
  return true;
}

/// Whether \p Own only says again what the system says, or is no global name.
static bool isHarmless(const cxx::OwnDeclaration &Own) {
  const TokenStream &Tokens = *Own.Tokens;
  TokenIndex At = Own.Parts.Name;
  if (Own.Kind == Role::TypeAlias && !Own.Parts.IsPointer) {
    StringRef Type = Tokens.text(Own.Parts.Type);
    Type.consume_front("typedef ");
    StringRef Known = catalog::ruleValue("posix-typedef", Tokens.text(At));
    return !Known.empty() && (Type == Known || (Type + " int").str() == Known ||
                              Type == (Known + " int").str());
  }
  return Tokens.is(At - 1, tok::coloncolon) ||
         (Own.Kind == Role::Class && Tokens.is(At + 1, tok::semi)) ||
         (Tokens.text(cxx::statementBegin(Tokens, At)) == "template" &&
          Tokens.is(At + 1, tok::comma, tok::greater, tok::equal));
}

/// Whether \p At declares a function of C++ with a parameter of a class type,
/// which no function of the system has.
static bool isOverload(cxx::SourceIndex &Index, const TokenStream &Tokens,
                       TokenIndex At) {
  auto Parameters = cxx::callOf(Tokens, At);
  if (!Parameters || isCompiledAsC(Index, Tokens.file()))
    return false;
  SourceUnit Unit(Index, Tokens.file());
  return llvm::any_of(
      llvm::seq(Parameters->Open, Parameters->Close), [&](TokenIndex Each) {
        return Tokens.is(Each, tok::amp, tok::less) ||
               (Tokens.isWord(Each) &&
                llvm::any_of(declarationsOf(Unit, Tokens.text(Each)),
                             [](const cxx::OwnDeclaration &Own) {
                               return Own.Kind == Role::Class;
                             }));
      });
}

static const llvm::StringMap<StringRef> &declaredNames() {
  static const auto Declared = headersByName("posix-names");
  return Declared;
}

bool isPosixName(StringRef Name) { return declaredNames().contains(Name); }

/// Whether the word at \p At is a whole argument of one of the project's macros
/// among the global names, which may declare it.
static bool mayMacroDeclare(cxx::SourceIndex &Index, const TokenStream &Tokens,
                            TokenIndex At) {
  return !Tokens[At].InDirective &&
         Tokens.is(At - 1, tok::l_paren, tok::comma) &&
         Tokens.is(At + 1, tok::r_paren, tok::comma) &&
         isInMacroArguments(Index, Tokens, At) &&
         isSeenGlobally(Index, Tokens, Tokens.parent(At) - 1);
}

/// Whether a condition tests the word at \p At.
static bool isTested(const TokenStream &Tokens, TokenIndex At) {
  const cxx::Directive *Line = Tokens.directiveAround(At);
  return Line && (Line->opensConditional() || Line->endsArm());
}

/// A header of the project that is named like one of the system's takes its
/// place if it is on the include path, as it is where a file elsewhere finds
/// it.
static void vetOwnSystemHeaders(Patch &Edits, const SourceFile &File) {
  cxx::SourceIndex &Index = Edits.unit().index();
  const TokenStream &Lines = Index.directives(File);
  for (const cxx::Directive &Line : Lines.directives()) {
    auto Included = Lines.includedName(Line);
    const SourceFile *Own = Included ? Index.included(Lines, Line) : nullptr;
    if (!Own || (!catalog::ruleLists("posix-names", Included->Name) &&
                 !catalog::ruleLists("posix-macros", Included->Name)))
      continue;
    std::string Clash =
        ("NVTX 3 includes <" + Included->Name + ">, and may get the project's")
            .str();
    if (llvm::sys::path::parent_path(Own->path()) !=
        llvm::sys::path::parent_path(File.path()))
      return Edits.refuse(byHand(Clash + "; rename that, and fix again"));
    Edits.review(Clash);
  }
}

void vetForPosixNames(Patch &Edits, const SourceFile &File) {
  static const auto Macros = headersByName("posix-macros");
  const auto &Declared = declaredNames();
  vetOwnSystemHeaders(Edits, File);
  cxx::SourceIndex &Index = Edits.unit().index();
  const TokenStream &Tokens = Index.tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    StringRef Word = Tokens.text(At);
    if (!Tokens.isWord(At) ||
        !(Macros.contains(Word) || Declared.contains(Word)))
      continue;
    if (Macros.contains(Word) && isTested(Tokens, At) &&
        !includesAlready(Index, File, Macros.lookup(Word)) &&
        isLiveWithCuda(Index, Tokens, At))
      Edits.review("a condition tests '" + Word + "', which NVTX 3 defines");
    bool IsClaimed = claimsName(Tokens, At);
    if (!IsClaimed &&
        (Macros.contains(Word) || !mayMacroDeclare(Index, Tokens, At)))
      continue;
    if (!Macros.contains(Word)) {
      if ((IsClaimed && !Tokens[At].InDirective &&
           (!isSeenGlobally(Index, Tokens, At) ||
            isHarmless(*cxx::ownDeclarationAt(Tokens, At)))) ||
          includesAlready(Index, File, Declared.lookup(Word)) ||
          !isLiveWithCuda(Index, Tokens, At))
        continue;
      // The system's function may fit a call better than a conversion does.
      if (!Tokens[At].InDirective && isOverload(Index, Tokens, At)) {
        Edits.review("a call of '" + Word +
                     "' may go to POSIX's, which NVTX 3 declares");
        continue;
      }
    }
    return Edits.refuse(byHand("NVTX 3 declares POSIX's '" + Word +
                               "'; rename the project's, and fix again"));
  }
}

} // namespace cudamigrate::rewrite
