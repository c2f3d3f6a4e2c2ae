#include "checks/rewrite/ConvertedNumbers.h"
#include "checks/catalog/Catalog.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Occurrences.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/RawBytes.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/TestedValues.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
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
  return Tokens.is(Before, tok::l_paren) && Tokens.is(At + 1, tok::r_paren) &&
         Tokens.is(At + 2, tok::raw_identifier, tok::l_paren, tok::star,
                   tok::numeric_constant);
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
  llvm::SetVector<StringRef> Names;
  Names.insert(Type);
  if (auto Tag = catalog::findSymbol((Type + "_t").str()))
    Names.insert(Index.save(Tag->Name));
  auto Casts = [&](const TokenStream &Tokens, TokenIndex At) {
    if (Tokens.text(At - 1) == "typedef" && Tokens.is(At + 2, tok::semi))
      Names.insert(Index.save(Tokens.text(At + 1)));
    if (Tokens.text(At - 3) == "using" && Tokens.is(At + 1, tok::semi))
      Names.insert(Index.save(Tokens.text(At - 2)));
    return isInCast(Tokens, At) || isGivenToTemplate(Index, Tokens, At);
  };
  for (size_t Done = 0; Done < Names.size(); ++Done)
    if (anyOccurrence(Index, Names[Done], Casts))
      return true;
  return false;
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
