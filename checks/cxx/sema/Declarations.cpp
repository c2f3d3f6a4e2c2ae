#include "checks/cxx/sema/Declarations.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::cxx {

static bool isQualifier(StringRef Word) {
  return Word == "const" || Word == "volatile" || Word == "restrict" ||
         Word == "__restrict" || Word == "__restrict__";
}

/// Whether a word may come after the type in a declaration: `int static f`.
static bool isDecoration(StringRef Word) {
  return isQualifier(Word) || Word == "inline" || Word == "static" ||
         Word == "constexpr" || isCompilerKeyword(Word);
}

static bool canBeInType(const TokenStream &Tokens, TokenIndex At) {
  StringRef Word = Tokens.text(At);
  return Tokens.isWord(At) && !precedesExpression(Word) && Word != "using" &&
         Word != "namespace" && Word != "operator" && Word != "template";
}

/// Reads the specifiers that end at \p Last into \p Found.
static bool readType(const TokenStream &Tokens, TokenIndex Last,
                     Declaration &Found) {
  Found.Type = {Last + 1, Last + 1};
  for (TokenIndex At = Last;; At = Tokens.previous(At)) {
    if (Tokens.is(At, tok::greater, tok::greatergreater))
      At = Tokens.previous(templateOpenOf(Tokens, At));
    else if (Tokens.is(At, tok::r_paren) &&
             Tokens.text(Tokens.previous(Tokens.partner(At))) == "decltype")
      At = Tokens.previous(Tokens.partner(At));
    if (!canBeInType(Tokens, At) &&
        !(Tokens.is(At, tok::coloncolon) && !Found.Type.empty()))
      break;
    Found.Type.Begin = At;
    if (Found.TypeName == NoToken && Tokens.isWord(At) &&
        !isDecoration(Tokens.text(At)))
      Found.TypeName = At;
  }
  StringRef Name = Tokens.text(Found.TypeName);
  return Found.TypeName != NoToken && Name != "struct" && Name != "class" &&
         Name != "union" && Name != "enum" && Name != "typename" &&
         Name != "typedef" && Name != "public" && Name != "private" &&
         Name != "protected";
}

static bool isParameterList(const TokenStream &Tokens, TokenIndex Open) {
  TokenIndex Before = Tokens.previous(Open);
  if (Tokens.is(Before, tok::r_square) || Tokens.text(Before) == "catch")
    return true;
  if (precedesExpression(Tokens.text(Before)))
    return false;
  if (Tokens.is(Tokens.next(Tokens.partner(Open)), tok::l_brace))
    return true;
  TokenIndex Outer = Tokens.parent(Open);
  if (Outer == NoToken)
    return !Tokens[Open].InDirective;
  return isNamespaceBody(Tokens, Outer) ||
         classWithBody(Tokens, Outer) != NoToken;
}

/// Tells `T *x` from `a * b`, by what stands around them.
static bool standsAsDeclaration(const TokenStream &Tokens,
                                const Declaration &Found) {
  TokenIndex Before = Tokens.previous(Found.Type.Begin);
  bool MayBeExpression =
      Found.IsPointer || Found.IsReference ||
      Tokens.is(Found.Type.last(), tok::greater, tok::greatergreater);
  if (!MayBeExpression || Tokens.text(Found.TypeName) == "auto" ||
      isQualifier(Tokens.text(Found.Type.Begin)))
    return !Tokens.is(Before, tok::period, tok::arrow);
  if (Tokens.is(Before, tok::l_paren, tok::comma)) {
    TokenIndex Open = Tokens.parent(Found.Name);
    return Tokens.is(Open, tok::l_paren) &&
           (Tokens.is(Tokens.next(Found.Name), tok::equal, tok::colon) ||
            isParameterList(Tokens, Open));
  }
  if (Tokens.is(Before, tok::colon)) {
    StringRef Label = Tokens.text(Tokens.previous(Before));
    return Label == "public" || Label == "private" || Label == "protected";
  }
  if (Tokens.is(Before, tok::greater, tok::greatergreater))
    return Tokens.text(Tokens.previous(templateOpenOf(Tokens, Before))) ==
           "template";
  if (Tokens.is(Before, tok::r_paren))
    return !enclosingFunction(Tokens, Before);
  return Before == NoToken || Tokens.isString(Before) ||
         Tokens.is(Before, tok::semi, tok::l_brace, tok::r_brace,
                   tok::r_square);
}

/// Finds the specifiers of a declarator that follows the comma at \p Comma.
static bool readSharedType(const TokenStream &Tokens, TokenIndex Comma,
                           Declaration &Found) {
  if (Tokens.is(Tokens.parent(Comma), tok::l_paren, tok::l_square))
    return false;
  for (TokenIndex At = statementBegin(Tokens, Comma);
       At < Comma && !Tokens.is(At, tok::equal, tok::l_paren, tok::comma);
       At = Tokens.next(At)) {
    if (auto Arguments = templateArgumentsOf(Tokens, At)) {
      At = Arguments->Close;
    } else if (auto First = declarationAt(Tokens, At)) {
      Found.Type = First->Type;
      Found.TypeName = First->TypeName;
      // A constructor's initializers are separated by commas too.
      return !Tokens.is(Tokens.next(At), tok::l_paren);
    }
  }
  return false;
}

