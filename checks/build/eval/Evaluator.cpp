#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Globs.h"
#include "checks/build/eval/ProvenCompilers.h"
#include "checks/build/eval/Toolkit.h"
#include "checks/build/ir/LastingText.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::build {

Evaluator::Evaluator(BuildTree &Tree, const SourceFile &Root,
                     const Options &Opts, SemanticsMaker *MakeSemantics,
                     Toolkits For, Switches With)
    : Evaluator(Tree, {&Root, Root.language(), {}}, Opts, MakeSemantics, For,
                With) {}

Evaluator::Evaluator(BuildTree &Tree, const Launch &Start, const Options &Opts,
                     SemanticsMaker *MakeSemantics, Toolkits For, Switches With)
    : Start(Start), Toolkit(Opts.To), For(For), With(With),
      Prefilters(Opts.Prefilters),
      Story(For == Toolkits::Target ? Opts.Tracing.get() : nullptr, Opts.To),
      Found(*this, *Start.Entry), Pins(*Start.Entry),
      Files(*this, Tree, *Start.Entry),
      Dialect(MakeSemantics(*this, Start.Lang)), Opts(Opts),
      MakeSemantics(MakeSemantics) {
  for (const Launch::Variable &Each : Start.Variables)
    Vars.store(Each.Name, Each.Held);
}

Evaluation Evaluator::run() && {
  Files.runRoot();
  Evaluation Result = Found.finish();
  // A build asks its compiler before it uses it, so that takes a second run.
  if (llvm::StringSet<> Shown = programsShownToBeNvcc(Result.Commands);
      ShownToBeNvcc.empty() && !Shown.empty()) {
    auto Again = std::make_unique<Evaluator>(Files.tree(), Start, Opts,
                                             MakeSemantics, For, With);
    Again->ShownToBeNvcc = std::move(Shown);
    return std::move(*Again).run();
  }
  Result.Lang = Start.Lang;
  Result.Logic.ShownToBeNvcc = std::move(ShownToBeNvcc);
  Result.SkipsIdle = !Flow.Idle.empty();
  if (Result.Logic.hasGate() || Result.Logic.testsVersion())
    Result.Logic.Idle = std::move(Flow.Idle);
  Pins.finish(Result);
  llvm::append_range(Result.Cuts, Work.reasons());
  Result.Story = Story.finish();
  return Result;
}

VersionLogic Evaluator::earlyLogic() && {
  StopsEarly = true;
  Files.runRoot();
  return std::move(Found.logic());
}

Value Evaluator::outputOf(const Launch &Script) {
  for (const Evaluator *Each = this; Each; Each = Each->Caller)
    if (Each->Start.Entry == Script.Entry)
      return Value::unknown();
  // Another thread may have it as its root, and must not free it meanwhile.
  std::ignore = Files.tree().Programs.program(*Script.Entry, Script.Lang);
  auto Child = std::make_unique<Evaluator>(Files.tree(), Script, Opts,
                                           MakeSemantics, For);
  Child->Caller = this;
  Child->Depth = Depth;
  Child->Work = Work;
  Value Output = Child->evaluate(
      node(Op::Capture, node(Op::Include, text(Script.Entry->path()))));
  Work = Child->Work;
  for (auto [File, Lang] : Child->Found.readings())
    Found.noteReading(*File, Lang);
  return Output;
}

Value Evaluator::nested(function_ref<Value()> Follow) {
  if (Depth >= limits::BuildDepth.Most)
    Work.stop(limits::BuildDepth);
  if (Work.isSpent())
    return Value::unknown();
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  return Follow();
}

Value Evaluator::evaluate(const Node &Code) {
  if (Story)
    Story.visit(Code);
  Value Result = nested([&] { return dispatch(Code); });
  size_t Weight = Result.weight();
  Work.spend(1 + Weight);
  if (Weight > limits::ValueSize.Most)
    Result = Vars.shrunk("", std::move(Result));
  return Result;
}

Value Evaluator::evaluateAll(ArrayRef<Node> Code) {
  Value Result;
  for (const Node &Each : Code)
    Result += evaluate(Each);
  return Result;
}

