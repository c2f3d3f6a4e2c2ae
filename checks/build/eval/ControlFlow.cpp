#include "checks/build/eval/ControlFlow.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Platforms.h"
#include "checks/build/eval/Requests.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/ir/Operations.h"
#include "checks/core/Sorting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <array>

namespace cudamigrate::build {

/// Lower for the traits that make a fault more certain.
static unsigned weakness(Traits Marks) {
  return Marks & Pinned ? 2 : Marks & Doubtful ? 1 : 0;
}

/// For false and for true: the traits with which that side is taken, if it is.
static std::array<std::optional<Traits>, 2>
sidesOf(const Value &Condition,
        Evaluator::Toolkits For = Evaluator::Toolkits::Target) {
  std::array<std::optional<Traits>, 2> Sides;
  auto Consider = [&](const Value &Option) {
    std::optional<bool> Holds = ops::truthOf(Option);
    Traits From = Option.marks(), Marks = From & (Doubtful | Pinned | Guessed);
    if (From & (FromToolkit | VersionGuarded))
      Marks |= VersionGuarded;
    if (!Holds && (From & FromToolkit))
      Marks |= Doubtful;
    for (bool Side : {false, true}) {
      // A guess from a name cannot rule a side out; it only casts doubt on it.
      bool IsRuledOut = Holds == !Side;
      bool MayHold = (From & Guessed) || (For == Evaluator::Toolkits::Any &&
                                          (Marks & VersionGuarded));
      if (IsRuledOut && !MayHold)
        continue;
      Traits Taken = Marks | (IsRuledOut ? Doubtful : 0);
      if (!Sides[Side] || weakness(Taken) < weakness(*Sides[Side]))
        Sides[Side] = Taken;
    }
  };
  if (!Condition.has(Piece::Choice))
    Consider(Condition);
  else if (auto Options = Condition.alternatives(limits::ConditionCombinations))
    llvm::for_each(*Options, Consider);
  else
    Consider(Value::unknown().marked(Condition.allMarks()));
  return Sides;
}

static bool tests(const Node *Condition, StringRef Name) {
  bool Tested = false;
  if (Condition)
    walk(*Condition, [&](const Node &Each) {
      Tested |= (Each.Does == Op::Variable || Each.Does == Op::Defined) &&
                Each.Args[0].spelling() == plainName(Name);
    });
  return Tested;
}

void ControlFlow::merge(llvm::MutableArrayRef<Variables::Changes> Ways,
                        ArrayRef<Traits> Marks, const Node *Condition) {
  SmallVector<StringRef, 8> Names;
  for (const Variables::Changes &Way : Ways)
    for (const auto &[Name, New] : Way)
      if (New)
        Names.push_back(Name);
  sortAndDropRepeats(Names);
  for (StringRef Name : Names) {
    const Value *Old = Run.Vars.find(Name);
    Value Absent;
    if (!Old)
      Absent = Value::special(Piece::Missing, plainName(Name));
    const Value &Before = Old ? *Old : Absent;
    SmallVector<Value, 2> Options;
    for (Variables::Changes &Way : Ways) {
      if (Value *New = Variables::valueIn(Way, Name))
        Options.emplace_back(std::move(*New));
      else if (Before.is(Piece::Missing) && tests(Condition, Name))
        // In `if(NOT X) set(X ...)` the other way is taken because X is set.
        Options.push_back(Value::special(Piece::Given, plainName(Name)));
      else
        Options.emplace_back(Before);
    }
    for (auto [I, Option] : llvm::enumerate(Options)) {
      Run.Work.spend(Option.Pieces.size());
      Option.markSince(Options.size() == 1 ? Before
                                           : Options[(I + 1) % Options.size()],
                       Marks[I]);
    }
    Run.Vars.store(Name, Value::choice(Options));
  }
}

Value ControlFlow::either(ArrayRef<Traits> Ways,
                          function_ref<Value(size_t)> Follow,
                          const Node *Condition) {
  if (Ways.size() == 1 && !Ways[0])
    return Follow(0);
  SmallVector<Variables::Changes, 2> Changes;
  SmallVector<Traits, 2> Marks;
  SmallVector<Value, 2> Results;
  Exit Mildest = Exit::Abort, Partial = Exit::None;
  Traits Staying = 0;
  for (auto [I, Way] : llvm::enumerate(Ways)) {
    llvm::SaveAndRestore<Traits> Inside(
        Path, Path | Way | (Ways.size() > 1 ? Switched : 0));
    llvm::SaveAndRestore Forked(Forks, Forks + (Ways.size() > 1));
    llvm::SaveAndRestore Since(FirstCommandOfFork,
                               Ways.size() > 1 ? Run.Found.commands().size()
                                               : FirstCommandOfFork);
    size_t Checkpoint = Run.Vars.checkpoint();
    Value Result = Follow(I);
    Variables::Changes Changed = Run.Vars.takeBack(Checkpoint);
    Exit Left = std::exchange(Leaving, Exit::None);
    Mildest = std::min(Mildest, Left);
    if (Left == Exit::Abort)
      continue;
    Partial = std::max(Partial, Left);
    if (Left == Exit::None)
      Staying |= Way;
    Changes.push_back(std::move(Changed));
    Marks.push_back(Way);
    Results.push_back(std::move(Result).marked(Way));
  }
  merge(Changes, Marks, Condition);
  Leaving = Mildest;
  if (Mildest == Exit::None && Partial != Exit::None)
    PartlyLeft = {std::max(PartlyLeft.first, Partial),
                  PartlyLeft.second | Staying};
  return Value::choice(Results);
}

Value ControlFlow::perhaps(Traits Marks, function_ref<Value()> Follow) {
  return either({Marks, Marks},
                [&](size_t Way) { return Way == 0 ? Follow() : Value(); });
}

/// The value of `a or b`, or of `a and b`, where \p Condition, which is a,
/// decides in some runs by being \p Side.
static Value deciding(const Value &Condition, bool Side) {
  if (!Side)
    return Value::truth(false);
  std::vector<Value> Options;
  for (Value &Option : Condition.alternatives(limits::WordCombinations)
                           .value_or(std::vector{Condition}))
    if (std::optional<bool> Holds = ops::truthOf(Option); Holds != false)
      Options.push_back(
          Holds ? Option
                : Value::special(Piece::Given,
                                 ops::undecided(Option).Pieces[0].Spelling));
  return Value::choice(Options);
}

static bool dependsOnToolkit(const Value &Condition) {
  return Condition.allMarks() & (FromToolkit | VersionGuarded);
}

/// Whether \p Side is taken at least as surely as the other.
static bool isLikely(ArrayRef<std::optional<Traits>> Sides, bool Side) {
  const std::optional<Traits> &Own = Sides[Side], &Other = Sides[!Side];
  return Own && (!Other || weakness(*Own) <= weakness(*Other));
}

static bool isPartOf(const Node &Part, const Node *Whole) {
  bool Found = false;
  if (Whole)
    walk(*Whole, [&](const Node &Each) { Found |= &Each == &Part; });
  return Found;
}

static bool isKnownFromVersion(const Value &Condition, Traits Around = 0) {
  return llvm::any_of(Condition.Pieces, [&](const Piece &Each) {
    Traits Marks = Around | Each.Marks;
    return Each.Nested ? llvm::any_of(*Each.Nested,
                                      [&](const Value &Inner) {
                                        return isKnownFromVersion(Inner, Marks);
                                      })
                       : !Each.isUnknown() && (Marks & FromToolkit);
  });
}

void ControlFlow::noteOutcome(const Node &Condition, const Value &Result,
                              size_t ReadsBefore) {
  auto Sides = sidesOf(Result);
  Stops.noteOutcome(Condition,
                    {{},
                     isLikely(Sides, true),
                     isLikely(Sides, false),
                     VersionReads > ReadsBefore || isKnownFromVersion(Result)});
}

Value ControlFlow::conditional(const Node &Code) {
  const Node *Around = Testing;
  llvm::SaveAndRestore InTest(Testing,
                              Code.Does == Op::If ? &Code.Args[0] : &Code);
  Traits Outer =
      std::exchange(Probing, Code.Does == Op::If ? Traits{Doubtful} : Probing);
  size_t ReadsBefore = VersionReads;
  Value Condition = Run.evaluate(Code.Args[0]);
  Probing = Outer;
  if (Leaving != Exit::None)
    return Condition;
  if (Run.Story && Condition.is(Piece::Unknown) && Condition.marks() == Guessed)
    Run.Story.suggests(Condition.Pieces[0].Spelling, Convention::OtherVersion);
  auto Sides = sidesOf(Condition, Run.For);
  bool TestsToolkit = dependsOnToolkit(Condition);
  if (TestsToolkit) {
    Stops.noteToolkitTest();
    VersionReads += isKnownFromVersion(Condition);
  }
  if (TestsToolkit && Code.Does == Op::If)
    noteOutcome(Code.Args[0], Condition, ReadsBefore);
  auto BodyOf = [&](bool Side) -> const Node * {
    if (Code.Does != Op::If)
      return Side == (Code.Does == Op::And) ? &Code.Args[1] : nullptr;
    return Side                   ? &Code.Args[1]
           : Code.Args.size() > 2 ? &Code.Args[2]
                                  : nullptr;
  };
  SmallVector<Traits, 2> Ways;
  SmallVector<bool, 2> Taken;
  for (bool Side : {true, false}) {
    if (std::optional<Traits> Marks = Sides[Side]) {
      bool IsSwitch = Code.Does == Op::If && Sides[!Side];
      if (IsSwitch)
        *Marks |= platformOf(Code.Args[0], Side, BodyOf(Side));
      if (IsSwitch && needsRequestForOldGpus(Code.Args[0], Condition, Side)) {
        *Marks |= Doubtful;
        Run.Story.guessed(guessAboutRequest(Code.Args[0]));
      }
      Ways.push_back(*Marks);
      Taken.push_back(Side);
    }
  }
  auto Follow = [&](size_t Way) {
    if (const Node *Body = BodyOf(Taken[Way])) {
      Narrator::Within Side = Run.Story.branch(Code.Args[0], Taken[Way],
                                               Ways.size() > 1, Ways[Way]);
      Stops.noteStatement(Code.Args[0]);
      Stops.noteStatement(*Body);
      return Stops.inBranch({&Code.Args[0], TestsToolkit,
                             /*IsOpen=*/isLikely(Sides, !Taken[Way]),
                             /*IsDoubtful=*/(Ways[Way] & Doubtful) != 0,
                             /*IsDefault=*/!Taken[Way]},
                            [&] { return Run.evaluate(*Body); });
    }
    if (Code.Does == Op::If)
      return Value();
    return Ways.size() == 1 ? Condition : deciding(Condition, Taken[Way]);
  };
  if (Ways.size() == 1 && (Ways[0] & VersionGuarded))
    Run.Found.noteLeftOut();
  Value Result = either(Ways, Follow, &Code.Args[0]);
  if (Code.Does != Op::If && dependsOnToolkit(Result) &&
      !isPartOf(Code, Around))
    noteOutcome(Code, Result, ReadsBefore);
  if (const Node *Dead = Ways.size() == 1 ? BodyOf(!Taken[0]) : nullptr) {
    Narrator::Within Side =
        Run.Story.deadBranch(Code.Args[0], !Taken[0], Ways[0]);
    Run.Story.passOver(*Dead);
    if (Ways[0] & VersionGuarded)
      Run.Files.passOver(*Dead);
  }
  return Result;
}

Value ControlFlow::block(ArrayRef<Node> Statements) {
  auto Outer = std::exchange(PartlyLeft, {Exit::None, 0});
  Value Last;
  while (!Statements.empty() && !Run.Work.isSpent()) {
    if (Idle.contains(&Statements.front())) {
      Statements = Statements.drop_front();
      continue;
    }
    Stops.noteStatement(Statements.front());
    Last = Run.evaluate(Statements.front());
    Statements = Statements.drop_front();
    if (Leaving != Exit::None) {
      Run.Story.leftBefore(Statements);
      if (Leaving == Exit::Return && ReturnsByToolkit)
        for (const Node &Dead : Statements)
          Run.Files.passOver(Dead);
      break;
    }
    if (PartlyLeft.first == Exit::None || Statements.empty())
      continue;
    // The rest is skipped by some runs, as if it stood in an else.
    auto [Kind, Marks] = PartlyLeft;
    Narrator::Within Rest = Run.Story.afterExit(Marks);
    Last = either({Marks, Marks}, [&, Kind = Kind](size_t Way) {
      if (Way == 0)
        return Run.nested([&] { return block(Statements); });
      Leaving = Kind;
      return Value();
    });
    break;
  }
  PartlyLeft = {std::max(Outer.first, PartlyLeft.first),
                Outer.second | PartlyLeft.second};
  return Last;
}

/// Only a test of an architecture or a release needs a round for each item.
static bool needsOwnRound(const Value &Item) {
  std::string Text = Item.text();
  return namesRetiredArchitecture(Text) ||
         looksLikeReleaseOrArchitecture(Text) ||
         llvm::any_of(Item.Pieces, [](const Piece &Each) {
           return Each.Is == Piece::Item &&
                  llvm::any_of(*Each.Nested, needsOwnRound);
         });
}

/// Makes one choice of the other items, if there are over \p Most of them.
static void joinRounds(std::vector<Value> &Elements, size_t Most) {
  std::vector<Value> Separate, Joined;
  for (const Value &Each : Elements)
    (needsOwnRound(Each) ? Separate : Joined).push_back(Each);
  if (Joined.size() <= Most)
    return;
  Elements = std::move(Separate);
  Elements.push_back(Value::choice(Joined));
}

Value ControlFlow::loop(const Node &Code) {
  std::vector<Value> Elements;
  Run.evaluate(Code.Args[0]).forEachField(Code.Name, [&](Value &&Field) {
    // A loop over a dictionary visits its keys.
    Elements.push_back(
        Field.is(Piece::Item)
            ? Field.Pieces[0].nested(Field.Pieces[0].Nested->size() - 1)
            : std::move(Field));
  });
  if (Code.JoinsRounds && Elements.size() > limits::SeparateRounds)
    joinRounds(Elements, limits::SeparateRounds);
  if (Run.rules().IsGeneralPurpose && OuterRounds > 1 &&
      OuterRounds * Elements.size() > limits::SeparateRounds)
    joinRounds(Elements, 1);
  llvm::SaveAndRestore Within(
      OuterRounds, llvm::SaturatingMultiply(OuterRounds, Elements.size()));
  SmallVector<Variables::State, 2> Saved;
  for (const std::string &Name : Code.Names)
    Saved.push_back(Run.Vars.save(Name));
  auto Outer = std::exchange(PartlyLeft, {Exit::None, 0});
  // Joined, the values of its rounds would be one word of countless spellings.
  bool IsStatement =
      Run.rules().IsGeneralPurpose && Code.Args[1].Does == Op::Block;
  Value Result;
  for (const Value &Element : Elements) {
    if (Run.Story && !Code.Names.empty())
      Run.Story.moved(
          Element,
          "a loop takes it as '" + StringRef(Code.Names[0]).trim() + "'", Code);
    for (auto [I, Name] : llvm::enumerate(Code.Names))
      Run.Vars.store(
          Name, Code.Names.size() == 1
                    ? Element
                    : ops::unpack({Element, Value::number(std::int64_t(I))}));
    auto Body = [&] {
      Value Last = Run.evaluate(Code.Args[1]);
      if (Leaving == Exit::Continue)
        Leaving = Exit::None;
      return Last;
    };
    // After a break that only some runs take, the other rounds are optional.
    bool MayBeOver = PartlyLeft.first > Exit::Continue;
    if (!MayBeOver)
      PartlyLeft = {Exit::None, 0};
    bool IsOptional =
        (Element.marks() & Switched) ||
        (Element.Pieces.size() == 1 && Element.Pieces[0].isUnknown());
    Value Round =
        IsOptional || MayBeOver ? perhaps(PartlyLeft.second, Body) : Body();
    if (!IsStatement)
      Result += std::move(Round);
    if (Leaving != Exit::None || Run.Work.isSpent())
      break;
  }
  if (Leaving == Exit::Break)
    Leaving = Exit::None;
  if (PartlyLeft.first < Exit::Return)
    PartlyLeft = Outer;
  for (auto [Name, Old] : llvm::zip(Code.Names, Saved))
    Run.Vars.restore(Name, std::move(Old));
  return Result;
}

Value ControlFlow::repeat(const Node &Code) {
  auto Outer = std::exchange(PartlyLeft, {Exit::None, 0});
  auto Round = [&] {
    Run.evaluate(Code.Args[1]);
    if (Leaving == Exit::Continue)
      Leaving = Exit::None;
    return Value();
  };
  for (size_t Rounds = 0; Leaving == Exit::None; ++Rounds) {
    auto [Ends, GoesOn] = sidesOf(Run.evaluate(Code.Args[0]));
    if (!GoesOn)
      break;
    if (Ends || PartlyLeft.first > Exit::Continue) {
      perhaps(*GoesOn, Round);
      break;
    }
    if (Rounds == limits::LoopRounds.Most) {
      // Rounds that change no variable, as in `while true`, show nothing new.
      size_t Checkpoint = Run.Vars.checkpoint();
      Round();
      for (const auto &[Name, New] : Run.Vars.takeBack(Checkpoint))
        if (const Value *Old = Run.Vars.find(Name);
            Old && New && !Old->sameAs(*New))
          Run.Work.reach(limits::LoopRounds.reason());
      break;
    }
    PartlyLeft = {Exit::None, 0};
    Round();
  }
  if (Leaving == Exit::Break)
    Leaving = Exit::None;
  if (PartlyLeft.first < Exit::Return)
    PartlyLeft = Outer;
  return Value();
}

Value ControlFlow::leave(Op Does, Value Result) {
  if (Does == Op::Return) {
    Returned.push_back(std::move(Result).marked(Path & ~Switched));
    Leaving = Exit::Return;
    ReturnsByToolkit = Path & VersionGuarded;
  } else if (Does != Op::Abort) {
    Leaving = Does == Op::Break ? Exit::Break : Exit::Continue;
  } else if (bool IsGate = Result.text() != Success && Stops.noteStop();
             Path & Switched) {
    // A build that always stops is more likely one that we misread. What lies
    // behind a gate has to be ported as well.
    if (!IsGate)
      Leaving = Exit::Abort;
    if (Path & VersionGuarded)
      Run.Found.noteRefusal();
  }
  return Value();
}

Value ControlFlow::returnable(const Node &Body) {
  llvm::SaveAndRestore OuterReturns(Returned, std::vector<Value>());
  llvm::SaveAndRestore OuterExit(PartlyLeft, {Exit::None, 0});
  Value Last = Stops.inCallee([&] { return Run.evaluate(Body); });
  if (Leaving == Exit::None)
    Returned.push_back(std::move(Last));
  if (Leaving != Exit::Abort)
    Leaving = Exit::None;
  return Value::choice(Returned);
}

Value ControlFlow::enclosed(const Node &Body) {
  Value Result = returnable(Body);
  resume();
  return Result;
}

} // namespace cudamigrate::build
