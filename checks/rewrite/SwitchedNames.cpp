#include "checks/rewrite/SwitchedNames.h"
#include "checks/cxx/sema/TypeGuess.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

namespace {
/// One place that says what a name stands for.
struct NameBinding {
  const TokenStream *Tokens = nullptr;
  TokenIndex At = NoToken;
  TokenRange Target;
  /// The class or namespace around it.
  StringRef Owner = {};
  /// Whether no unit can hold another binding of the name in that scope.
  bool IsSole = false;

  Conditions conditions() const { return Conditions::at(*Tokens, At); }
  /// Whether a build can see this one and not \p Other.
  bool isAlternativeTo(const NameBinding &Other) const {
    if (Owner != Other.Owner)
      return false;
    if (IsSole && Other.IsSole && Tokens != Other.Tokens)
      return true;
    return !conditions().followFrom(Other.conditions()) &&
           !Other.conditions().followFrom(conditions());
  }
};
} // namespace

/// Each `using a::Name;` and `using namespace a;`, which may bring in \p Name.
static void addUsings(const TokenStream &Tokens, StringRef Name,
                      std::vector<NameBinding> &Found) {
  for (TokenIndex At = 0; At < Tokens.size(); ++At) {
    if (Tokens.text(At) != "using")
      continue;
    bool IsDirective = Tokens.text(At + 1) == "namespace";
    TokenRange Path{At + 1 + IsDirective, At + 1 + IsDirective};
    while (Tokens.is(Path.End, tok::raw_identifier, tok::coloncolon))
      ++Path.End;
    if (Tokens.is(Path.End, tok::semi) &&
        (IsDirective || Tokens.text(Path.last()) == Name))
      Found.push_back({&Tokens, At, Path});
  }
}

static std::vector<NameBinding> bindingsOf(const SourceUnit &Unit,
                                           StringRef Name) {
  using cxx::OwnDeclaration;
  std::vector<NameBinding> Found;
  for (const OwnDeclaration &Own : declarationsOf(Unit, Name)) {
    if (Own.Kind == OwnDeclaration::Role::Class &&
        Own.Tokens->is(Own.Parts.Name + 1, tok::semi))
      continue;
    Found.push_back({Own.Tokens, Own.Parts.Name, Own.Parts.Type, Own.Owner,
                     Own.Scope == OwnDeclaration::Level::Namespace &&
                         Own.Kind != OwnDeclaration::Role::Value &&
                         Own.Kind != OwnDeclaration::Role::TemplateParameter});
  }
  for (cxx::MacroDefinition Macro : definitionsOf(Unit, Name))
    Found.push_back({Macro.Tokens, Macro.Line->Tokens.Begin, Macro.body(), "",
                     /*IsSole=*/true});
  return Found;
}

/// The names, perhaps qualified, by which \p Used gets to its library: its own
/// spelling, or for a member the object and the types behind that.
static SmallVector<StringRef, 8>
namesLeadingTo(const TokenStream &Tokens, const Use &Used, cxx::OwnNames &Own) {
  TokenIndex Operator = Used.Spelling.Begin - 1;
  Operator -= Tokens.text(Operator) == "template";
  if (!Tokens.is(Operator, tok::period, tok::arrow))
    return {Tokens.text(Used.Spelling)};
  TokenRange Object{cxx::postfixExpression(Tokens, Used.Name).Begin, Operator};
  SmallVector<StringRef, 8> Names = cxx::guessType(Own, Tokens, Object).Names;
  for (TokenIndex At = Object.Begin; At < Object.End; ++At)
    if (Tokens.isWord(At))
      Names.push_back(Tokens.text(At));
  return Names;
}

void refuseIfSwitched(Patch &Edits, const Use &Used) {
  const SourceUnit &Unit = Edits.unit();
  StringRef Library = Used.Symbol.outermostScope();
  if (!Used.Context)
    return;
  cxx::OwnNames &Own = Unit.ownNames(*Used.Context);
  auto StartsInLibrary = [&](StringRef Name) {
    return Name.ltrim(':').split("::").first == Library;
  };
  auto LeadsToLibrary = [&](const NameBinding &Each) {
    return llvm::any_of(cxx::resolveType(Own, *Each.Tokens, Each.Target).Names,
                        StartsInLibrary);
  };
  Conditions AtSite = Conditions::at(Unit.tokens(), Used.Name);
  // Code under the conditions of the library's binding sees no other.
  auto IsSureAtSite = [&](const NameBinding &Each) {
    Conditions Around = Each.conditions();
    return !Around.areNone() && Around.followFrom(AtSite);
  };
  auto IsSwitched = [&](ArrayRef<NameBinding> All) {
    return All.size() > 1 && llvm::any_of(All, [&](const NameBinding &Ours) {
             return LeadsToLibrary(Ours) && !IsSureAtSite(Ours) &&
                    llvm::any_of(All, [&](const NameBinding &Other) {
                      return Other.isAlternativeTo(Ours) &&
                             !LeadsToLibrary(Other);
                    });
           });
  };

  SmallVector<StringRef, 8> Names = namesLeadingTo(Unit.tokens(), Used, Own);
  bool SpellsLibrary = llvm::any_of(Names, StartsInLibrary);
  for (StringRef Name : Names) {
    if (StartsInLibrary(Name))
      continue;
    for (StringRef Word : llvm::split(Name.ltrim(':'), "::")) {
      std::vector<NameBinding> All = bindingsOf(Unit, Word);
      if (!SpellsLibrary)
        for (const SourceFile *File : filesCompiledWith(Unit))
          if (Unit.index().hasWord(*File, "using"))
            addUsings(Unit.index().tokens(*File), Word, All);
      if (IsSwitched(All))
        return Edits.refuse(byHand("'" + Word +
                                   "' means something else in another build; "
                                   "port it for the CUDA build alone"));
    }
  }
}

} // namespace cudamigrate::rewrite