static Value breakAtBlanks(const Piece &Each) {
  if (!Each.isText())
    return Value(Each);
  Value Result;
  StringRef Text = Each.Spelling;
  for (size_t Begin = 0; Begin < Text.size();) {
    size_t End = std::min(Text.find_first_of(Blanks, Begin), Text.size());
    if (End > Begin)
      Result += Value(Each.slice(Begin, End));
    if (End < Text.size())
      Result += Value::special(Piece::Break);
    Begin = End + 1;
  }
  return Result;
}

Value Evaluator::dispatch(const Node &Code) {
  const std::vector<Node> &Args = Code.Args;
  switch (Code.Does) {
  case Op::Literal:
    return Code.Constant.Pieces.empty()
               ? Value()
               : Code.Constant.marked(Dialect->Progress);
  case Op::Variable:
  case Op::Defined:
    return lookUp(Code);
  case Op::Concat:
    return evaluateAll(Args);
  case Op::Item:
    return Args.size() == 1 ? Value::item(evaluate(Args[0]))
                            : Value::item(evaluate(Args[0]), evaluate(Args[1]));
  case Op::Apply:
    return apply(Code);
  case Op::Marked:
    Story.guessed(Code.Name);
    return evaluate(Args[0]).marked(Code.Marks);
  case Op::Fields:
    return evaluate(Args[0]).map(breakAtBlanks);
  case Op::Glob:
    return withGlobsExpanded(*this, evaluate(Args[0]));
  case Op::Lazy: {
    Value Later = Value::special(Piece::Deferred);
    Later.Pieces[0].Code = &Args[0];
    return Later;
  }
  case Op::Assign:
  case Op::Default:
  case Op::Append:
    return assignment(Code);
  case Op::Block:
    return Code.Name.empty() ? Flow.block(Args) : blockWithTemporary(Code);
  case Op::If:
  case Op::And:
  case Op::Or:
    return Flow.conditional(Code);
  case Op::For:
    return Flow.loop(Code);
  case Op::While:
    return Flow.repeat(Code);
  case Op::Return:
  case Op::Break:
  case Op::Continue:
  case Op::Abort:
    return Flow.leave(Code.Does, evaluateAll(Args));
  case Op::Function:
    return Calls.define(Code);
  case Op::Call:
    return Calls.call(Code);
  case Op::Include:
  case Op::Subdirectory:
    return Files.include(Code);
  case Op::IncludeEach:
    return Files.includeEach(Code);
  case Op::AtEnd:
    return Files.postpone(Args[0]);
  case Op::Scope:
    return scope(Code);
  case Op::Setting:
    Found.setting(evaluate(Args[0]).describe(), evaluate(Args[1]));
    return Value();
  case Op::Requirement:
    Found.requirement(evaluate(Args[0]));
    return Value();
  default:
    return Dialect->perform(Code);
  }
}

static bool holdsItem(const Value &Whole) {
  return llvm::any_of(Whole.Pieces, [](const Piece &Each) {
    return Each.Is == Piece::Item ||
           (Each.Is == Piece::Choice && llvm::any_of(*Each.Nested, holdsItem));
  });
}

/// One list with the elements of every alternative, and maybe more.
static Value flatten(const Value &Whole, StringRef Separator) {
  if (holdsItem(Whole)) {
    Value Items;
    for (Value &Each : Whole.elements())
      Items += Each.is(Piece::Unknown) ? std::move(Each)
                                       : Value::item(std::move(Each));
    return std::move(Items) + Value::unknown();
  }
  std::vector<Value> Elements = Whole.elements(Separator);
  Elements.push_back(Value::unknown());
  return join(Elements, Value::of(Separator));
}

/// Gives what an operation computed the traits of what it was computed from.
/// Text that was only moved has its own.
static Value inherit(Value Result, ArrayRef<Value> Args) {
  Traits From = 0;
  for (const Value &Each : Args)
    From |= Each.allMarks();
  From &= FromToolkit | VersionGuarded | Doubtful | Pinned | Guessed;
  if (Result.Pieces.empty())
    return Result.marked(From);
  for (Piece &Each : Result.Pieces)
    if (!Each.From && !Each.Nested)
      Each.Marks |= From;
  return Result;
}

