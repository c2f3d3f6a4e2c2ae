#include "checks/build/dialects/script/IdleStatements.h"
#include "checks/build/dialects/script/Implications.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/eval/Toolkit.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/VersionLogic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>
#include <map>

namespace cudamigrate::build {

namespace {

using Fact = Implications::Fact;
constexpr Fact Always = Implications::Always;

/// The facts about a variable, or about what a function returns.
struct Holder {
  /// It may hold text that a check reports.
  Fact HasText;
  /// It may be computed from the toolkit's version.
  Fact HasVersion;
  /// Or a test of that may have chosen what it holds.
  Fact IsSteered;
  Fact IsNeeded;
};

/// A parameter as the caller gives it, and as the caller gets it back.
using ParameterEnds = std::pair<Holder, Holder>;

/// A function, or all modules together.
struct Routine {
  const Node *Definition = nullptr;
  Routine *Outer = nullptr;
  llvm::StringMap<Holder> Variables;
  SmallVector<ParameterEnds, 4> Parameters;
  Holder Result{};
  /// Some statement of it is evaluated.
  Fact Runs = Always;
  /// It has to be called, for a finding or for what it sets outside.
  Fact Matters = Always;
  Fact MayAbort = Always;
  /// A caller has to know whether it does.
  Fact AbortsMatter = Always;
};

/// The functions of one name, as a call sees them. A large program has
/// hundreds of calls of a method that dozens of classes define.
struct Namesakes {
  SmallVector<Routine *, 1> All;
  /// As in Routine.
  Holder Result{};
  Fact Matters = Always, MayAbort = Always, AbortsMatter = Always;
  /// By keyword or place: the two ends of the parameters that take an argument,
  /// if any does.
  std::map<std::pair<StringRef, size_t>, std::optional<ParameterEnds>> Takers;
};

/// The place of an argument that has a keyword, or follows a spread list.
constexpr size_t NoPlace = ~size_t{0};

struct StatementFacts {
  Fact IsKept, MayHaveFinding, IsSteered;
};

enum class Clue : std::uint8_t { None, Text, List, Version };

/// Empty if it is computed.
StringRef spelledName(const Node &Name) {
  return Name.Constant.is(Piece::Text) ? Name.Constant.Pieces[0].Spelling : "";
}

bool spellsVariable(const Node &Code) {
  return llvm::is_contained(
             {Op::Variable, Op::Defined, Op::Assign, Op::Default, Op::Append},
             Code.Does) &&
         Code.Args[0].Does == Op::Literal;
}

ArrayRef<Node> operandsOf(const Node &Code) {
  return ArrayRef(Code.Args).drop_front(spellsVariable(Code));
}

/// Whether no text of its operands is in its value.
bool dropsText(const Node &Code) {
  return Code.Does == Op::Call
             ? Code.IfUndefined != Fallback::FirstArgument
             : llvm::is_contained({ops::undecided, ops::equal, ops::contains},
                                  Code.Function);
}

class IdleFinder {
public:
  IdleFinder(const SourceFile &Root, BuildTree &Tree)
      : Root(Root), Tree(Tree) {}

  llvm::DenseSet<const Node *> run() {
    const Node &Body = bodyOf(Root);
    // What got it past the prefilter may be a comment.
    if (!hasClue(Body)) {
      auto All = llvm::make_pointer_range(Body.Args);
      return {All.begin(), All.end()};
    }
    Modules.insert(&Root);
    for (size_t I = 0; I < Modules.size(); ++I)
      declare(bodyOf(*Modules[I]), *Modules[I], Top);
    for (const SourceFile *Module : Modules)
      body(bodyOf(*Module));

    const llvm::BitVector &Holds = Facts.solve();
    llvm::DenseSet<const Node *> Idle;
    for (auto [Code, IsKept] : Statements)
      if (!Holds[IsKept])
        Idle.insert(Code);
    return Idle;
  }

private:
  const Node &bodyOf(const SourceFile &Module) {
    return Tree.Programs.program(Module, Language::Python, &Root).Body;
  }

