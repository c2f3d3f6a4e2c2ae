#include "checks/rewrite/ConvertedNumbers.h"
#include "checks/catalog/Catalog.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/RawBytes.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/TestedValues.h"
#include "checks/rewrite/TypeNames.h"
#include "checks/rewrite/Writes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace cudamigrate::rewrite {

/// Whether the name of a type at \p At is that of a cast.
static bool isInCast(const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Before = At - 1;
  while (llvm::is_contained({"enum", "const", "::"}, Tokens.text(Before)))
    --Before;
  if (Tokens.is(Before, tok::less))
    return llvm::is_contained({"static_cast", "reinterpret_cast", "bit_cast"},
                              Tokens.text(Before - 1));
  // Unlike `Type (*pointer)(int)` and `function<Type(int)>`, `Type(number)`.
  if (Tokens.is(At + 1, tok::l_paren))
    return Tokens.partner(At + 1) != NoToken &&
           !Tokens.is(Tokens.partner(At + 1) + 1, tok::l_paren);
  // Anything but the end of a declaration may be an operand.
  return Tokens.is(Before, tok::l_paren) && Tokens.is(At + 1, tok::r_paren) &&
         !Tokens.is(At + 2, tok::semi, tok::comma, tok::r_paren, tok::l_brace,
                    tok::greater, tok::greatergreater);
}

static bool isTemplateFunction(const cxx::OwnDeclaration &Own) {
  auto Parameters = cxx::callOf(*Own.Tokens, Own.Parts.Name);
  return Parameters &&
         Own.Tokens->findWord({cxx::statementBegin(*Own.Tokens, Own.Parts.Name),
                               Parameters->Close},
                              {"template", "auto"}) != NoToken;
}

/// Whether a template may deduce the type at \p At from a variable of it that
/// it can write.
static bool isDeducedForWriting(cxx::SourceIndex &Index,
                                const TokenStream &Tokens, TokenIndex At) {
  TokenIndex Name = At + 1;
  if (!Tokens.isWord(Name) || Tokens.is(Name + 1, tok::l_paren))
    return false;
  SourceUnit Unit(Index, Tokens.file());
  TokenIndex End =
      Tokens.is(Tokens.parent(At), tok::l_brace)
          ? std::min(Tokens.partner(Tokens.parent(At)), Tokens.size())
          : Tokens.size();
  for (TokenIndex Each = Name + 1; Each < End; ++Each)
    if (Tokens.text(Each) == Tokens.text(Name) &&
        calleeMayWrite(Unit, {Each - Tokens.is(Each - 1, tok::amp),
                              Each + 1}) == cxx::Truth::True &&
        llvm::any_of(declarationsOf(Unit, Tokens.text(Tokens.parent(Each) - 1)),
                     isTemplateFunction))
      return true;
  return false;
}

/// Whether code can name \p Type without spelling it: a file that uses its
/// library asks for the type of a value.
static bool mayBeNamedByValue(cxx::SourceIndex &Index, StringRef Type) {
  static constexpr StringLiteral TypeQueries[] = {"decltype", "typeof",
                                                  "__typeof", "__typeof__"};
  StringRef Library = Type.take_while(llvm::isLower);
  auto Asks = [&](const SourceFile *File) {
    if (!File->text().contains_insensitive(Library))
      return false;
    const TokenStream &Tokens = Index.tokens(*File);
    for (TokenIndex At = 0; At < Tokens.size(); ++At)
      if (llvm::is_contained(TypeQueries, Tokens.text(At)) &&
          !Tokens.is(At + 2, tok::amp))
        return true;
    return false;
  };
  return llvm::any_of(TypeQueries, [&](StringRef Word) {
    return llvm::any_of(Index.filesMentioning(Word), Asks);
  });
}

/// Whether the type at \p At is an argument of a template that may cast to it:
/// one that is called, or one of the project's.
static bool isGivenToTemplate(cxx::SourceIndex &Index,
                              const TokenStream &Tokens, TokenIndex At) {
  if (!Tokens.is(At + 1, tok::comma, tok::greater, tok::greatergreater))
    return false;
  TokenIndex Open = At;
  while (Tokens.is(Open, tok::raw_identifier, tok::comma, tok::coloncolon))
    --Open;
  return Tokens.is(Open, tok::less) && Tokens.isWord(Open - 1) &&
         (cxx::callOf(Tokens, Open - 1) ||
          !declarationsOf(SourceUnit(Index, Tokens.file()),
                          Tokens.text(Open - 1))
               .empty());
}

bool isCastTo(cxx::SourceIndex &Index, StringRef Type) {
  auto Casts = [&](const TokenStream &Tokens, TokenIndex At) {
    // A macro may cast to the type that it is given.
    return isInCast(Tokens, At) || isGivenToTemplate(Index, Tokens, At) ||
           (Tokens.is(At + 1, tok::comma, tok::r_paren) &&
            isInMacroArguments(Index, Tokens, At)) ||
           isDeducedForWriting(Index, Tokens, At);
  };
  return Index.remember("cast to " + Type, [&] {
    return TypeNames(Index, Type).anyUse(Casts) ||
           mayBeNamedByValue(Index, Type);
  });
}

