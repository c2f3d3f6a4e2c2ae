#include "checks/api/PackedCalls.h"
#include "checks/cxx/sema/OwnNames.h"
#include "checks/cxx/sema/Syntax.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::api {

namespace tok = cxx::tok;

/// The name in `name...` or `std::forward<T>(name)...`; or empty.
static StringRef expandedPack(cxx::OwnNames &Own,
                              const cxx::TokenStream &Tokens,
                              cxx::TokenRange Argument) {
  if (Argument.size() < 2 || !Tokens.is(Argument.last(), tok::ellipsis))
    return "";
  if (Argument.size() == 2)
    return Tokens.text(Argument.Begin);
  cxx::TokenIndex Forward = Tokens.findWord(Argument, {"forward"});
  bool Forwards = Forward != cxx::NoToken &&
                  (Tokens.is(Forward - 1, tok::coloncolon)
                       ? Tokens.text(Forward - 2) == "std"
                       : Own.named("forward").empty()) &&
                  Tokens.is(Argument.last() - 3, tok::l_paren) &&
                  Tokens.is(Argument.last() - 4, tok::greater);
  return Forwards ? Tokens.text(Argument.last() - 2) : "";
}

std::vector<cxx::Use> callsByCaller(const cxx::SourceUnit &Unit,
                                    const cxx::Use &Used) {
  if (!Used.Call || !Used.Call->IsOpenEnded || Used.ThroughMacro)
    return {};
  const cxx::TokenStream &Tokens = Unit.tokens();
  cxx::OwnNames &Own = Unit.ownNames(*Used.Context);
  StringRef Pack = expandedPack(Own, Tokens, Used.Call->Arguments.back());
  auto Function = cxx::enclosingFunction(Tokens, Used.Name);
  if (Pack.empty() || !Function || Function->IsLambda ||
      Tokens.hasWord({Function->Body, Used.Name}, "constexpr") ||
      Tokens.findWord({Used.Call->Open, Used.Call->Arguments.back().Begin},
                      {"...", "#"}) != cxx::NoToken)
    return {};
  StringRef Name = Tokens.text(Function->Name);
  auto Parameters = cxx::listAt(Tokens, Function->Parameters);
  if (!Parameters || Parameters->Arguments.empty() ||
      Tokens.text(Parameters->Close - 1) != Pack || Own.named(Name).size() != 1)
    return {};

  size_t Fixed = Parameters->Arguments.size() - 1;
  std::vector<cxx::Use> Calls;
  for (cxx::TokenIndex At = Function->Body; At < Tokens.size(); ++At) {
    auto Outer = Tokens.text(At) == Name && Tokens.is(At + 1, tok::l_paren) &&
                         !cxx::isMemberAccess(Tokens, At) &&
                         !Tokens[At].InDirective && Unit.isLive(At)
                     ? cxx::callOf(Tokens, At)
                     : std::nullopt;
    if (!Outer || Outer->IsOpenEnded || Outer->Arguments.size() < Fixed)
      continue;
    cxx::ArgumentList Call = *Used.Call;
    Call.IsOpenEnded = false;
    Call.Arguments.pop_back();
    llvm::append_range(Call.Arguments,
                       llvm::drop_begin(Outer->Arguments, Fixed));
    Calls.push_back(Used);
    Calls.back().Call = std::move(Call);
  }
  return Calls;
}

} // namespace cudamigrate::api
