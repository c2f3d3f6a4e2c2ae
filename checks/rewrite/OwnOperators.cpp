#include "checks/rewrite/OwnOperators.h"
#include "checks/rewrite/Dependents.h"
#include "checks/rewrite/OwnDeclarations.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/TestedValues.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

bool anyOperatorIn(cxx::SourceIndex &Index, const SourceFile &File,
                   function_ref<bool(const TokenStream &, TokenIndex)> Test) {
  if (!Index.hasWord(File, "operator"))
    return false;
  const TokenStream &Tokens = Index.tokens(File);
  for (TokenIndex At = 0; At < Tokens.size(); ++At)
    if (Tokens.text(At) == "operator" && Test(Tokens, At))
      return true;
  return false;
}

static bool hasBuiltInType(const SourceUnit &Unit, const TokenStream &Tokens,
                           const cxx::Declaration &Declared) {
  return llvm::is_contained({"bool", "char", "short", "int", "long", "signed",
                             "unsigned", "size_t"},
                            Tokens.text(Declared.TypeName)) ||
         hasToolkitType(Unit, Tokens, Declared);
}

/// Whether the word at \p At may be an operand of a class type.
static bool mayBeObject(const SourceUnit &Unit, TokenIndex At) {
  const TokenStream &Tokens = Unit.tokens();
  if (!Tokens.isWord(At) || Tokens.is(At + 1, tok::period, tok::coloncolon))
    return false;
  if (auto Near = cxx::isMemberAccess(Tokens, At)
                      ? std::nullopt
                      : cxx::visibleDeclaration(Tokens, At))
    return !hasBuiltInType(Unit, Tokens, *Near);
  return llvm::any_of(declarationsOf(Unit, Tokens.text(At)),
                      [&](const cxx::OwnDeclaration &Own) {
                        return Own.Kind == cxx::OwnDeclaration::Role::Value &&
                               Own.Scope != cxx::OwnDeclaration::Level::Local &&
                               !hasBuiltInType(Unit, *Own.Tokens, Own.Parts);
                      });
}

/// Whether the function named by the `operator` at \p At has its body here, and
/// that spells no effect.
static bool isSeenToBeIdle(const TokenStream &Tokens, TokenIndex At) {
  while (!Tokens.is(At, tok::l_brace, tok::semi, tok::eof))
    ++At;
  return Tokens.is(At, tok::l_brace) && Tokens.partner(At) != NoToken &&
         !spellsEffect(Tokens, {At, Tokens.partner(At)});
}

/// The sign of each operator of \p File that may have an effect; for a
/// conversion, the empty string.
static ArrayRef<StringRef> activeOperatorsOf(cxx::SourceIndex &Index,
                                             const SourceFile &File) {
  using Signs = std::vector<StringRef>;
  return Index.rememberAs<Signs>("active operators " + File.path(), [&] {
    Signs Found;
    anyOperatorIn(Index, File, [&](const TokenStream &Tokens, TokenIndex At) {
      StringRef Next = Tokens.text(At + 1);
      if (Next != "new" && Next != "delete" && Next != "(" &&
          !isSeenToBeIdle(Tokens, At))
        Found.push_back(Tokens.isWord(At + 1) ? "" : Index.save(Next));
      return false;
    });
    return Found;
  });
}

bool mayRunOwnOperator(const SourceUnit &Unit, TokenRange Expression) {
  bool HasObject = false;
  for (TokenIndex At = Expression.Begin; At < Expression.End; ++At)
    HasObject |= mayBeObject(Unit, At);
  return HasObject &&
         llvm::any_of(filesCompiledWith(Unit), [&](const SourceFile *File) {
           return llvm::any_of(
               activeOperatorsOf(Unit.index(), *File), [&](StringRef Sign) {
                 return Sign.empty() || Unit.tokens().hasWord(Expression, Sign);
               });
         });
}

bool overloadsLogic(const SourceUnit &Unit) {
  return anyCompiledWith(Unit, "overloads logic", [&](const SourceFile &File) {
    return anyOperatorIn(Unit.index(), File,
                         [](const TokenStream &Tokens, TokenIndex At) {
                           return Tokens.is(At + 1, tok::ampamp, tok::pipepipe);
                         });
  });
}

bool convertsByTemplate(const SourceUnit &Unit) {
  auto Converts = [](const TokenStream &Tokens, TokenIndex At) {
    return Tokens.isWord(At + 1) &&
           Tokens.hasWord({cxx::statementBegin(Tokens, At), At}, "template");
  };
  return anyCompiledWith(Unit, "converts by template",
                         [&](const SourceFile &File) {
                           return anyOperatorIn(Unit.index(), File, Converts);
                         });
}

} // namespace cudamigrate::rewrite
