#include "checks/cxx/sema/NameLookup.h"
#include "checks/catalog/Rules.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/cxx/pp/Contexts.h"
#include "checks/cxx/sema/ExecutionSpace.h"
#include "checks/cxx/sema/Namespaces.h"
#include "checks/cxx/sema/StatementMacros.h"
#include "checks/cxx/sema/Templates.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::cxx {

using Level = OwnDeclaration::Level;

/// Whether any library might declare the name too, as with `saturate`.
static bool isCommonWord(const catalog::Symbol &Symbol) {
  return !hasVendorPrefix(Symbol.Name) && !Symbol.isQualified() &&
         !catalog::ruleLists("reference-fetch", Symbol.Name);
}

bool mayBeOverloadedByIncluder(const SourceUnit &Unit, TokenIndex At,
                               const catalog::Symbol &Symbol) {
  return Symbol.Kind == catalog::SymbolKind::Function && isCommonWord(Symbol) &&
         Unit.file().language() == Language::Header &&
         templateAround(Unit.tokens(), At) != NoToken;
}

bool mayMeanToolkitName(const SourceUnit &Unit, const Occurrence &Word,
                        const catalog::Symbol &Symbol) {
  const TokenStream &Tokens = *Word.Tokens;
  if (isMemberAccess(Tokens, Word.At))
    return false;
  TokenRange Spelling = qualifiedName(Tokens, Word.At);
  if (Symbol.isQualified()) {
    if (!mayResolveTo(Unit, Word, Symbol))
      return false;
  } else if (Spelling.size() > 2) {
    return false;
  } else if (isCommonWord(Symbol) &&
             Symbol.Kind == catalog::SymbolKind::Function &&
             !Tokens.is(Tokens.next(Word.At), tok::l_paren)) {
    return false;
  } else if (catalog::ruleValue("reference-api", Symbol.Name) == Symbol.Name &&
             !templateArgumentsOf(Tokens, Word.At)) {
    return false;
  }
  return !ownDeclarationAt(Tokens, Word.At) ||
         followsStatementMacro(Unit.index(), Tokens, Word.At);
}

static bool acceptsArguments(const OwnDeclaration &Function,
                             const Occurrence &Word) {
  std::optional<ArgumentList> Call = callOf(*Word.Tokens, Word.At);
  std::optional<ArgumentList> Declared =
      callOf(*Function.Tokens, Function.Parts.Name);
  if (!Call || !Declared || Call->IsOpenEnded || Declared->IsOpenEnded)
    return true;
  size_t Required = llvm::count_if(Declared->Arguments, [&](TokenRange Each) {
    return !Function.Tokens->text(Each).contains('=');
  });
  return Required <= Call->Arguments.size() &&
         Call->Arguments.size() <= Declared->Arguments.size();
}

/// Whether a class's members may be in scope at \p At.
static bool mayBeInMethod(const TokenStream &Tokens, TokenIndex At) {
  for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
       Open = Tokens.parent(Open)) {
    std::optional<FunctionDefinition> Function = functionWithBody(Tokens, Open);
    if (classWithBody(Tokens, Open) != NoToken ||
        (Function && qualifiedName(Tokens, Function->Name).size() > 1))
      return true;
  }
  return Tokens[At].InDirective;
}

/// Whether the names of \p Namespace may be found without it somewhere: by a
/// using-directive or declaration, an alias or a macro, or as it is inline.
static bool mayBeOpened(SourceIndex &Index, StringRef Namespace) {
  return Index.remember("opened " + Namespace, [&] {
    for (const SourceFile *File : Index.filesMentioning(Namespace)) {
      const TokenStream &Tokens = Index.tokens(*File);
      for (TokenIndex At = 0; At < Tokens.size(); ++At) {
        if (Tokens.text(At) != Namespace)
          continue;
        const Directive *Line = Tokens.directiveAround(At);
        if (Line ? Line->Kind == DirectiveKind::Define
                 : Tokens.is(At + 1, tok::semi) ||
                       Tokens.findWord({statementBegin(Tokens, At), At},
                                       {"using", "inline"}) != NoToken)
          return true;
      }
    }
    return false;
  });
}

