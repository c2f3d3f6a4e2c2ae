#include "checks/rewrite/FieldVariables.h"
#include "checks/catalog/Rewrites.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/Conditions.h"
#include "checks/rewrite/Fakes.h"
#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/Jumps.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/MacroArguments.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/ToolkitNames.h"
#include "checks/rewrite/Writes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::rewrite {

static constexpr StringLiteral Query = "cudaDeviceGetAttribute";

static StringRef attributeOf(StringRef Field) {
  auto Known = catalog::findDeviceField(Field);
  return Known ? Known->Attribute : "";
}

/// The statement before which a query of the same device can stand for the
/// call \p Fill: it is one of a block, it always makes the call, and it does
/// nothing else first, nor reads the structure.
static std::optional<TokenIndex> statementOf(const SourceUnit &Unit,
                                             const ArgumentList &Fill) {
  const TokenStream &Tokens = Unit.tokens();
  auto Around = statementAround(Tokens, Fill.Open);
  if (!Around || !allowsStatementBefore(Tokens, *Around) ||
      (Around->IsCondition && Tokens.text(Around->Tokens.Begin) != "if") ||
      !isFreeOfEffects(Unit, Fill.Arguments[1]) ||
      !isAlwaysEvaluated(Unit, Fill.Open - 1))
    return std::nullopt;
  StringRef Filled = Tokens.text(Fill.Arguments[0].last());
  if (Tokens.hasWord({Around->Tokens.Begin, Fill.Open}, Filled) ||
      Tokens.hasWord(Fill.Arguments[1], Filled))
    return std::nullopt;
  for (TokenIndex At = Around->Tokens.Begin; At < Fill.Open; ++At) {
    // C89 allows no statement among the declarations of a block.
    if (Tokens.is(At, tok::ampamp, tok::pipepipe, tok::question, tok::comma,
                  tok::semi, tok::r_paren, tok::plusplus, tok::minusminus) ||
        llvm::is_contained({"and", "or", "static"}, Tokens.text(At)) ||
        (Unit.mayBeC() && cxx::declarationAt(Tokens, At)))
      return std::nullopt;
  }
  return Around->Tokens.Begin;
}

/// Whether \p Device may read a field of \p Local through a reference, and so
/// get the answer of the query that is added before it.
static bool mayReadField(const TokenStream &Tokens, const TracedLocal &Local,
                         TokenRange Device) {
  auto IsReferredTo = [&](TokenIndex Member) {
    TokenRange Access{Member - 2, Member + 1};
    return Member < Device.Begin && !attributeOf(Tokens.text(Member)).empty() &&
           (Tokens.is(Access.Begin - 1, tok::amp) ||
            mayBeReferredTo(Tokens, Access));
  };
  if (llvm::none_of(Local.Members, IsReferredTo))
    return false;
  for (TokenIndex At = Device.Begin; At < Device.End; ++At) {
    if (!Tokens.isWord(At))
      continue;
    auto Declared = cxx::visibleDeclaration(Tokens, At);
    if (!Declared || Declared->IsReference || Declared->IsPointer ||
        Tokens.text(Declared->TypeName) != "int")
      return true;
  }
  return false;
}

/// The field's name, or if that is taken, that of the structure before it.
static std::string variableFor(const SourceUnit &Unit, const TracedLocal &Local,
                               TokenRange Function, StringRef Field) {
  const TokenStream &Tokens = Unit.tokens();
  auto IsTaken = [&](StringRef Name) {
    return isTakenWithin(Unit, Function, Name);
  };
  // Another structure of the function may get a variable in the same pass.
  StringRef Owner = Tokens.text(Local.Name);
  bool IsShared = false;
  for (TokenIndex At = Function.Begin; At < Function.End; ++At)
    IsShared |= Tokens.text(At) == Field && Tokens.text(At - 2) != Owner;
  if (!IsShared && !IsTaken(Field))
    return Field.str();
  return firstFree(Owner + Twine(llvm::toUpper(Field.front())) +
                       Field.drop_front(),
                   IsTaken);
}

static void addLineAfter(Patch &Edits, TokenRange Range, const Twine &Line) {
  const TokenStream &Tokens = Edits.unit().tokens();
  const SourceFile &File = Tokens.file();
  ByteRange Bytes = Tokens.bytes(Range);
  if (endsLine(Tokens, Range.last()))
    Edits.insert(File.lineAround(Bytes.End - 1).End,
                 "\n" + File.indentationAt(Bytes.Begin) + Line);
  else
    Edits.insert(Bytes.End, " " + Line);
}

