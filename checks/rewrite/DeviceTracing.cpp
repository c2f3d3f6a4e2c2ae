#include "checks/rewrite/DeviceTracing.h"
#include "checks/catalog/Rewrites.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Pragmas.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/Writes.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

static constexpr StringLiteral Structure = "cudaDeviceProp";

/// Whether \p Callee names a helper that an earlier fix of a field wrote.
static bool isOurReader(const SourceUnit &Unit, TokenIndex Callee) {
  StringRef Name = Unit.tokens().text(Callee);
  return Unit.tokens().isWord(Callee) &&
         llvm::any_of(definitionsOf(Unit, Name),
                      [&](cxx::MacroDefinition Macro) {
                        return holdsHelper(Macro.Tokens->file(), Name);
                      });
}

/// The declarations that the variable or member at \p Name may have.
static SmallVector<std::pair<const TokenStream *, cxx::Declaration>>
declarationsFor(const SourceUnit &Unit, TokenIndex Name) {
  const TokenStream &Tokens = Unit.tokens();
  if (!Tokens.isWord(Name))
    return {};
  auto Near = cxx::declarationAt(Tokens, Name);
  if (!Near && !cxx::isMemberAccess(Tokens, Name))
    Near = cxx::visibleDeclaration(Tokens, Name);
  if (Near)
    return {{&Tokens, *Near}};
  SmallVector<std::pair<const TokenStream *, cxx::Declaration>> All;
  for (const cxx::OwnDeclaration &Own : declarationsOf(Unit, Tokens.text(Name)))
    if (Own.Scope != cxx::OwnDeclaration::Level::Local)
      All.emplace_back(Own.Tokens, Own.Parts);
  return All;
}

/// Whether the variable at \p Name has a type that may refer to the structure
/// which it is given, rather than copy it.
static bool isOfOtherType(const SourceUnit &Unit, TokenIndex Name) {
  return llvm::any_of(declarationsFor(Unit, Name), [](const auto &Each) {
    StringRef Type = Each.first->text(Each.second.TypeName);
    return Type != Structure && Type != "auto";
  });
}

/// Whether the container at \p Name is declared to hold such structures.
static bool holdsCopies(const SourceUnit &Unit, TokenIndex Name) {
  auto All = declarationsFor(Unit, Name);
  return !All.empty() && llvm::all_of(All, [](const auto &Each) {
    auto Types = cxx::templateArgumentsOf(*Each.first, Each.second.TypeName);
    return Types && !Types->Arguments.empty() &&
           Each.first->text(Types->Arguments[0].last()) == Structure;
  });
}

/// Whether the caller gets a copy of \p Local from the return at \p At: the
/// function says so, or a reference would dangle.
static bool returnsCopy(const TokenStream &Tokens, TokenIndex At,
                        const TracedLocal &Local) {
  auto Function = cxx::enclosingFunction(Tokens, At);
  if (!Function)
    return false;
  TokenRange Specifiers{cxx::statementBegin(Tokens, Local.Name), Local.Name};
  return (Function->Body < Local.Name &&
          Tokens.findWord(Specifiers, {"static", "thread_local"}) == NoToken) ||
         (!Function->IsLambda &&
          Tokens.text(cxx::qualifiedName(Tokens, Function->Name).Begin - 1) ==
              Structure);
}

/// Whether a member of the structure at \p At goes to a call that is also told
/// the size or layout of the whole, and so may write past that member.
static bool isGivenWithWholeSize(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Open = Tokens.parent(At);
  if (!Tokens.is(Open, tok::l_paren) || Tokens.partner(Open) == NoToken)
    return false;
  for (TokenIndex Each = Open; Each < Tokens.partner(Open); ++Each) {
    if (Tokens.text(Each) != "sizeof" && Tokens.text(Each) != "offsetof")
      continue;
    TokenIndex Operand = Each + 1 + Tokens.is(Each + 1, tok::l_paren);
    Operand += Tokens.text(Operand) == "struct";
    if (llvm::is_contained({Tokens.text(At), StringRef(Structure)},
                           Tokens.text(Operand)) &&
        !Tokens.is(Operand + 1, tok::period))
      return true;
  }
  return false;
}

namespace {

class LocalTracer {
public:
  explicit LocalTracer(const SourceUnit &Unit)
      : Unit(Unit), Tokens(Unit.tokens()) {}

  std::optional<TracedLocal> trace(TokenRange Object);

private:
  std::optional<cxx::Declaration> declarationOf(TokenRange Object) const;
  bool understandsDeclaration(const cxx::Declaration &Declared,
                              TracedLocal &Local);
  bool isTracedAndUnwritten(TokenRange Object);
  bool isHiddenInScope(const TracedLocal &Local) const;
  bool understandsUse(TokenIndex At, bool IsArray, TracedLocal &Local);
  bool understandsAddress(TokenRange Address, TracedLocal &Local) const;