/// Whether \p Type is one of the toolkit's vectors of numbers, such as float3,
/// and the project has no type of that name.
static bool isVectorType(const SourceUnit &Unit, StringRef Type) {
  static const llvm::Regex Form("^(float|double|u?int)[1-4]$");
  return Form.match(Type) &&
         declarationsAround(Unit.index(), Unit.file(), Type).empty();
}

/// Whether \p Argument is a number, a variable or element of a built-in type,
/// or a member of such a vector, which leads the look-up into no namespace.
static bool isPlainNumber(const SourceUnit &Unit, TokenRange Argument) {
  const TokenStream &Tokens = Unit.tokens();
  if (Argument.size() == 1 && Tokens.is(Argument.Begin, tok::numeric_constant))
    return true;
  bool IsMember =
      Argument.size() > 2 && isMemberAccess(Tokens, Argument.last());
  if (IsMember)
    Argument.End -= 2;
  TokenIndex Name = Argument.Begin + Tokens.is(Argument.Begin, tok::star);
  if (!Tokens.isWord(Name) || (Name != Argument.last() &&
                               (!Tokens.is(Name + 1, tok::l_square) ||
                                Tokens.partner(Name + 1) != Argument.last())))
    return false;
  std::optional<Declaration> Declared = visibleDeclaration(Tokens, Name);
  StringRef Type = Declared ? Tokens.text(Declared->TypeName) : "";
  return IsMember
             ? isVectorType(Unit, Type)
             : llvm::is_contained({"float", "double", "int", "unsigned"}, Type);
}

/// Whether \p Declared takes one vector, and the call \p Word passes a number,
/// which does not convert to that.
static bool takesOnlyVector(const SourceUnit &Unit,
                            const OwnDeclaration &Declared,
                            const Occurrence &Word) {
  if (Word.Within)
    return false;
  const TokenStream &Tokens = *Declared.Tokens;
  std::optional<ArgumentList> Call = callOf(Unit.tokens(), Word.At);
  std::optional<ArgumentList> Taken = callOf(Tokens, Declared.Parts.Name);
  if (!Call || !Taken || Call->Arguments.size() != 1 ||
      Taken->Arguments.size() != 1 || !isPlainNumber(Unit, Call->Arguments[0]))
    return false;
  TokenRange Parameter = Taken->Arguments[0];
  TokenIndex Type = Parameter.Begin + (Tokens.text(Parameter.Begin) == "const");
  return !Tokens.hasWord(Parameter, "*") &&
         isVectorType(Unit, Tokens.text(Type));
}

/// Whether `extern "C"` is around \p Name, or in a macro of its file.
static bool mayHaveCLinkage(const TokenStream &Tokens, TokenIndex Name) {
  static constexpr StringLiteral Linkage = "\"C\"";
  for (TokenIndex At = Name; At != NoToken; At = Tokens.parent(At))
    if (Tokens.hasWord({statementBegin(Tokens, At), At}, Linkage))
      return true;
  return llvm::any_of(Tokens.directives(), [&](const Directive &Line) {
    return Tokens.hasWord(Line.Tokens, Linkage);
  });
}