  /// What a variable or a function holds, going by its name alone.
  Clue clueIn(StringRef Name) {
    thread_local llvm::StringMap<Clue> Clues;
    auto [Answer, IsNew] = Clues.try_emplace(Name);
    if (IsNew)
      Answer->second = mayDependOnToolkit(Name) ? Clue::Version
                       : namesList(Name)        ? Clue::List
                       : hasTrigger(Name) || namesInstallation(Name)
                           ? Clue::Text
                           : Clue::None;
    return Answer->second;
  }

  Clue clueIn(const Node &Code) {
    if (Code.Does == Op::Function)
      return clueIn(Code.Name);
    if (spellsVariable(Code) || Code.Does == Op::Call) {
      StringRef Name = Code.Does == Op::Call
                           ? StringRef(Code.Name)
                           : plainName(spelledName(Code.Args[0]));
      Clue Named = clueIn(Name);
      // What a list holds is seen where it is set.
      bool IsUse = Code.Does == Op::Call || Code.Does == Op::Variable;
      return Named != Clue::List ? Named : IsUse ? Clue::None : Clue::Text;
    }
    return Code.Does == Op::Setting ||
                   llvm::any_of(Code.Constant.Pieces,
                                [](const Piece &Each) {
                                  return Each.isText() &&
                                         mayLeadToFinding(Each.Spelling);
                                })
               ? Clue::Text
               : Clue::None;
  }

  void give(Clue Found, const Holder &To) {
    if (Found != Clue::None)
      Facts.imply(Always, Found == Clue::Version ? To.HasVersion : To.HasText);
  }

  /// A string that stands alone is documentation.
  static bool isDocumentation(const Node &Code) {
    return Code.Does == Op::Block && Code.Args.size() == 1 &&
           Code.Args[0].Does == Op::Literal;
  }

  bool hasClue(const Node &Code) {
    return !isDocumentation(Code) &&
           (clueIn(Code) != Clue::None ||
            llvm::any_of(operandsOf(Code),
                         [&](const Node &Each) { return hasClue(Each); }));
  }

  Holder newHolder() {
    Holder Made{Facts.add(), Facts.add(), Facts.add(), Facts.add()};
    Facts.imply(Made.HasVersion, Made.IsSteered);
    return Made;
  }

  StatementFacts newStatement() {
    return {Facts.add(), Facts.add(), Facts.add()};
  }

  /// Finds the functions of \p Code, their variables, and its imports.
  void declare(const Node &Code, const SourceFile &File, Routine &Around) {
    Routine *Inner = &Around;
    if (Code.Does == Op::Function)
      Inner = &declareFunction(Code, Around);
    if (Code.Does == Op::For)
      for (StringRef Name : Code.Names)
        if (!Around.Variables.contains(Name))
          Around.Variables[Name] = newHolder();
    if (Code.Does == Op::Include)
      for (const SourceFile *Beside : {&Root, &File})
        if (const SourceFile *Module =
                Tree.Paths.find(Code.Args[0].Constant,
                                llvm::sys::path::parent_path(Beside->path()))) {
          Modules.insert(Module);
          break;
        }
    for (const Node &Each : Code.Args)
      declare(Each, File, *Inner);
  }

  Routine &declareFunction(const Node &Code, Routine &Around) {
    Routine &Made = Routines.emplace_back();
    Made.Definition = &Code;
    Made.Outer = &Around;
    Made.Result = newHolder();
    for (Fact *Each :
         {&Made.Runs, &Made.Matters, &Made.MayAbort, &Made.AbortsMatter})
      *Each = Facts.add();
    if (Code.Locals)
      for (StringRef Name : *Code.Locals)
        Made.Variables[Name] = newHolder();
    for (StringRef Name : Code.Names) {
      auto &[Given, Returned] =
          Made.Parameters.emplace_back(newHolder(), newHolder());
      flow(Given, Made.Variables[Name.ltrim('*')] = newHolder());
    }
    // What a hook returns is recorded.
    Facts.imply(Made.Result.HasText, Made.Result.IsNeeded);
    ByDefinition[&Code] = &Made;
    addNamesake(Made, ByName[Code.Name]);
    return Made;
  }

