#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/cxx/sema/Declarations.h"
#include "checks/rewrite/device/WarpFlow.h"
#include "checks/rewrite/device/WarpSyntax.h"
#include "llvm/ADT/Sequence.h"
#include <set>

namespace cudamigrate::rewrite {
namespace {

/// Walks back from a place through its callers, and down through what they
/// call on the way.
class PollingSearch {
public:
  PollingSearch(RoutineIndex &Routines, Trace *Reasons)
      : Routines(Routines), Reasons(Reasons) {}

  Expected<std::optional<Spot>> before(Spot Place);

private:
  /// A part of a routine that may have run. Loops around Place have not ended.
  struct Stretch {
    Routine Code;
    TokenRange Range;
    TokenIndex Place = NoToken;
  };
  void addStretchBefore(Spot Place);
  void addCallees(const Stretch &Part);

  RoutineIndex &Routines;
  Trace *Reasons;
  std::vector<Spot> Places;
  std::vector<Stretch> Stretches;
  std::set<Spot> SeenPlaces, SeenRoutines;
  std::set<StringRef> SeenCallees;
};

} // namespace

/// An atomic operation whose result is used, or something volatile.
static bool readsOtherThreads(const TokenStream &Tokens, TokenIndex At,
                              Trace *Reasons) {
  if (!Tokens.isWord(At) || Tokens.text(Tokens.previous(At)) == "asm")
    return false;
  if (std::string Guess =
          guessFrom(Tokens.text(At), Convention::AtomicOperation);
      !Guess.empty()) {
    TokenIndex Before = Tokens.previous(At);
    bool IsUsed =
        Tokens.text(Before) != "else" &&
        !Tokens.is(Before, tok::semi, tok::l_brace, tok::r_brace, tok::r_paren);
    if (IsUsed && Reasons &&
        catalog::ruleValue("lane-value", Tokens.text(At)) != "atomic")
      Reasons->note(Trace::Topic::Guess, Guess);
    return IsUsed;
  }
  auto Declared = cxx::visibleDeclaration(Tokens, At);
  return Tokens.findWord(Declared ? Declared->Type : TokenRange{At, At + 1},
                         {"volatile"}) != NoToken;
}

static bool isPolling(const TokenStream &Tokens, const Control &Loop,
                      Trace *Reasons) {
  // The body of a loop that only counts has no say in when it ends.
  bool OnlyCounts =
      Tokens.text(Loop.Keyword) == "for" &&
      !Tokens.is(Loop.Condition.End + 1, tok::r_paren) &&
      Tokens.findWord(Loop.Governed, {"break", "return", "goto"}) == NoToken;
  TokenRange Deciding = OnlyCounts ? Loop.Condition : Loop.Governed;
  return llvm::any_of(
      llvm::seq(Deciding.Begin, std::max(Deciding.Begin, Deciding.End)),
      [&](TokenIndex At) { return readsOtherThreads(Tokens, At, Reasons); });
}

void PollingSearch::addStretchBefore(Spot Place) {
  const TokenStream &Tokens = *Place.Tokens;
  std::optional<Routine> Code = routineAround(Tokens, Place.At);
  if (!Code || !SeenPlaces.insert(Place).second)
    return;
  TokenRange Range{Code->Body.Begin, Place.At};
  for (TokenIndex At = Range.Begin; At < Range.End; ++At)
    if (catalog::ruleValue("lane-value", Tokens.text(At)) == "barrier")
      Range.Begin = At;
  // The end of a loop's body precedes its next turn.
  for (const Control &Each : controlsOf(*Code).value_or(std::vector<Control>()))
    if (Each.IsLoop && Each.Keyword >= Range.Begin &&
        Each.Governed.contains(Place.At))
      Range.End = std::max(Range.End, Each.Governed.End);
  Stretches.push_back({*Code, Range, Place.At});
  if (!Code->isKernel() && Range.Begin == Code->Body.Begin &&
      SeenRoutines.insert({&Tokens, Code->Name}).second)
    llvm::append_range(Places, Routines.usesOf(*Code));
}

void PollingSearch::addCallees(const Stretch &Part) {
  const TokenStream &Tokens = *Part.Code.Tokens;
  for (TokenIndex At = Part.Range.Begin; At < Part.Range.End; ++At) {
    StringRef Name = Tokens.text(At);
    if (At == Part.Place || !Tokens.isWord(At) || !cxx::callOf(Tokens, At) ||
        cxx::precedesExpression(Name) || !SeenCallees.insert(Name).second)
      continue;
    std::vector<Routine> Callees = Routines.functionsNamed({&Tokens, At});
    llvm::append_range(Callees, Routines.macrosNamed({&Tokens, At}));
    for (const Routine &Callee : Callees)
      Stretches.push_back({Callee, Callee.Body});
  }
}

Expected<std::optional<Spot>> PollingSearch::before(Spot Place) {
  auto IsSpent = [&] { return Stretches.size() > limits::RoutinesBefore.Most; };
  for (Places = {Place}; !Places.empty() && !IsSpent();) {
    Spot Next = Places.back();
    Places.pop_back();
    addStretchBefore(Next);
  }
  // Searching a stretch adds others.
  for (size_t Next = 0; Next < Stretches.size();) {
    if (IsSpent())
      return byHand(limits::RoutinesBefore.reason());
    Stretch Part = Stretches[Next++];
    for (const Control &Each :
         controlsOf(Part.Code).value_or(std::vector<Control>()))
      if (Each.IsLoop && Part.Range.contains(Each.Keyword) &&
          !Each.Governed.contains(Part.Place) &&
          isPolling(*Part.Code.Tokens, Each, Reasons))
        return Spot{Part.Code.Tokens, Each.Keyword};
    addCallees(Part);
  }
  return std::nullopt;
}

Expected<std::optional<Spot>> pollingLoopBefore(RoutineIndex &Routines,
                                                Spot Place, Trace *Reasons) {
  return PollingSearch(Routines, Reasons).before(Place);
}

} // namespace cudamigrate::rewrite
