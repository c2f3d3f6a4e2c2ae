#include "checks/cxx/sema/Callers.h"
#include "checks/cxx/sema/OwnNames.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::cxx {

/// The macro or function around \p At, if code is made of it only for a caller
/// that spells its name; otherwise empty.
static StringRef madeOnDemandAround(const TokenStream &Tokens, TokenIndex At) {
  if (const Directive *Line = Tokens.directiveAround(At))
    return Tokens.text(Line->operands().Begin);
  std::optional<FunctionDefinition> Function = enclosingFunction(Tokens, At);
  if (!Function || Function->IsLambda ||
      Tokens.hasWord(Function->Head, "operator") ||
      Tokens.hasWord(Function->Head, "virtual") ||
      Tokens.text(Function->Name) == "operator")
    return {};
  bool IsKernel = Tokens.hasWord(Function->Head, "__global__");
  return Tokens.hasWord(Function->Head, IsKernel ? "template" : "__device__")
             ? Tokens.text(Function->Name)
             : "";
}

static bool isUse(const TokenStream &Tokens, TokenIndex At) {
  if (const Directive *Line = Tokens.directiveAround(At))
    return Line->Kind == DirectiveKind::Define &&
           Tokens.macroBody(*Line).contains(At);
  // An explicit instantiation looks like a declaration.
  TokenIndex First = statementBegin(Tokens, At);
  return !ownDeclarationAt(Tokens, At) ||
         (Tokens.text(First) == "template" &&
          !Tokens.is(Tokens.next(First), tok::less));
}

StringRef uncalledFunctionAround(const SourceUnit &Unit, TokenIndex At) {
  StringRef Start = madeOnDemandAround(Unit.tokens(), At);
  if (Start.empty() || Unit.tokens()[At].InDirective)
    return {};
  llvm::SetVector<StringRef> Names;
  Names.insert(Start);
  for (size_t Next = 0; Next < Names.size(); ++Next) {
    if (Next == limits::CallersFollowed)
      return {};
    StringRef Name = Names[Next];
    for (const SourceFile *File : Unit.index().filesMentioning(Name)) {
      SourceUnit User(Unit, *File);
      const TokenStream &Tokens = User.tokens();
      for (TokenIndex Use = 0; Use < Tokens.size(); ++Use) {
        if (Tokens.text(Use) != Name || !isUse(Tokens, Use) ||
            !User.seemsLiveUnder(Unit.options().To, Tokens[Use].Range.Begin))
          continue;
        StringRef Caller = madeOnDemandAround(Tokens, Use);
        if (Caller.empty())
          return {};
        Names.insert(Caller);
      }
    }
  }
  return Start;
}

} // namespace cudamigrate::cxx