  void addNamesake(Routine &New, Namesakes &Named) {
    if (Named.All.empty()) {
      Named.Result = newHolder();
      for (Fact *Each : {&Named.Matters, &Named.MayAbort, &Named.AbortsMatter})
        *Each = Facts.add();
    }
    Named.All.push_back(&New);
    flow(New.Result, Named.Result);
    Facts.imply(New.Matters, Named.Matters);
    Facts.imply(New.MayAbort, Named.MayAbort);
    Facts.imply(Named.AbortsMatter, New.AbortsMatter);
  }

  const std::optional<ParameterEnds> &
  takersOf(Namesakes &Callees, StringRef Keyword, size_t Index) {
    auto [Entry, IsNew] = Callees.Takers.try_emplace({Keyword, Index});
    std::optional<ParameterEnds> &Ends = Entry->second;
    if (!IsNew)
      return Ends;
    for (Routine *Callee : Callees.All)
      for (auto [Place, Name] : llvm::enumerate(Callee->Definition->Names)) {
        if (!Keyword.empty()
                ? Name != Keyword
                : Index != NoPlace && Place != Index && Name[0] != '*')
          continue;
        if (!Ends)
          Ends = {newHolder(), newHolder()};
        flow(Ends->first, Callee->Parameters[Place].first);
        flow(Callee->Parameters[Place].second, Ends->second);
      }
    return Ends;
  }

  void taint(const Holder &From, const Holder &To) {
    Facts.imply(From.HasText, To.HasText);
    Facts.imply(From.HasVersion, To.HasVersion);
    Facts.imply(From.IsSteered, To.IsSteered);
  }

  void flow(const Holder &From, const Holder &To) {
    taint(From, To);
    Facts.imply(To.IsNeeded, From.IsNeeded);
  }

  /// The variable \p Name, and whether it lives only as long as the call.
  std::pair<Holder, bool> variableNamed(StringRef Name) {
    // The reader's own, which pass a value on within a statement.
    if (Name.starts_with(" ") && !Name.starts_with(" handled")) {
      auto [Entry, IsNew] = Temporaries.try_emplace(Name);
      if (IsNew)
        Entry->second = newHolder();
      return {Entry->second, true};
    }
    for (Routine *Each = Current; Each->Outer; Each = Each->Outer)
      if (auto Own = Each->Variables.find(Name); Own != Each->Variables.end())
        return {Own->second, Each == Current};
    // Only those of the environment can have computed names.
    auto [Entry, IsNew] =
        Top.Variables.try_emplace(Name.starts_with(GlobalPrefix) ? "" : Name);
    if (IsNew)
      Entry->second = newHolder();
    return {Entry->second, false};
  }

  /// The statement in hand puts \p Written into the variable \p Name.
  void write(StringRef Name, const Holder &Written) {
    auto [Variable, IsLocal] = variableNamed(Name);
    SmallVector<Holder, 2> Targets{Variable};
    if (Current->Definition)
      for (auto [Parameter, Ends] :
           llvm::zip(Current->Definition->Names, Current->Parameters))
        if (Parameter == Name)
          Targets.push_back(Ends.second);
    for (const Holder &Each : Targets) {
      flow(Written, Each);
      Facts.imply(Here.IsSteered, Each.IsSteered);
      Facts.imply(Each.IsNeeded, Here.IsKept);
    }
    if (!IsLocal)
      Facts.imply(Variable.IsNeeded, Current->Matters);
  }

  void read(const Holder &From, const Holder &Into) {
    flow(From, Into);
    Facts.imply(From.HasText, Here.MayHaveFinding);
    Facts.imply(From.HasVersion, Here.MayHaveFinding);
    Facts.imply(From.IsSteered, Here.IsSteered);
  }