Value Evaluator::apply(const Node &Code) {
  SmallVector<Value, 4> Args;
  // The operands that have several alternatives: their places, and those.
  SmallVector<std::pair<size_t, std::vector<Value>>, 2> Varying;
  size_t Combinations = 1;
  for (const Node &Each : Code.Args) {
    Value &Operand = Args.emplace_back(evaluate(Each));
    if (!Operand.has(Piece::Choice))
      continue;
    if (auto Options =
            Operand.alternatives(limits::OperandCombinations / Combinations)) {
      Combinations *= Options->size();
      Varying.emplace_back(Args.size() - 1, std::move(*Options));
    } else {
      Operand = flatten(Operand, rules().ListSeparator);
    }
  }
  auto Compute = [&] {
    Value Result = inherit(Code.Function(Args), Args);
    Work.spend(Result.weight());
    Work.noteCuts(Result);
    return Result;
  };
  if (Varying.empty())
    return Compute();
  SmallVector<Value, 8> Results;
  for (size_t Combination = 0; Combination < Combinations; ++Combination) {
    size_t Rest = Combination;
    for (const auto &[Place, Options] : llvm::reverse(Varying)) {
      Args[Place] = Options[Rest % Options.size()];
      Rest /= Options.size();
    }
    Results.emplace_back(Compute());
  }
  return Value::choice(Results);
}

/// The name that \p Spelled, which has no choice, gives to a variable.
static StringRef asName(const Value &Spelled) {
  return Spelled.is(Piece::Text) ? Spelled.Pieces[0].Spelling
                                 : lastingText(Spelled.describe());
}

/// What \p List may start with, if it is a list and those are few enough.
static std::optional<std::vector<Value>> firstElements(const Value &List,
                                                       StringRef Separator) {
  std::vector<Value> Elements = List.elements(Separator);
  auto Certain = llvm::find_if(
      Elements, [](const Value &Each) { return !(Each.marks() & Switched); });
  if (Certain == Elements.end() ||
      size_t(Certain - Elements.begin()) >= limits::ComputedNames.Most)
    return std::nullopt;
  Elements.erase(Certain + 1, Elements.end());
  return Elements;
}

SmallVector<StringRef, 1> Evaluator::namesOf(const Node &Name) {
  if (Name.Does == Op::Literal)
    return {asName(Name.Constant)};
  Value Spelled = evaluate(Name);
  auto Spellings = Spelled.alternatives(limits::ComputedNames.Most);
  if (!Spellings)
    Spellings = firstElements(Spelled, rules().ListSeparator);
  if (!Spellings) {
    Work.reach(limits::ComputedNames.reason());
    Spellings = {Value::unknown()};
  }
  SmallVector<StringRef, 1> Names;
  for (const Value &Each : *Spellings)
    if (StringRef Text = asName(Each.trimmed());
        !llvm::is_contained(Names, Text))
      Names.push_back(Text);
  return Names;
}

/// \p Held in the runs that have set the variable \p Name.
static Value withoutAbsence(Value Held, StringRef Name) {
  if (!Held.is(Piece::Choice))
    return Held;
  std::vector<Value> Options;
  for (size_t I = 0; I < Held.Pieces[0].Nested->size(); ++I)
    if (Value Each = Held.Pieces[0].nested(I);
        !Each.is(Piece::Missing) || Each.Pieces[0].Spelling != Name)
      Options.push_back(std::move(Each));
  return Value::choice(Options);
}

Value Evaluator::lookUp(const Node &Code) {
  const Node &Name = Code.Args[0];
  if (Code.Does == Op::Variable && Name.Does == Op::Literal) {
    StringRef Spelled = asName(Name.Constant);
    if (Code.Name == IsAssigned)
      return withoutAbsence(read(Spelled), Spelled);
    return read(Spelled);
  }
  SmallVector<Value, 2> Options;
  for (StringRef Each : namesOf(Name)) {
    if (Name.Does != Op::Literal)
      Used.noteRead(Each);
    Options.push_back(Code.Does == Op::Defined ? Vars.isDefined(Each)
                                               : read(Each));
  }
  return Value::choice(Options);
}

