#include "checks/rewrite/Locations.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/FreshNames.h"
#include "checks/rewrite/Helpers.h"
#include "checks/rewrite/Jumps.h"
#include "checks/rewrite/Languages.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/Macros.h"
#include "checks/rewrite/Statements.h"
#include "checks/rewrite/VersionGuards.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

std::optional<unsigned> locationIndex(const catalog::CallRewrite &Rule) {
  for (StringRef Pattern : Rule.Call.Arguments)
    if (Pattern.consume_front("$location"))
      return Pattern.front() - '1';
  return std::nullopt;
}

static std::optional<unsigned> locationIndex(const SourceUnit &Unit,
                                             const Use &Used) {
  auto Rule = Used.Call ? catalog::findCallRewrite(Used.Symbol.Name,
                                                   Used.Call->Arguments.size(),
                                                   Unit.options().To)
                        : std::nullopt;
  return Rule ? locationIndex(*Rule) : std::nullopt;
}

std::string constantLocation(const SourceUnit &Unit, const Use &Used,
                             unsigned Index) {
  const TokenStream &Tokens = Unit.tokens();
  TokenRange Device = Used.Call->Arguments[Index];
  catalog::LocationWords Words = catalog::locationWords(Used.Symbol.Library);
  if (Unit.mayBeC() || Device.size() != 1)
    return "";
  if (Tokens.text(Device) == Words.Cpu)
    return (Words.Location + "{" + Words.Host + ", 0}").str();
  // Braces do not narrow, as the call did, and the result may be the CPU.
  if (int Number = 0;
      !Tokens.text(Device).rtrim("uUlL").getAsInteger(0, Number))
    return (Words.Location + "{" + Words.Device + ", " + Tokens.text(Device) +
            "}")
        .str();
  return "";
}

static TokenRange functionAround(const TokenStream &Tokens, TokenIndex At) {
  auto Function = cxx::enclosingFunction(Tokens, At);
  return Function && Tokens.partner(Function->Body) != NoToken
             ? TokenRange{Function->Head.Begin, Tokens.partner(Function->Body)}
             : TokenRange{};
}

/// Whether a lambda may be declared before the statement of \p Used: C++
/// forbids a jump past it.
static bool allowsLambda(const SourceUnit &Unit, const Use &Used) {
  const TokenStream &Tokens = Unit.tokens();
  auto Jumps = [](const TokenStream &Within, TokenRange Code) {
    return Within.findWord(Code, {"case", "default"}) != NoToken;
  };
  TokenRange Function = functionAround(Tokens, Used.Name);
  auto Around = statementAround(Tokens, Used.Name);
  // A macro before the call may continue the statement above, as `else` does.
  if (Around && Tokens.isWord(Around->Tokens.Begin) &&
      Tokens.isWord(Around->Tokens.Begin + 1) &&
      Unit.index().isMacroOfProject(Tokens.text(Around->Tokens.Begin)))
    return false;
  return !Unit.mayBeC() && Around && allowsStatementBefore(Tokens, *Around) &&
         !Function.empty() && !mayHaveGoto(Unit, Function) &&
         !Jumps(Tokens, Function) &&
         !usesMacroThat(Unit, Function, [&](cxx::MacroDefinition Macro) {
           return Jumps(*Macro.Tokens, Macro.body());
         });
}

/// A host compiler may be told to read C++98, which has no lambdas.
static bool isModernCxx(const SourceUnit &Unit) {
  auto HasNewKeyword = [&](const SourceFile *File) {
    return llvm::any_of(
        ArrayRef<StringRef>{"nullptr", "constexpr", "noexcept", "decltype"},
        [&](StringRef Word) {
          return alwaysUsesKeyword(Unit.index(), *File, Word);
        });
  };
  return Unit.isAlwaysCuda() || HasNewKeyword(&Unit.file()) ||
         llvm::any_of(Unit.includedFiles(), HasNewKeyword);
}

bool locationsFitGuards(const SourceUnit &Unit) {
  if (llvm::any_of(
          Unit.includedFiles(),
          [](const SourceFile *Each) { return takesHelpers(*Each); }) ||
      hasHelperGuard(Unit.file().text()) || !isModernCxx(Unit))
    return false;
  unsigned Count = 0;
  return llvm::all_of(Unit.uses(), [&](const Use &Each) {
    auto Index = locationIndex(Unit, Each);
    return !Index || (++Count <= MaxGuardsPerName && prefersGuard(Unit, Each) &&
                      (!constantLocation(Unit, Each, *Index).empty() ||
                       allowsLambda(Unit, Each)));
  });
}

std::string declareLocationMaker(Patch &Edits, const Use &Used) {
  const SourceUnit &Unit = Edits.unit();
  const TokenStream &Tokens = Unit.tokens();
  // The other call of the function may get its lambda in the same pass.
  TokenRange Function = functionAround(Tokens, Used.Name);
  bool IsSecond = llvm::any_of(Unit.uses(), [&](const Use &Other) {
    return Function.contains(Other.Name) && Other.Name < Used.Name &&
           locationIndex(Unit, Other);
  });
  auto IsTaken = [&](StringRef Name) {
    return isTakenWithin(Unit, Function, Name);
  };
  std::string Name = firstFree(IsSecond ? "toLocation" : "locationOf", IsTaken);
  std::string Device = firstFree("ordinal", IsTaken);
  catalog::LocationWords Words = catalog::locationWords(Used.Symbol.Library);
  TokenIndex Begin = statementAround(Tokens, Used.Name)->Tokens.Begin;
  addLineBefore(Edits, Begin,
                "auto " + Name + " = [](int " + Device + ") -> " +
                    Words.Location + " {");
  addLineBefore(Edits, Begin,
                "  if (" + Device + " == " + Words.Cpu + ") return {" +
                    Words.Host + ", 0};");
  addLineBefore(Edits, Begin,
                "  return {" + Words.Device + ", " + Device + "};");
  addLineBefore(Edits, Begin, "};");
  return Name;
}

} // namespace cudamigrate::rewrite