  Holder valueOf(const Node &Code) {
    Holder Computed = newHolder();
    expression(Code, Computed);
    return Computed;
  }

  /// What follows has to know whether the statement in hand leaves, if it
  /// \p MayLeave.
  void leaves(Fact MayLeave) {
    Fact Exit = Facts.add();
    Facts.imply(Exit, MayLeave, Here.IsKept);
    Facts.imply(Exit, LastExit);
    LastExit = Exit;
  }

  void aborts(Fact MayAbort) {
    Facts.imply(MayAbort, Current->MayAbort);
    if (Current->Outer)
      Facts.imply(Current->AbortsMatter, MayAbort, Here.IsKept);
    // It may be a gate.
    Facts.imply(Here.IsSteered, MayAbort, Here.MayHaveFinding);
    leaves(MayAbort);
  }

  void call(const Node &Code, Namesakes &Callees, const Holder &Into) {
    // An item, a variable and its name.
    constexpr unsigned PlainArgument = 2;
    bool HasPlace = true;
    for (auto [Index, Argument] : llvm::enumerate(Code.Args)) {
      Holder Passed = valueOf(Argument);
      // It may hold a call of its own.
      if (Argument.Height > PlainArgument)
        Facts.imply(Here.MayHaveFinding, Passed.IsNeeded);
      bool IsOne = Argument.Does == Op::Item;
      StringRef Keyword = IsOne && Argument.Args.size() > 1
                              ? spelledName(Argument.Args[1])
                              : "";
      HasPlace &= IsOne;
      const std::optional<ParameterEnds> &Ends = takersOf(
          Callees, Keyword, HasPlace && Keyword.empty() ? Index : NoPlace);
      if (!Ends)
        continue;
      const auto &[Given, Returned] = *Ends;
      taint(Passed, Given);
      Facts.imply(Given.IsNeeded, Here.IsKept, Passed.IsNeeded);
      if (IsOne && Argument.Args[0].Does == Op::Variable)
        write(spelledName(Argument.Args[0].Args[0]), Returned);
    }
    read(Callees.Result, Into);
    Facts.imply(Callees.Matters, Here.IsKept);
    Facts.imply(Callees.Matters, Current->Matters);
    Facts.imply(Here.IsKept, Callees.AbortsMatter);
    aborts(Callees.MayAbort);
  }

  void giveBack(const Node &Return) {
    for (const Node &Each : Return.Args) {
      Holder Returned = valueOf(Each);
      flow(Returned, Current->Result);
      Facts.imply(Here.MayHaveFinding, Returned.IsNeeded);
    }
    Facts.imply(Here.IsSteered, Current->Result.IsSteered);
    Facts.imply(Current->Result.IsNeeded, Here.IsKept);
    leaves(Always);
  }

  /// Notes what \p Code does, and that its value goes \p Into that.
  void expression(const Node &Code, const Holder &Into) {
    if (Clue Own = clueIn(Code);
        Own != Clue::None && Code.Does != Op::Function) {
      Holder Named = newHolder();
      give(Own, Named);
      read(Named, Into);
    }
    switch (Code.Does) {
    case Op::Variable:
    case Op::Defined:
      read(variableNamed(spelledName(Code.Args[0])).first, Into);
      break;
    case Op::Assign:
    case Op::Default:
    case Op::Append:
      if (spelledName(Code.Args[0]) == CatchesErrors)
        return Facts.imply(Current->Runs, Here.IsKept);
      write(spelledName(Code.Args[0]), Into);
      break;
    case Op::For:
      for (StringRef Name : Code.Names)
        write(Name, Into);
      break;
    case Op::Call:
      if (auto Own = ByName.find(Code.Name); Own != ByName.end())
        return call(Code, Own->second, Into);
      break;
    case Op::Function:
      return function(*ByDefinition[&Code]);
    case Op::Include:
      return Facts.imply(Current->Runs, Here.IsKept);
    case Op::Return:
      if (Current->Outer)
        return giveBack(Code);
      leaves(Always);
      break;
    case Op::Abort:
      aborts(Always);
      break;
    case Op::Break:
    case Op::Continue:
      leaves(Always);
      break;
    default:
      break;
    }
    Holder Operands = Into;
    if (dropsText(Code))
      Operands.HasText = Facts.add();
    // What a program prints may be the toolkit's version.
    if (Code.Does == Op::Capture)
      Facts.imply(Into.HasText, Into.HasVersion);
    for (const Node &Each : operandsOf(Code))
      expression(Each, Operands);
  }

