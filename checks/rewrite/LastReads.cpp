#include "checks/rewrite/LastReads.h"
#include "checks/rewrite/Statements.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

/// Whether no other unit can name \p Declared, which is in a namespace.
static bool isInternal(const TokenStream &Tokens,
                       const cxx::Declaration &Declared) {
  if (Tokens.findWord(Declared.Type, {"inline", "extern"}) != NoToken)
    return false;
  TokenIndex Scope = Tokens.parent(Declared.Name);
  return Tokens.hasWord(Declared.Type, "static") ||
         (isMainFile(Tokens.file().language()) &&
          (Tokens.findWord(Declared.Type, {"const", "constexpr"}) != NoToken ||
           (Scope != NoToken && Tokens.text(Scope - 1) == "namespace")));
}

/// Whether \p At is among the names of `auto [a, b]`.
static bool isBinding(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Open = Tokens.parent(At);
  return Tokens.is(Open, tok::l_square) &&
         Tokens.text(Open - 1 - Tokens.is(Open - 1, tok::amp, tok::ampamp)) ==
             "auto";
}

/// Where the name can be read; empty if other files can read it too.
static TokenRange reachOf(const TokenStream &Tokens,
                          const cxx::Declaration &Declared) {
  TokenIndex Scope = Tokens.parent(Declared.Name);
  if (isBinding(Tokens, Declared.Name))
    Scope = Tokens.parent(Scope);
  if (Scope == NoToken || cxx::isNamespaceBody(Tokens, Scope))
    return isInternal(Tokens, Declared)
               ? TokenRange{Declared.Name + 1, TokenIndex(Tokens.size())}
               : TokenRange{};
  if (cxx::classWithBody(Tokens, Scope) != NoToken)
    return {};
  // A parameter is read in the block that follows its list.
  while (!Tokens.is(Scope, tok::l_brace, tok::eof))
    Scope = Tokens.next(Tokens.is(Scope, tok::l_paren) ? Tokens.partner(Scope)
                                                       : Scope);
  return Tokens.partner(Scope) == NoToken
             ? TokenRange{}
             : TokenRange{Declared.Name + 1, Tokens.partner(Scope)};
}

/// The declaration of the word at \p Use, which may be a function's own
/// `using Name = Type;` or a structured binding.
static std::optional<cxx::Declaration>
declarationOrAlias(const TokenStream &Tokens, TokenIndex Use) {
  if (auto Declared = cxx::visibleDeclaration(Tokens, Use))
    return Declared;
  for (TokenIndex At = Use; At-- > 1;) {
    if (Tokens.text(At) != Tokens.text(Use))
      continue;
    TokenIndex First = isBinding(Tokens, At) ? Tokens.parent(At) : At;
    bool IsAlias =
        Tokens.text(At - 1) == "using" && Tokens.is(At + 1, tok::equal);
    if ((IsAlias || First != At) && cxx::enclosingFunction(Tokens, At) &&
        cxx::scopeHolds(Tokens, Tokens.parent(First), Use)) {
      cxx::Declaration Other;
      Other.Name = At;
      Other.Type = {First - 1, First};
      return Other;
    }
  }
  return std::nullopt;
}

/// Whether the use at \p At only changes the variable or a part of it, which
/// compilers do not count as a use.
static bool onlySets(const TokenStream &Tokens, TokenIndex At,
                     const cxx::Declaration &Declared) {
  if (Tokens.is(At - 1, tok::star))
    return false;
  TokenIndex After = At + 1;
  while (!Declared.IsPointer && !Declared.IsReference &&
         Tokens.is(After, tok::l_square, tok::period))
    After = Tokens.is(After, tok::period) ? After + 2
                                          : Tokens.next(Tokens.partner(After));
  return Tokens.is(At - 1, tok::plusplus, tok::minusminus) ||
         (After != NoToken && spellsEffect(Tokens, {After, After + 1}));
}

SmallVector<cxx::Declaration>
namesLastReadIn(const TokenStream &Tokens, TokenRange Going,
                function_ref<bool(TokenIndex)> GoesToo) {
  SmallVector<cxx::Declaration> Found;
  for (TokenIndex At = Going.Begin; At < Going.End; ++At) {
    auto Declared = Tokens.isWord(At) && !cxx::isMemberAccess(Tokens, At)
                        ? declarationOrAlias(Tokens, At)
                        : std::nullopt;
    if (!Declared || Going.contains(Declared->Name) ||
        llvm::any_of(Found, [&](const cxx::Declaration &Each) {
          return Each.Name == Declared->Name;
        }))
      continue;
    TokenRange Reach = reachOf(Tokens, *Declared);
    bool IsRead = Reach.empty();
    for (TokenIndex Other = Reach.Begin; !IsRead && Other < Reach.End; ++Other)
      IsRead = Tokens.text(Other) == Tokens.text(At) &&
               !Going.contains(Other) && !cxx::isMemberAccess(Tokens, Other) &&
               !onlySets(Tokens, Other, *Declared) && !GoesToo(Other);
    if (!IsRead)
      Found.push_back(*Declared);
  }
  return Found;
}

bool holdsLastJump(const TokenStream &Tokens, TokenRange Going,
                   function_ref<bool(TokenIndex)> GoesToo) {
  auto Function = cxx::enclosingFunction(Tokens, Going.Begin);
  if (!Function)
    return false;
  TokenIndex End =
      std::min<TokenIndex>(Tokens.partner(Function->Body), Tokens.size());
  for (TokenIndex At = Going.Begin; At < Going.End; ++At) {
    bool IsReached = Tokens.text(At) != "goto";
    for (TokenIndex Other = Function->Body; !IsReached && Other < End; ++Other)
      IsReached = Tokens.text(Other) == "goto" &&
                  Tokens.text(Other + 1) == Tokens.text(At + 1) &&
                  !Going.contains(Other) && !GoesToo(Other);
    if (!IsReached)
      return true;
  }
  return false;
}

} // namespace cudamigrate::rewrite
