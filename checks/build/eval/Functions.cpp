#include "checks/build/eval/Functions.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/eval/Toolkit.h"
#include "checks/core/Sorting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudamigrate::build {

Value Functions::define(const Node &Definition) {
  Function &Named = Defined[Definition.Name];
  if (Named.Definition && Named.Definition != &Definition &&
      Run.rules().SharesNames && !std::exchange(Named.WasCalled, false) &&
      !llvm::is_contained(Displaced, Named.Definition))
    Displaced.push_back(Named.Definition);
  Named.Definition = &Definition;
  if (Run.rules().HasHooks)
    Nested.push_back(&Definition);
  return Value();
}

std::vector<CallArgument> Functions::arguments(ArrayRef<Node> Code) {
  std::vector<CallArgument> Args;
  StringRef Separators = Run.rules().ArgumentSeparators;
  for (const Node &Each : Code) {
    Value Passed = Run.evaluate(Each);
    if (Each.Does == Op::Item && Passed.is(Piece::Item)) {
      const Node &Inner = Each.Args[0];
      Args.push_back(
          {Passed.Pieces[0].nested(0), Passed.Pieces[0].Spelling.str(),
           Inner.Does == Op::Variable ? Inner.Args[0].spelling() : ""});
      continue;
    }
    // One of several words still fills one parameter.
    auto Options = Passed.alternatives(limits::WordCombinations);
    if (Options && llvm::all_of(*Options, [&](const Value &Option) {
          return !Option.has(Piece::Item) &&
                 Option.elements(Separators).size() == 1;
        })) {
      Args.push_back({Passed, "", ""});
      continue;
    }
    for (Value &Element : Passed.elements(Separators))
      Args.push_back({std::move(Element), "", ""});
  }
  return Args;
}

void Functions::bind(const Node &Definition, ArrayRef<CallArgument> Args) {
  std::vector<Value> Positional;
  for (const CallArgument &Each : Args)
    if (Each.Keyword.empty())
      Positional.push_back(Each.Passed);
  ArrayRef<Value> Rest = Positional;
  for (auto [I, Spelled] : llvm::enumerate(Definition.Names)) {
    StringRef Name = Spelled;
    auto ByKeyword = llvm::find_if(
        Args, [&](const CallArgument &Each) { return Each.Keyword == Name; });
    if (Name.consume_front("*")) {
      Run.Vars.store(Name, Value::list(std::exchange(Rest, {})));
    } else if (!Rest.empty()) {
      Run.Vars.store(Name, Rest.front());
      Rest = Rest.drop_front();
    } else if (ByKeyword != Args.end()) {
      Run.Vars.store(Name, ByKeyword->Passed);
    } else {
      Run.Vars.store(Name, I + 1 < Definition.Args.size()
                               ? Run.evaluate(Definition.Args[I + 1])
                               : Value());
    }
  }
  Run.Dialect->bindArguments(Definition, Positional, Rest);
}

void Functions::keepChanges(const Node &Definition, ArrayRef<CallArgument> Args,
                            Variables::Changes Inner) {
  if (!Definition.Locals) {
    for (const auto &[Name, New] : Inner)
      if (Name.starts_with(DirectoryPrefix))
        Run.Vars.set(Name, New);
    return Run.Vars.keepExported(Inner);
  }
  for (auto &[Name, New] : Inner) {
    if (llvm::is_contained(*Definition.Locals, Name))
      continue;
    size_t At = llvm::find(Definition.Names, Name) - Definition.Names.begin();
    if (At == Definition.Names.size())
      Run.Vars.set(Name, std::move(New));
    else if (Run.rules().PassesByReference && At < Args.size() &&
             Args[At].Keyword.empty() && !Args[At].Variable.empty() &&
             !(New && New->sameAs(Args[At].Passed)))
      Run.Vars.set(Args[At].Variable, std::move(New));
  }
}

void Functions::enclose(size_t First, const Variables::Changes &Locals) {
  for (const Node *Inner : llvm::drop_begin(Nested, First))
    Closures[Inner] = Locals;
  Nested.resize(First);
}

Value Functions::invoke(StringRef Name, ArrayRef<CallArgument> Args,
                        const Node &Call) {
  Function &Callee = Defined.find(Name)->second;
  const Node &Definition = *Callee.Definition;
  // A recursion whose end depends on a switch stands for all its rounds once.
  if (Callee.Running &&
      (Run.rules().SharesNames || Run.Flow.Forks > Callee.Forks))
    return Value::unknown(Name);
  if (Callee.Running >= limits::Recursion.Most) {
    Run.Work.reach(limits::Recursion.reason());
    return Value::unknown(Name);
  }
  Callee.WasCalled = true;
  llvm::SaveAndRestore Running(Callee.Running, Callee.Running + 1);
  llvm::SaveAndRestore Forks(Callee.Forks, Run.Flow.Forks);
  if (Run.Story)
    for (const CallArgument &Each : Args)
      Run.Story.moved(Each.Passed, "it is passed to '" + Name + "'", Call);
  size_t Checkpoint = Run.Vars.checkpoint();
  size_t FirstNested = Nested.size();
  bind(Definition, Args);
  Value Result = Run.Flow.returnable(Definition.Args[0]);
  Variables::Changes Inner = Run.Vars.takeBack(Checkpoint);
  enclose(FirstNested, Inner);
  keepChanges(Definition, Args, std::move(Inner));
  return Definition.Locals ? interpretByName(Name, Result, Run) : Result;
}