/// Whether a variable beside \p Local is seen, and means the same, wherever the
/// structure is: no lambda would have to capture it, and no #if leaves it out.
static bool isSeenLikeStructure(const TokenStream &Tokens,
                                const TracedLocal &Local, TokenIndex Body) {
  for (TokenIndex At = Local.Scope.Begin; At < Local.Scope.End; ++At) {
    if (Tokens.text(At) != Tokens.text(Local.Name))
      continue;
    auto Owner = cxx::enclosingFunction(Tokens, At);
    if (!Owner || Owner->Body != Body ||
        !isCompiledWith(Tokens, Local.Name, At))
      return false;
  }
  return true;
}

/// Safe if only fills set the structure, a query can precede each of them, the
/// variables are seen wherever the structure is, and their names are free. A
/// field that is written must be used nowhere else, so all its uses change.
std::optional<Outcome> readIntoVariables(const SourceUnit &Unit,
                                         const Use &Used,
                                         const TracedLocal &Local) {
  const TokenStream &Tokens = Unit.tokens();
  auto Function = cxx::enclosingFunction(Tokens, Local.Name);
  auto Declaration = statementAround(Tokens, Local.Name);
  if (!Local.IsOnlyFilled || Local.Fills.empty() || !Declaration ||
      !llvm::is_contained(Local.Members, Used.Name) ||
      Tokens.partner(Function->Body) == NoToken ||
      !allowsDirective(Tokens, Local.Name) ||
      holdsDirective(Tokens, Declaration->Tokens) ||
      !isSeenLikeStructure(Tokens, Local, Function->Body))
    return std::nullopt;
  if (Tokens.findWord(Declaration->Tokens,
                      {"thread_local", "_Thread_local", "__thread"}) != NoToken)
    return std::nullopt;
  auto QueryName = llvm::expectedToOptional(
      spellToolkitName(Unit, Declaration->Tokens.Begin, Query));
  SmallVector<TokenIndex> Statements;
  for (const ArgumentList &Fill : Local.Fills)
    if (auto Begin = statementOf(Unit, Fill);
        Begin && !mayReadField(Tokens, Local, Fill.Arguments[1]))
      Statements.push_back(*Begin);
  // A build that maps the fill to something else may lack the query.
  if (!QueryName || Statements.size() != Local.Fills.size() ||
      Unit.index().isMacroOfProject(Tokens.text(Local.Fills[0].Open - 1)))
    return std::nullopt;

  StringRef Field = Tokens.text(Used.Name);
  SmallVector<TokenIndex> Changing{Used.Name};
  if (llvm::any_of(Local.Written,
                   [&](TokenIndex At) { return Tokens.text(At) == Field; })) {
    if (Local.IsCopied)
      return std::nullopt;
    Changing.clear();
    llvm::copy_if(Local.Members, std::back_inserter(Changing),
                  [&](TokenIndex At) { return Tokens.text(At) == Field; });
  }

  // Every field's fix adds the same lines, which are therefore added once.
  TokenRange Whole{Function->Head.Begin, Tokens.partner(Function->Body)};
  bool HasJumps =
      mayHaveGoto(Unit, Whole) || mayBeSwitchedInto(Unit, Local.Scope);
  // C++ forbids a jump past an initializer.
  bool MayBeJumpedOver = Local.Initializer.empty() && HasJumps;
  bool IsStatic = Tokens.hasWord(Declaration->Tokens, "static");
  // Only an initializer that always runs stands for a memset.
  if (Local.IsCleared && (IsStatic || HasJumps))
    return std::nullopt;
  Patch Edits(Unit, Used);
  requireFakeOf(Edits, Tokens.text(Local.Fills[0].Open - 1), Query);
  llvm::StringSet<> Declared;
  for (TokenIndex Member : Local.Members) {
    StringRef Each = Tokens.text(Member);
    if (attributeOf(Each).empty() || !Unit.isLive(Member) ||
        !Declared.insert(Each).second)
      continue;
    std::string Variable = variableFor(Unit, Local, Whole, Each);
    addLineAfter(Edits, Declaration->Tokens,
                 (IsStatic ? "static int " : "int ") + Variable +
                     (MayBeJumpedOver ? ";" : " = 0;"));
    for (auto [Fill, Begin] : llvm::zip(Local.Fills, Statements))
      addLineBefore(Edits, Begin,
                    *QueryName + "(&" + Variable + ", " + attributeOf(Each) +
                        ", " + oneLine(Tokens, Fill.Arguments[1]) + ");");
  }
  for (TokenIndex Member : Changing) {
    Edits.reviewIfQuoted(Member);
    Edits.replace(TokenRange{Member - 2, Member + 1},
                  variableFor(Unit, Local, Whole, Field));
  }
  return Edits.finish("query '" + attributeOf(Field) +
                      "' where the structure is filled");
}

} // namespace cudamigrate::rewrite