static TokenRange initializerOf(const TokenStream &Tokens, TokenIndex Name) {
  TokenIndex Sign = Tokens.next(Name);
  while (Tokens.is(Sign, tok::l_square))
    Sign = Tokens.next(Tokens.partner(Sign));
  if (!Tokens.is(Sign, tok::equal) &&
      !(Tokens.is(Sign, tok::colon) &&
        Tokens.is(Tokens.parent(Name), tok::l_paren)))
    return {};
  TokenRange Range{Sign + 1, Sign + 1};
  for (TokenIndex At = Tokens.next(Sign); !Tokens.is(
           At, tok::semi, tok::comma, tok::r_paren, tok::r_brace, tok::eof);
       At = Tokens.next(At)) {
    if (Tokens.partner(At) != NoToken)
      At = std::max(At, Tokens.partner(At));
    else if (auto Arguments = templateArgumentsOf(Tokens, At))
      At = Arguments->Close;
    Range.End = At + 1;
  }
  return Range;
}

std::optional<Declaration> declarationAt(const TokenStream &Tokens,
                                         TokenIndex Name) {
  TokenIndex After = Tokens.next(Name);
  if (!canBeInType(Tokens, Name) || isDecoration(Tokens.text(Name)) ||
      !(Tokens.is(After, tok::semi, tok::comma, tok::equal, tok::colon,
                  tok::l_paren, tok::r_paren, tok::l_brace, tok::l_square,
                  tok::eof) ||
        Tokens.text(After) == "__attribute__"))
    return std::nullopt;

  Declaration Found;
  Found.Name = Name;
  TokenIndex At = Tokens.previous(qualifiedName(Tokens, Name).Begin);
  // A word between a '*' and the name is a qualifier or a calling convention.
  for (; Tokens.is(At, tok::star, tok::amp, tok::ampamp) ||
         (canBeInType(Tokens, At) &&
          Tokens.is(Tokens.previous(At), tok::star, tok::amp));
       At = Tokens.previous(At)) {
    Found.IsPointer |= Tokens.is(At, tok::star);
    Found.IsReference |= Tokens.is(At, tok::amp, tok::ampamp);
  }
  bool IsDeclared = Tokens.is(At, tok::comma)
                        ? readSharedType(Tokens, At, Found)
                        : At != NoToken && readType(Tokens, At, Found) &&
                              standsAsDeclaration(Tokens, Found);
  if (!IsDeclared)
    return std::nullopt;
  Found.Initializer = initializerOf(Tokens, Name);
  return Found;
}

bool scopeHolds(const TokenStream &Tokens, TokenIndex Open, TokenIndex Use) {
  if (Open == NoToken || isNamespaceBody(Tokens, Open))
    return true;
  TokenIndex End = Tokens.partner(Open);
  if (Tokens.is(Open, tok::l_paren)) {
    // Parameters and loop variables live to the end of the body that follows.
    do {
      End = Tokens.next(End);
      bool IsBody = Tokens.is(End, tok::l_brace);
      if (Tokens.partner(End) != NoToken)
        End = std::max(End, Tokens.partner(End));
      if (IsBody && !Tokens.is(Tokens.next(End), tok::comma, tok::l_brace))
        break;
    } while (End < Use && !Tokens.is(End, tok::semi));
  }
  return Open < Use && Use <= End;
}

/// The end of the outermost class or function around \p At; else \p At.
static TokenIndex endOfOutermostBody(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex End = At;
  for (TokenIndex Open = Tokens.parent(At); Open != NoToken;
       Open = Tokens.parent(Open))
    if (!isNamespaceBody(Tokens, Open))
      End = std::max(End, std::min(Tokens.partner(Open), Tokens.size()));
  return End;
}

std::optional<Declaration>
visibleDeclaration(const TokenStream &Tokens, TokenIndex Use,
                   function_ref<bool(TokenIndex)> Counts) {
  if (!Tokens.isWord(Use))
    return std::nullopt;
  StringRef Name = Tokens.text(Use);
  const Directive *OwnLine = Tokens.directiveAround(Use);
  std::optional<Declaration> Best;
  // The last declaration in the innermost scope wins. Only that of a member may
  // follow its use, and none before a scope can be further in.
  TokenIndex Begin = OwnLine ? OwnLine->Tokens.Begin : 0;
  for (TokenIndex At = endOfOutermostBody(Tokens, Use); At-- > Begin;) {
    if (Tokens[At].Range.size() != Name.size() || At == Use ||
        Tokens.text(At) != Name || Tokens.directiveAround(At) != OwnLine)
      continue;
    TokenIndex Scope = Tokens.parent(At);
    bool IsFurtherIn = !Best || (Scope != NoToken && Scope >= Begin);
    if (!IsFurtherIn || !scopeHolds(Tokens, Scope, Use) ||
        (At > Use && classWithBody(Tokens, Scope) == NoToken))
      continue;
    if (auto Found = declarationAt(Tokens, At);
        Found && (!Counts || Counts(At))) {
      Best = Found;
      if (Scope != NoToken)
        Begin = Scope + 1;
    }
  }
  return Best;
}

} // namespace cudamigrate::cxx