Value Evaluator::read(StringRef Name) {
  const Value *Held = Vars.find(Name);
  if (!Held)
    return Vars.undefined(Name);
  if (isMadeUp(Name))
    Work.noteCuts(*Held);
  auto Noted = [&](Value Read) {
    if (Read.Pieces.empty() || !(Read.Pieces[0].Marks & FromToolkit) ||
        (Read.marks() & Guessed))
      return Read;
    std::string Text = Read.text();
    if (Text == std::to_string(Toolkit.Major) || Text == Toolkit.str())
      Found.logic().Variables[Name.str()] = Text != Toolkit.str();
    return Read;
  };
  if (!Held->isDeferred())
    return Noted(Pins.settled(*Held, Toolkit));
  return Noted(Late.expand(Name, *Held));
}

static Value appended(const Value &Old, StringRef Between, const Value &New) {
  Value Longer;
  Longer.Pieces.reserve(Old.Pieces.size() + 1 + New.Pieces.size());
  Longer += Old;
  Longer += Value::of(Between);
  Longer += New;
  return Longer;
}

Value Evaluator::assignment(const Node &Code) {
  SmallVector<StringRef, 1> Names = namesOf(Code.Args[0]);
  bool TakesDefault = Code.Does == Op::Default && With == Switches::Usual;
  const Node *Right = TakesDefault ? &Code.Args.back() : &Code.Args[1];
  // What is added to a plain value is evaluated at once, not on each use.
  if (const Value *Old = Vars.find(Names[0]); Code.Does == Op::Append && Old &&
                                              Right->Does == Op::Lazy &&
                                              !Old->isDeferred())
    Right = &Right->Args[0];
  Value New = evaluate(*Right);
  // What other variables hold was looked at when they were assigned.
  if (Right->Does != Op::Variable && Right->Does != Op::Apply)
    Pins.findIn(Right->Does == Op::Lazy ? Right->Args[0].Constant : New);

  auto AssignTo = [&](size_t I) {
    StringRef Name = Names[I];
    if (llvm::any_of(Start.Variables, [&](const Launch::Variable &Each) {
          return Each.IsFixed && Each.Name == Name;
        }))
      return Value::truth(true);
    if (Story)
      Story.assigned(New, Name, Code);
    const Value *Old = Vars.find(Name);
    if (Code.Does == Op::Assign) {
      Vars.store(Name, New);
    } else if (Code.Does == Op::Append) {
      Work.spend(Old ? Old->Pieces.size() : 0);
      Vars.store(Name,
                 Old && !Old->isEmpty() ? appended(*Old, Code.Name, New) : New);
    } else {
      auto Fill = [&](const Value &Option) {
        if (!Option.is(Piece::Missing) && !Option.is(Piece::Unset))
          return Option;
        if (TakesDefault)
          return New;
        // Turning on what the toolkit turns off is not expected to work.
        bool IsOffForToolkit = (New.marks() & (FromToolkit | VersionGuarded)) &&
                               !New.has(Piece::Choice) && !New.isEmpty() &&
                               ops::truthOf(ops::cmakeTruth(New)) == false;
        return Value::choice({New, Value::unknown(plainName(Name))
                                       .marked(IsOffForToolkit ? Doubtful : 0)})
            .marked(Option.marks() & ~FromToolkit);
      };
      Value Before = Old ? *Old
                         : Dialect->builtIn(plainName(Name))
                               .value_or(Value::special(Piece::Unset));
      Vars.store(Name, Before.mapOptions(Fill));
    }
    return Value::truth(true);
  };
  if (Names.size() == 1)
    return AssignTo(0);
  return Flow.either(std::vector<Traits>(Names.size(), 0), AssignTo);
}

Value Evaluator::blockWithTemporary(const Node &Code) {
  Variables::State Before = Vars.save(Code.Name);
  Value Result = Flow.block(Code.Args);
  Vars.restore(Code.Name, std::move(Before));
  return Result;
}

Value Evaluator::scope(const Node &Code) {
  Pins.inScope(Code.Name, [&] {
    size_t Checkpoint = Vars.checkpoint();
    Flow.enclosed(Code.Args[0]);
    Found.toolSettings();
    Found.unread(Vars.takeBack(Checkpoint));
  });
  return Value();
}

} // namespace cudamigrate::build