  const SourceUnit &Unit;
  const TokenStream &Tokens;
  /// Locals that are assigned to each other stand or fall together.
  SmallVector<TokenIndex> Assumed;
};

} // namespace

/// The declaration behind `name` or `name[index]`, if it is a block's own.
std::optional<cxx::Declaration>
LocalTracer::declarationOf(TokenRange Object) const {
  bool IsElement = Tokens.is(Object.Begin + 1, tok::l_square) &&
                   Tokens.partner(Object.Begin + 1) == Object.last();
  if ((Object.size() != 1 && !IsElement) || Tokens[Object.Begin].InDirective)
    return std::nullopt;
  auto Declared = cxx::visibleDeclaration(Tokens, Object.Begin);
  if (!Declared || Declared->IsReference || Declared->IsPointer ||
      Tokens.findWord(Declared->Type, {"extern", "*"}) != NoToken ||
      !isBlock(Tokens, Tokens.parent(Declared->Name)) ||
      Tokens.partner(Tokens.parent(Declared->Name)) == NoToken ||
      !cxx::enclosingFunction(Tokens, Declared->Name))
    return std::nullopt;
  return Declared;
}

bool LocalTracer::isTracedAndUnwritten(TokenRange Object) {
  auto Declared = declarationOf(Object);
  if (Declared && llvm::is_contained(Assumed, Declared->Name))
    return true;
  auto Source = trace(Object);
  return Source && Source->Written.empty();
}

bool LocalTracer::understandsDeclaration(const cxx::Declaration &Declared,
                                         TracedLocal &Local) {
  StringRef Type = Tokens.text(Declared.TypeName);
  TokenIndex After = Declared.Name + 1;
  while (Tokens.is(After, tok::l_square))
    After = Tokens.partner(After) + 1;
  Local.Initializer = Declared.Initializer;
  if (Tokens.is(After, tok::l_brace, tok::l_paren))
    Local.Initializer = {After, Tokens.partner(After) + 1};
  TokenRange Value = Local.Initializer;
  bool IsZero =
      oneLine(Tokens, Value).find_first_not_of("{0} ") == std::string::npos;

  if ((Type == "vector" || Type == "array") &&
      isLibraryName(Unit, Declared.TypeName)) {
    // One argument is a size, unless it is another container.
    auto Arguments = cxx::callOf(Tokens, Declared.Name);
    auto Size = cxx::visibleDeclaration(Tokens, Value.Begin + 1);
    bool IsSized = Arguments && Value.size() == 3 &&
                   (Tokens.is(Value.Begin + 1, tok::numeric_constant) ||
                    (Size && !Tokens.hasWord(Size->Type, Structure) &&
                     !Tokens.hasWord(Size->Type, "auto")));
    return Tokens.hasWord(Declared.Type, Structure) && (IsZero || IsSized);
  }
  if (Type == Structure && IsZero)
    return true;
  Local.IsOnlyFilled = false;
  return (Type == Structure || Type == "auto") && !Value.empty() &&
         isTracedAndUnwritten(Value);
}

/// Whether a macro, a pragma or an included fragment can use the local unseen.
bool LocalTracer::isHiddenInScope(const TracedLocal &Local) const {
  StringRef Name = Tokens.text(Local.Name);
  return llvm::any_of(Tokens.directives(),
                      [&](const cxx::Directive &Line) {
                        return Line.Kind == cxx::DirectiveKind::Include &&
                               Local.Scope.contains(Line.Tokens.Begin);
                      }) ||
         isNamedByPragma(Tokens, Local.Scope, Name) ||
         usesMacroThat(Unit, Local.Scope, [&](cxx::MacroDefinition Macro) {
           return namesFreely(Macro, Name) ||
                  isNamedByPragma(*Macro.Tokens, Macro.body(), Name);
         });
}

bool LocalTracer::understandsAddress(TokenRange Address,
                                     TracedLocal &Local) const {
  TokenIndex Open = Tokens.parent(Address.Begin);
  StringRef Callee = Tokens.text(Open - 1);
  auto Call = cxx::listAt(Tokens, Open);
  bool IsFirst = Call && !Call->IsOpenEnded && Open + 1 == Address.Begin &&
                 Tokens.is(Address.End, tok::comma) &&
                 !cxx::isMemberAccess(Tokens, Open - 1) &&
                 declarationsOf(Unit, Callee).empty();
  if (IsFirst && catalog::fillsDeviceProperties(Callee) &&
      Call->Arguments.size() == 2) {
    Local.Fills.push_back(*Call);
    return true;
  }
  if (IsFirst && Callee == "memset" && isLibraryName(Unit, Open - 1) &&
      Tokens.text(Call->Arguments[1]) == "0") {
    Local.IsCleared = true;
    Local.IsOnlyFilled &= Local.Fills.empty() && Local.Members.empty() &&
                          Tokens.parent(Open) == Tokens.parent(Local.Name);
    return true;
  }
  Local.IsCopied = true;
  return calleeMayWrite(Unit, Address) == cxx::Truth::False;
}