  void function(Routine &Defined) {
    Facts.imply(Current->Runs, Here.IsKept);
    Facts.imply(Defined.Matters, Here.IsKept);
    Facts.imply(Defined.Matters, Current->Matters);
    const Node &Code = *Defined.Definition;
    for (auto [Default, Ends] :
         llvm::zip(llvm::drop_begin(Code.Args), Defined.Parameters))
      flow(valueOf(Default), Ends.first);
    give(clueIn(Code), Defined.Result);
    Facts.imply(Defined.Result.HasText, Defined.Matters);
    llvm::SaveAndRestore Inside(Current, &Defined);
    body(Code.Args[0]);
  }

  void body(const Node &Code) {
    llvm::SaveAndRestore Start(LastExit, Facts.add());
    llvm::SaveAndRestore Whole(Here, newStatement());
    Facts.imply(Here.IsKept, Current->Runs);
    statement(Code);
  }

  /// Whether the statements of \p Code can be left out one by one.
  static bool isSequence(const Node &Code) {
    return Code.Does == Op::Block &&
           (Code.Args.empty() || Code.Args[0].Does != Op::Assign ||
            !spelledName(Code.Args[0].Args[0]).starts_with(" "));
  }

  void statement(const Node &Code) {
    StatementFacts Outer = Here;
    llvm::SaveAndRestore Own(Here, newStatement());
    Statements.emplace_back(&Code, Here.IsKept);
    if (isDocumentation(Code))
      return;
    Facts.imply(Here.IsKept, Outer.IsKept);
    Facts.imply(Outer.IsSteered, Here.IsSteered);
    if (isSequence(Code)) {
      for (const Node &Each : Code.Args)
        statement(Each);
      return;
    }
    Facts.imply(Here.IsKept, LastExit);
    Facts.imply(Here.MayHaveFinding, Here.IsKept);
    Facts.imply(Here.MayHaveFinding, Current->Matters);
    Temporaries.clear();
    Holder Computed = newHolder();
    Facts.imply(Here.IsKept, Computed.IsNeeded);
    if (Code.Does != Op::If && Code.Does != Op::For)
      return expression(Code, Computed);
    expression(Code.Args[0], Computed);
    for (StringRef Name : Code.Names)
      write(Name, Computed);
    for (const Node &Each : llvm::drop_begin(Code.Args))
      statement(Each);
    // An exit in one round comes before all of the next.
    if (Code.Does == Op::For)
      Facts.imply(Here.IsKept, LastExit);
  }

  const SourceFile &Root;
  BuildTree &Tree;
  llvm::SetVector<const SourceFile *> Modules;
  Implications Facts;
  Routine Top;
  std::deque<Routine> Routines;
  llvm::DenseMap<const Node *, Routine *> ByDefinition;
  llvm::StringMap<Namesakes> ByName;
  std::vector<std::pair<const Node *, Fact>> Statements;

  Routine *Current = &Top;
  StatementFacts Here{};
  llvm::StringMap<Holder> Temporaries;
  /// That all exits of the routine up to here are needed.
  Fact LastExit = Always;
};

} // namespace

llvm::DenseSet<const Node *> idleStatements(const SourceFile &Root,
                                            BuildTree &Tree) {
  return IdleFinder(Root, Tree).run();
}

} // namespace cudamigrate::build