/// Whether the call \p Word is known not to find \p Declared, a function in a
/// namespace of the project.
static bool passesBy(const SourceUnit &Unit, const OwnDeclaration &Declared,
                     const Occurrence &Word) {
  const TokenStream &Tokens = Unit.tokens();
  TokenIndex Home = Declared.Tokens->parent(Declared.Parts.Name);
  TokenIndex Owner = Declared.Tokens->previous(Home);
  if (Word.Within || Tokens[Word.At].InDirective ||
      Declared.Scope != Level::Namespace || !Declared.Tokens->isWord(Owner) ||
      !Declared.Tokens->is(Declared.Parts.Name + 1, tok::l_paren) ||
      Declared.Owner.empty() || Declared.Owner == "namespace")
    return false;
  // What has C linkage is one function in all namespaces.
  if (mayHaveCLinkage(*Declared.Tokens, Declared.Parts.Name))
    return false;
  if (qualifiedName(Tokens, Word.At).size() == 1) {
    std::optional<ArgumentList> Call = callOf(Tokens, Word.At);
    std::optional<FunctionDefinition> Caller =
        enclosingFunction(Tokens, Word.At);
    // Another file, or a macro, may put the caller into the namespace.
    if (!Call || !Caller || Tokens.parent(Caller->Body) != NoToken ||
        !isMainFile(Unit.file().language()) || mayBeInMethod(Tokens, Word.At) ||
        !llvm::all_of(Call->Arguments, [&](TokenRange Each) {
          return isPlainNumber(Unit, Each);
        }))
      return false;
  }
  return !mayBeOpened(Unit.index(), Declared.Owner);
}

/// Whether \p Declared could be what \p Word finds in place of \p Symbol.
static bool canHide(const SourceUnit &Unit, const OwnDeclaration &Declared,
                    const Occurrence &Word, const catalog::Symbol &Symbol) {
  bool IsQualified = qualifiedName(*Word.Tokens, Word.At).size() > 1;

  if (Symbol.isQualified() && IsQualified)
    return Declared.Scope == Level::Namespace && !Declared.Owner.empty() &&
           llvm::is_contained(llvm::split(Symbol.scope(), "::"),
                              Declared.Owner) &&
           Symbol.scope().ends_with(Declared.Owner);
  if (IsQualified && Declared.Scope != Level::Namespace)
    return false;
  if (!Symbol.isQualified() && Symbol.Kind == catalog::SymbolKind::Function &&
      (passesBy(Unit, Declared, Word) || takesOnlyVector(Unit, Declared, Word)))
    return false;
  if (Declared.Scope == Level::Local)
    return Declared.Tokens == &Unit.tokens() &&
           !followsStatementMacro(Unit.index(), Unit.tokens(),
                                  Declared.Parts.Name) &&
           Declared.Parts.Name < Word.InFile &&
           scopeHolds(Unit.tokens(), Unit.tokens().parent(Declared.Parts.Name),
                      Word.InFile);
  if (Declared.Scope == Level::Member &&
      !mayBeInMethod(Unit.tokens(), Word.InFile))
    return false;
  // `texture<float>` is not the variable `texture` of some class.
  if (Symbol.Kind == catalog::SymbolKind::Type &&
      Declared.Scope == Level::Member)
    return Declared.Kind != OwnDeclaration::Role::Value ||
           !Word.Tokens->is(Word.Tokens->next(Word.At), tok::less);
  // An overload leaves the toolkit's function to the calls that it cannot take.
  return !Symbol.Life.usableIn(Unit.options().To) ||
         Symbol.Kind != catalog::SymbolKind::Function ||
         acceptsArguments(Declared, Word);
}

namespace {
/// A place where the project gives a word a meaning of its own.
struct OwnMeaning {
  Reach Where;
  const TokenStream *Tokens;
  TokenIndex Name;
};
} // namespace

static SmallVector<OwnMeaning> ownMeanings(const SourceUnit &Unit,
                                           OwnNames &Own,
                                           const Occurrence &Word,
                                           const catalog::Symbol &Symbol) {
  Reach Where = Own.unit().reachOfExpansion(Unit.tokens(), Word.InFile);
  SmallVector<OwnMeaning> Places;
  for (const MacroTable::Event *Change :
       Own.unit().macros().meanings(Word.word(), Where, Where.Passes).Events)
    if (MacroDefinition Macro = Change->Definition)
      Places.push_back(
          {Change->Where, Macro.Tokens, Macro.Line->operands().Begin});
  for (const OwnDeclaration &Declared : Own.named(Word.word()))
    if (canHide(Unit, Declared, Word, Symbol))
      Places.push_back({Declared.Where, Declared.Tokens, Declared.Parts.Name});
  return Places;
}