bool LocalTracer::understandsUse(TokenIndex At, bool IsArray,
                                 TracedLocal &Local) {
  TokenRange Whole{At, At + 1};
  if (Tokens[At].InDirective)
    return false;
  if (Tokens.text(At - 1) == "sizeof" ||
      (Tokens.text(At - 2) == "sizeof" && Tokens.is(At - 1, tok::l_paren)))
    return true;
  if (IsArray && !Tokens.is(At + 1, tok::l_square)) {
    auto Call = cxx::callOf(Tokens, At + 2);
    return Tokens.is(At + 1, tok::period) && Call &&
           Call->Arguments.size() <= 1 &&
           llvm::is_contained({"size", "empty", "resize"}, Tokens.text(At + 2));
  }
  if (IsArray)
    Whole.End = Tokens.partner(At + 1) + 1;
  if (Whole.empty())
    return false;

  if (Tokens.is(Whole.End, tok::period)) {
    TokenIndex Member = Whole.End + 1;
    if (isGivenWithWholeSize(Tokens, At))
      return false;
    Local.Members.push_back(Member);
    // An element of a member, such as `&prop.name[0]`, is none of ours.
    if (!Tokens.is(Member + 1, tok::l_square, tok::period) &&
        (mayBeWritten(Unit, {At, Member + 1}) ||
         (catalog::findDeviceField(Tokens.text(Member)) &&
          isGivenToUnknown(Unit, {At, Member + 1}))))
      Local.Written.push_back(Member);
    return true;
  }
  if (Tokens.is(At - 1, tok::amp))
    return understandsAddress({At - 1, Whole.End}, Local);
  if (Tokens.is(Whole.End, tok::equal)) {
    Local.IsOnlyFilled = false;
    TokenIndex End = statementEnd(Tokens, At);
    return End != NoToken && isTracedAndUnwritten({Whole.End + 1, End});
  }
  Local.IsCopied = true;
  if (Tokens.is(Whole.End, tok::semi))
    return (Tokens.text(At - 1) == "return" &&
            returnsCopy(Tokens, At, Local)) ||
           (Tokens.is(At - 1, tok::equal) && !bindsReference(Tokens, Whole) &&
            !isOfOtherType(Unit, At - 2));
  return (Tokens.text(At - 2) == "push_back" && holdsCopies(Unit, At - 4) &&
          isLibraryName(Unit, At - 2)) ||
         isOurReader(Unit, At - 2) ||
         calleeMayWrite(Unit, Whole) == cxx::Truth::False;
}

std::optional<TracedLocal> LocalTracer::trace(TokenRange Object) {
  auto Declared = declarationOf(Object);
  if (!Declared)
    return std::nullopt;
  TracedLocal Local;
  Local.Name = Declared->Name;
  TokenIndex Block = Tokens.parent(Local.Name);
  Local.Scope = {Local.Name + 1, Tokens.partner(Block)};
  bool IsArray = Object.size() > 1;
  Local.IsOnlyFilled = !IsArray;
  Assumed.push_back(Local.Name);
  if (!understandsDeclaration(*Declared, Local) || isHiddenInScope(Local))
    return std::nullopt;

  for (TokenIndex At = Local.Scope.Begin; At < Local.Scope.End; ++At) {
    if (Tokens.text(At) != Tokens.text(Local.Name) ||
        cxx::isMemberAccess(Tokens, At) || Tokens.is(At - 1, tok::coloncolon))
      continue;
    TokenIndex Inner = Tokens.parent(At);
    // Skip the scope of another variable with this name.
    if (Inner != Block && isBlock(Tokens, Inner) &&
        cxx::declarationAt(Tokens, At))
      At = std::min(Tokens.partner(Inner), Local.Scope.End);
    else if (!understandsUse(At, IsArray, Local))
      return std::nullopt;
  }
  return Local;
}

std::optional<TracedLocal> traceLocal(const SourceUnit &Unit,
                                      TokenRange Object) {
  return LocalTracer(Unit).trace(Object);
}

} // namespace cudamigrate::rewrite
