#include "checks/rewrite/device/WarpSyntax.h"

namespace cudamigrate::rewrite {

static constexpr unsigned LanesPerWarp = 32;

/// The value of a literal, of `warpSize`, or of a macro for a literal.
static std::optional<unsigned> numberAt(RoutineIndex &Routines, Spot Place) {
  if (ArrayRef<Routine> Macros = Routines.macrosNamed(Place);
      Macros.size() == 1 && Macros.front().Body.size() == 1)
    Place = {Macros.front().Tokens, Macros.front().Body.Begin};
  StringRef Text = Place.Tokens->text(Place.At);
  // The project's own `warpSize` has the value that it is given.
  if (auto Own = Text == "warpSize"
                     ? cxx::visibleDeclaration(*Place.Tokens, Place.At)
                     : std::nullopt)
    Text = !Own->Initializer.empty() &&
                   Place.Tokens->findWord(Own->Type, {"const", "constexpr"}) !=
                       NoToken
               ? Place.Tokens->text(Own->Initializer)
               : "";
  unsigned Value = LanesPerWarp;
  if (Text != "warpSize" && Text.rtrim("uU").getAsInteger(0, Value))
    return std::nullopt;
  return Value;
}

TokenIndex warpNumberAt(RoutineIndex &Routines, Spot Place) {
  const TokenStream &Tokens = *Place.Tokens;
  TokenIndex Operator = Place.At + 3, Last = Place.At + 4;
  if (Tokens.text(Place.At) != "threadIdx" || Tokens.text(Place.At + 2) != "x")
    return NoToken;
  // No neighbour may bind more tightly than the operator.
  bool StandsAlone =
      Tokens.is(Place.At - 1, tok::l_paren, tok::l_square, tok::equal,
                tok::comma, tok::ampamp, tok::pipepipe) &&
      Tokens.is(Last + 1, tok::r_paren, tok::r_square, tok::semi, tok::comma,
                tok::ampamp, tok::pipepipe, tok::equalequal, tok::exclaimequal);
  bool IsTerm = Tokens.is(Operator, tok::slash) &&
                Tokens.is(Place.At - 1, tok::plus, tok::minus);
  std::optional<unsigned> Number = numberAt(Routines, {&Tokens, Last});
  if (!Number || !(StandsAlone || IsTerm))
    return NoToken;
  bool KeepsWarps =
      Tokens.is(Operator, tok::greatergreater)
          ? *Number >= llvm::Log2_32(LanesPerWarp)
          : Tokens.is(Operator, tok::slash, tok::less, tok::greaterequal) &&
                *Number % LanesPerWarp == 0;
  return KeepsWarps ? Last : NoToken;
}

/// Whether the expression is a number, and so no dim3 of several.
static bool isScalar(RoutineIndex &Routines, const TokenStream &Tokens,
                     TokenRange Value) {
  if (Value.size() != 1)
    return false;
  if (numberAt(Routines, {&Tokens, Value.Begin}))
    return true;
  auto Declared = cxx::visibleDeclaration(Tokens, Value.Begin);
  return Declared && isBuiltinWord(Tokens.text(Declared->TypeName));
}

/// The second expression between the chevrons of the launch of \p Kernel.
static TokenRange blockOfLaunch(const TokenStream &Tokens, TokenIndex Kernel) {
  TokenIndex At = Tokens.findWord({Kernel, Tokens.size()}, {"<<"});
  TokenIndex Begin = NoToken;
  for (; !Tokens.is(At, tok::semi, tok::eof); At = Tokens.next(At)) {
    if (Begin != NoToken &&
        (Tokens.is(At, tok::comma) || (Tokens.is(At, tok::greatergreater) &&
                                       Tokens.is(At + 1, tok::greater))))
      return {Begin, At};
    if (Tokens.is(At, tok::comma))
      Begin = At + 1;
    else if (Tokens.is(At, tok::l_paren, tok::l_square, tok::l_brace))
      At = Tokens.partner(At);
  }
  return {};
}

bool hasFlatBlocks(RoutineIndex &Routines, const Routine &Kernel) {
  std::vector<Spot> Uses = Routines.usesOf(Kernel);
  return !Uses.empty() && llvm::all_of(Uses, [&](Spot Use) {
    return isLaunch(*Use.Tokens, Use.At) &&
           isScalar(Routines, *Use.Tokens, blockOfLaunch(*Use.Tokens, Use.At));
  });
}

} // namespace cudamigrate::rewrite