static NameVerdict judgeCommonWord(const SourceUnit &Unit, OwnNames &Own,
                                   const Occurrence &Word,
                                   const catalog::Symbol &Symbol) {
  const TranslationUnit &Context = Own.unit();
  bool IsFunction = Symbol.Kind == catalog::SymbolKind::Function;
  bool IsCuda = Context.language() == Language::Cuda ||
                isCudaHeader(Context.mainFile().path()) ||
                Own.spells("__device__") || Own.spells("__global__");
  if (!IsCuda && (IsFunction || Context.toolkitIncludes().empty()))
    return NameVerdict::no("the unit shows no sign of CUDA");
  if (IsFunction && executionSpace(Unit, Word.InFile) == ExecutionSpace::Host)
    return NameVerdict::no(
        "the toolkit's function is for device code, and this is host code");
  if (IsFunction && Context.predefined().sawForeignHeader())
    return NameVerdict::maybe("a header outside the project may declare it");
  return NameVerdict::yes();
}

/// Other vendors' toolkits have device functions of the same names.
static bool isForOtherVendor(const TranslationUnit &Context) {
  return Context.language() != Language::Cuda &&
         Context.toolkitIncludes().empty() &&
         llvm::any_of(Context.externalIncludes(),
                      [](const ExternalInclude &Each) {
                        return catalog::ruleLists("other-vendor-header",
                                                  Each.Included.Name);
                      });
}

/// For a name that nothing in the project takes the place of.
static NameVerdict judgeFreeName(const TranslationUnit &Context,
                                 const catalog::Symbol &Symbol) {
  Release Toolkit = Context.toolkit();
  if (Symbol.Life.usableIn(Toolkit))
    return NameVerdict::yes();
  if (!Symbol.isQualified() && Context.buildDefines(Symbol.Name))
    return NameVerdict::notInThisUnit(
        "a command of the build defines it with -D");
  if (Symbol.isQualified() && !Symbol.Life.existedBefore(Toolkit) &&
      Context.predefined().sawForeignHeader())
    return NameVerdict::maybe(
        "a library outside the project may bring a newer CCCL with it");
  return NameVerdict::yes();
}

NameVerdict meansToolkitName(const SourceUnit &Unit, OwnNames &Own,
                             const Occurrence &Word,
                             const catalog::Symbol &Symbol) {
  if (Symbol.isQualified() && !resolvesTo(Unit, Own, Word, Symbol))
    return NameVerdict::no("it is in another namespace, or in the project's "
                           "own copy of the library");
  if (Symbol.Library == "device" && isForOtherVendor(Own.unit()))
    return NameVerdict::notInThisUnit(
        "the unit includes only another vendor's toolkit");

  bool IsCommonWord = isCommonWord(Symbol);
  Reach Where =
      Own.unit().reach(Unit.file(), Unit.tokens()[Word.InFile].Range.Begin);
  unsigned BehindSwitches = 0;
  for (const OwnMeaning &Place : ownMeanings(Unit, Own, Word, Symbol)) {
    Truth Replaces = Own.replacesToolkit(Place.Where, Where);
    BehindSwitches += Replaces == Truth::Unknown;
    if (Replaces == Truth::True && Place.Where.DecidedByToolkit)
      Unit.contexts().noteOwnName(Own.unit(),
                                  Unit.tokens()[Word.InFile].Range.Begin);
    if (Replaces == Truth::True || BehindSwitches > 1)
      return {Truth::False, "the project has its own",
              /*DependsOnUnit=*/!IsCommonWord ||
                  mayBeOverloadedByIncluder(Unit, Word.InFile, Symbol),
              Place.Tokens, Place.Name};
  }
  NameVerdict Otherwise = IsCommonWord
                              ? judgeCommonWord(Unit, Own, Word, Symbol)
                              : judgeFreeName(Own.unit(), Symbol);
  if (BehindSwitches == 0 || Otherwise.Holds == Truth::False)
    return Otherwise;
  return NameVerdict::maybe(
      "the project supplies it behind a switch that may be off");
}

} // namespace cudamigrate::cxx