Value Functions::call(const Node &Code) {
  StringRef Name = Code.Name;
  if (!isDefined(Name) && Code.IfUndefined == Fallback::Skip)
    return Value();
  // No doubt is left about a method of a text or a list. An unknown object
  // does not become a list by what was added to it.
  if (Code.IfUndefined == Fallback::Doubt && Name.contains('.'))
    if (const Value *Object = Run.Vars.find(Name.rsplit('.').first);
        Object && (Object->isKnown() || (Object->has(Piece::Item) &&
                                         !Object->Pieces[0].isUnknown())))
      return Value();
  std::vector<CallArgument> Args = arguments(Code.Args);
  if (isDefined(Name))
    return invoke(Name, Args, Code);
  if (Code.IfUndefined == Fallback::FirstArgument)
    return Args.empty() ? Value() : Args[0].Passed;

  Value All;
  for (const CallArgument &Each : Args)
    All += Each.Keyword.empty()
               ? Value::item(Each.Passed)
               : Value::item(Each.Passed, Value::of(Each.Keyword));
  Run.Found.call(Code, All);
  // After `plain = compiler._compile`, a call of plain is one of that method.
  if (const Value *Alias = Run.rules().HasHooks ? Run.Vars.find(Name) : nullptr;
      Alias && Alias->is(Piece::Missing))
    Run.Found.commands().back().Name = Alias->Pieces[0].Spelling;
  return Value::unknown(Name).marked(toolkitTraits(Name, Run.Story) |
                                     (All.allMarks() & FromToolkit));
}

const Functions::Outline &Functions::outlineOf(const Node &Definition) {
  auto [Entry, IsNew] = Outlines.try_emplace(&Definition);
  Outline &Seen = Entry->second;
  if (!IsNew)
    return Seen;
  walk(Definition, [&](const Node &Each) {
    Seen.HasTrigger = Seen.HasTrigger ||
                      (!Each.Name.empty() && (hasTrigger(Each.Name) ||
                                              namesInstallation(Each.Name))) ||
                      holdsTrigger(Each.Constant);
    if (StringRef Name = Each.Name; Each.Does == Op::Call)
      Seen.Callees.push_back(Name.substr(Name.rfind('.') + 1));
    else if (Each.Does == Op::Variable)
      Seen.Variables.push_back(Each.Args[0].spelling());
  });
  sortAndDropRepeats(Seen.Callees);
  sortAndDropRepeats(Seen.Variables);
  return Seen;
}

/// Whether it, or a function or variable that it uses, has a trigger.
bool Functions::mayLeadToFinding(const Node &Definition) {
  llvm::SmallSetVector<const Node *, 8> Reached;
  Reached.insert(&Definition);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Outline &Seen = outlineOf(*Reached[I]);
    if (Seen.HasTrigger)
      return true;
    for (StringRef Name : Seen.Callees)
      if (auto Own = Defined.find(Name); Own != Defined.end())
        Reached.insert(Own->second.Definition);
  }
  llvm::SmallPtrSet<const Value *, 16> Searched;
  for (const Node *Each : Reached)
    for (StringRef Name : outlineOf(*Each).Variables)
      if (const Value *Held = Run.Vars.find(Name);
          Held && Searched.insert(Held).second && holdsTrigger(*Held))
        return true;
  return false;
}

void Functions::runUncalled(const Node &Definition) {
  if (Run.Flow.Idle.contains(&Definition.Args[0]))
    return;
  bool IsHook = Run.rules().HasHooks;
  Variables::Changes Outside;
  for (auto &[Name, Held] : std::exchange(Closures[&Definition], {})) {
    Outside.push_back({Name, Run.Vars.save(Name).Held});
    Run.Vars.set(Name, std::move(Held));
  }
  auto Restore = llvm::make_scope_exit([&] {
    for (auto &[Name, Old] : Outside)
      Run.Vars.set(Name, std::move(Old));
  });
  if (IsHook && Run.Prefilters && !mayLeadToFinding(Definition))
    return;
  StringRef Name = Definition.Name;
  std::vector<CallArgument> Args;
  for (const std::string &Parameter : Definition.Names)
    Args.push_back({Value::unknown(Parameter), "", ""});
  llvm::SaveAndRestore Named(Defined[Definition.Name].Definition, &Definition);
  llvm::SaveAndRestore<Traits> Conditions(Run.Flow.Path,
                                          IsHook ? Switched : Doubtful);
  Narrator::Within Uncalled = Run.Story.uncalled(Name, IsHook);
  Value Result = invoke(Name, Args, Definition);
  Run.Flow.resume();
  if (IsHook)
    Run.Found.setting(Name, Result, Doubtful);
}

void Functions::runUncalled() {
  // Running one may define another.
  llvm::SmallPtrSet<const Node *, 16> Tried;
  for (size_t Before = ~size_t{0};
       std::exchange(Before, Tried.size()) != Tried.size();)
    for (auto &[Name, Each] : Defined)
      if (!Each.WasCalled && !Run.Used.isCalled(Name) &&
          Tried.insert(Each.Definition).second)
        runUncalled(*Each.Definition);
  for (const Node *Definition : std::exchange(Displaced, {}))
    if (!Run.Used.isCalled(Definition->Name))
      runUncalled(*Definition);
}

} // namespace cudamigrate::build
