#include "checks/cxx/pp/GuardEvaluator.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "checks/cxx/pp/SwitchNames.h"
#include "llvm/ADT/bit.h"

namespace cudamigrate::cxx {

GuardOutcome GuardEvaluator::evaluate(const Directive &Line) {
  for (PassSet Left = Where.Passes; Left;) {
    Pass = firstPassOf(Left);
    Alike = Left;
    Truth Result = evaluateInPass(Line);

    Outcome.MayBeTrue |= Result != Truth::False ? Alike : 0;
    Outcome.MayBeFalse |= Result != Truth::True ? Alike : 0;
    Left &= ~Alike;
  }
  if (!Outcome.isUnknown())
    Outcome.UnknownVersion = {};
  return Outcome;
}

Truth GuardEvaluator::evaluateInPass(const Directive &Line) {

  auto Evaluate = [&] {
    StringRef Name = Tokens.text(Line.operands().Begin);
    switch (Line.Kind) {
    case DirectiveKind::Ifdef:
    case DirectiveKind::Elifdef:
      return isDefined(Name);
    case DirectiveKind::Ifndef:
    case DirectiveKind::Elifndef:
      return !isDefined(Name);
    default:
      return evaluateCondition(Tokens, Line.operands(), *this);
    }
  };
  Choices.clear();
  Truth Result = Evaluate();
  for (size_t Tried = 1; Result != Truth::Unknown && advanceChoices();
       ++Tried) {
    bool GivesUp = Tried == limits::MacroCombinations.Most;
    Outcome.HasUntriedCombinations |= GivesUp;
    if (GivesUp || Evaluate() != Result)
      Result = Truth::Unknown;
  }
  return Result == Truth::Unknown
             ? assumedTruth(Where.Assumed, Tokens.text(Line.operands()), false)
             : Result;
}

void GuardEvaluator::stoppedAt(const Limit &Reached) {
  State.Limits.insert(&Reached);
}

void GuardEvaluator::noteUnknown(StringRef Name) {
  if (guessToolkitProbe(Name))
    Outcome.UnknownVersion = Unit.Index.save(Name);
}

bool GuardEvaluator::advanceChoices() {
  while (!Choices.empty() && ++Choices.back().Taken >= Choices.back().Count)
    Choices.pop_back();
  return !Choices.empty();
}

bool GuardEvaluator::askBuild(StringRef Name) {
  if (!State.DefinedByBuild.contains(Name))
    State.DefinedByBuild[Unit.Index.save(Name)] = Unit.buildDefines(Name);
  return State.DefinedByBuild.lookup(Name);
}

PredefinedMacro GuardEvaluator::askPremises(StringRef Name) {
  if (!State.GrantedMacros.contains(Name))
    State.GrantedMacros[Unit.Index.save(Name)] =
        Unit.Granted->macro(Name, Unit.Main);
  return State.GrantedMacros.lookup(Name);
}

PredefinedMacro GuardEvaluator::outsideMeaning(StringRef Name,
                                               bool IsProjectsOwn) {
  const PredefinedMacro Undefined{Truth::False, 0};
  if (Name == "__CUDA_ARCH__") {
    Outcome.FollowsToolkit = true;
    Alike &= Pass == HostPass ? HostPass : ~HostPass;
    if (Pass == HostPass)
      return Undefined;
    return {Truth::True, 10 * Unit.Architectures[llvm::countr_zero(Pass) - 1]};
  }

  PredefinedMacro Macro = State.Predefined.find(Name);
  // A name that is not reserved is the project's if its build defines it.
  if (Macro.IsDefined == Truth::False && !Name.starts_with("__") &&
      catalog::ruleLists("other-vendor-macro", Name) && askBuild(Name))
    Macro = {};
  Outcome.FollowsToolkit |= Macro.FollowsToolkit;
  State.PresumedHeader |= Macro.PresumesHeader;
  if (Macro.LacksHeader && !askBuild(Name)) {
    Outcome.UndefinedVersion = Unit.Index.save(Name);
    return Undefined;
  }
  if (Macro.IsDefined != Truth::Unknown)
    return Macro;

  if (Unit.Vendors == VendorSwitches::Off &&
      suggests(Name, Convention::OtherVendorSwitch)) {
    State.GuessedOff.insert(Unit.Index.save(Name));
    Outcome.FollowsToolkit = true;
    return Undefined;
  }

  if (Unit.Granted)
    if (PredefinedMacro Granted = askPremises(Name);
        Granted.IsDefined != Truth::Unknown) {
      Outcome.FollowsToolkit |= Granted.FollowsToolkit;
      return Granted;
    }

  Macro.IsDefined = assumedTruth(Where.Assumed, Name, true);
  if (IsProjectsOwn || Unit.commandWouldDefine(Name) ||
      Macro.IsDefined == Truth::False)
    return Undefined;
  return Macro;
}

GuardEvaluator::Meaning GuardEvaluator::meaning(StringRef Name) {
  MacroTable::Meanings All = State.Macros.meanings(Name, Where, Pass);
  Alike &= All.Alike;
  Outcome.FollowsToolkit |= All.FollowsToolkit;

  unsigned Taken = 0;
  // Definitions under opposite switches leave no room for a third meaning.
  unsigned Count =
      All.Events.size() + (All.MayBeExternal && All.Events.size() < 2);
  if (Count > 1) {
    auto *Made = llvm::find_if(
        Choices, [Name](const Choice &Made) { return Made.Name == Name; });
    Taken = Made != Choices.end()
                ? Made->Taken
                : Choices.emplace_back(Choice{Unit.Index.save(Name), 0, Count})
                      .Taken;
  }
  if (Taken >= All.Events.size())
    return {nullptr, outsideMeaning(Name, All.FollowsToolkit)};

  const MacroTable::Event *Own = All.Events[Taken];
  if (!Own->Where.UnknownVersion.empty())
    Outcome.UnknownVersion = Own->Where.UnknownVersion;
  Outcome.HasUntriedCombinations |= Own->Where.HasUntriedCombinations;
  if (Own->IsDefault && !All.FollowsToolkit)
    return {nullptr, {Truth::True, std::nullopt}};
  return {Own, {truthOf(bool(Own->Definition)), 0}};
}

MacroDefinition GuardEvaluator::definition(StringRef Name) {
  const MacroTable::Event *Own = meaning(Name).Own;
  return Own ? Own->Definition : State.Predefined.versionFunction(Name);
}

Truth GuardEvaluator::isDefined(StringRef Name) {
  Truth Result = meaning(Name).Outside.IsDefined;
  if (Result == Truth::Unknown)
    noteUnknown(Name);
  return Result;
}

std::optional<std::int64_t> GuardEvaluator::value(StringRef Name) {
  if (Name == "__CUDA_ARCH__")
    Alike &= Pass;
  std::optional<std::int64_t> Result = meaning(Name).Outside.Value;
  if (!Result)
    noteUnknown(Name);
  return Result;
}

/// The library itself may not be installed, unless the unit includes it.
Truth GuardEvaluator::hasLibraryHeader(StringRef Name) {
  const catalog::StackLibrary *Library = catalog::libraryOfHeader(Name);
  const Options &Opts = Unit.Index.options();
  if (!Library || Unit.Toolkit != Opts.To)
    return Truth::Unknown;
  bool IsShipped =
      !catalog::LibraryVersion::target(*Library, Opts).find("", Name).empty();
  if (IsShipped && !State.Predefined.has(*Library))
    return Truth::Unknown;
  Outcome.FollowsToolkit = true;
  return truthOf(IsShipped);
}

Truth GuardEvaluator::hasInclude(StringRef Name, bool IsAngled) {
  if (!Unit.Index.resolver()
           .resolve(Tokens.file().path(), Name, IsAngled,
                    Unit.IncludeDirectories)
           .empty())
    return Truth::True;
  std::optional<catalog::Header> Header = catalog::findHeader(Name);
  if (!Header)
    return hasLibraryHeader(Name);
  Outcome.FollowsToolkit = true;
  return truthOf(Header->Life.usableIn(Unit.Toolkit));
}

} // namespace cudamigrate::cxx