namespace {
/// Follows a variable back to all that it is given.
class NumberTracer {
public:
  explicit NumberTracer(cxx::SourceIndex &Index) : Index(Index) {}

  bool mayGetNumber(const TokenStream &Tokens,
                    const cxx::Declaration &Declared) {
    if (!Seen.insert({&Tokens.file(), Declared.Name}).second)
      return false;
    if (!Declared.Initializer.empty() &&
        mayBeNumber(Tokens, Declared.Initializer))
      return true;
    return isAssignedNumber(Tokens, Declared) ||
           isPassedNumber(Tokens, Declared.Name);
  }

private:
  bool mayBeNumber(const TokenStream &Tokens, TokenRange Value) {
    StringRef Text = Tokens.text(Value);
    auto Known = catalog::findSymbol(Text);
    if (Text == "0" ||
        (Known && Known->Kind == catalog::SymbolKind::Enumerator))
      return false;
    SourceUnit Unit(Index, Tokens.file());
    auto Declared = Value.size() == 1
                        ? cxx::visibleDeclaration(Tokens, Value.Begin)
                        : std::nullopt;
    if (!Declared)
      return !comesFromToolkit(Unit, Value) &&
             !isArgumentOfToolkit(Tokens, Value);
    return !hasToolkitType(Unit, Tokens, *Declared) ||
           mayGetNumber(Tokens, *Declared);
  }

  /// Whether \p Value is a macro's parameter that gets only toolkit values.
  bool isArgumentOfToolkit(const TokenStream &Tokens, TokenRange Value) {
    if (Tokens.is(Value.Begin, tok::l_paren) && Value.size() == 3)
      Value = {Value.Begin + 1, Value.End - 1};
    const cxx::Directive *Line = Tokens.directiveAround(Value.Begin);
    auto Names = Line ? Tokens.macroParameters(*Line) : std::nullopt;
    if (!Names || !llvm::is_contained(*Names, Tokens.text(Value)))
      return false;
    return !Seen.insert({&Tokens.file(), Value.Begin}).second ||
           !anyCallPassesNumber(Tokens.text(Line->operands().Begin),
                                llvm::find(*Names, Tokens.text(Value)) -
                                    Names->begin());
  }

  bool isAssignedNumber(const TokenStream &Tokens,
                        const cxx::Declaration &Declared) {
    for (TokenIndex At = Declared.Name + 1; At < Tokens.size(); ++At) {
      if (!Tokens.is(At + 1, tok::equal, tok::plusplus, tok::plusequal) &&
          !Tokens.is(At - 1, tok::plusplus))
        continue;
      auto Meant = Tokens.text(At) == Tokens.text(Declared.Name) &&
                           !cxx::isMemberAccess(Tokens, At)
                       ? cxx::visibleDeclaration(Tokens, At)
                       : std::nullopt;
      if (!Meant || Meant->Name != Declared.Name ||
          cxx::declarationAt(Tokens, At))
        continue;
      TokenIndex End = At + 2;
      while (End < Tokens.size() &&
             !Tokens.is(End, tok::semi, tok::comma, tok::r_paren))
        End = (Tokens.partner(End) == NoToken
                   ? End
                   : std::max(End, Tokens.partner(End))) +
              1;
      if (!Tokens.is(At + 1, tok::equal) || mayBeNumber(Tokens, {At + 2, End}))
        return true;
    }
    return false;
  }

  bool isPassedNumber(const TokenStream &Tokens, TokenIndex Parameter) {
    TokenIndex Open = Tokens.parent(Parameter);
    if (!Tokens.is(Open, tok::l_paren) || cxx::enclosingFunction(Tokens, Open))
      return false;
    auto List = cxx::callOf(Tokens, Open - 1);
    return !List || anyCallPassesNumber(
                        Tokens.text(Open - 1),
                        llvm::count_if(List->Arguments, [&](TokenRange Each) {
                          return Each.End <= Parameter;
                        }));
  }

  bool anyCallPassesNumber(StringRef Callee, size_t Position) {
    return anyOccurrence(
        Index, Callee, [&](const TokenStream &Tokens, TokenIndex At) {
          if (!isCompiledAsC(Index, Tokens.file()) ||
              (Tokens[At].InDirective ? Tokens.is(At - 2, tok::hash)
                                      : !cxx::enclosingFunction(Tokens, At) &&
                                            cxx::declarationAt(Tokens, At)))
            return false;
          auto Call = cxx::callOf(Tokens, At);
          return !Call || Position >= Call->Arguments.size() ||
                 mayBeNumber(Tokens, Call->Arguments[Position]);
        });
  }

  cxx::SourceIndex &Index;
  std::set<std::pair<const SourceFile *, TokenIndex>> Seen;
};
} // namespace

bool mayBeGivenNumber(const SourceUnit &Unit,
                      const cxx::Declaration &Declared) {
  StringRef Type = Unit.tokens().text(Declared.TypeName);
  if (Type != "auto" && mayComeFromBytes(Unit.index(), Type))
    return true;
  return isCompiledAsC(Unit.index(), Unit.file()) &&
         NumberTracer(Unit.index()).mayGetNumber(Unit.tokens(), Declared);
}

} // namespace cudamigrate::rewrite
