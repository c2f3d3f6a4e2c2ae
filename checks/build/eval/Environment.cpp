#include "checks/build/eval/Environment.h"
#include "checks/build/eval/Compaction.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Toolkit.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"

namespace cudamigrate::build {

const Value *Environment::find(StringRef Name) const {
  const Value *Own = Variables::find(Name);
  if (Own && !Own->is(Piece::Unset))
    return Own;
  if (!Own && Name.consume_front(CallerPrefix))
    return find(Name);
  // Unsetting a variable uncovers the global.
  const Value *Global =
      Run.rules().SeesGlobals
          ? Variables::find(llvm::SmallString<128>({GlobalPrefix, Name}))
          : nullptr;
  return Global ? Global : Own;
}

Value Environment::undefined(StringRef Name) const {
  Name = plainName(Name);
  if (std::optional<Value> Own = Run.Dialect->builtIn(Name))
    return *Own;
  if (Run.With == Evaluator::Switches::Usual)
    if (StringRef Usual = catalog::ruleValue("usual-value", Name);
        !Usual.empty())
      return Usual == "-" ? Value::special(Piece::Unset) : Value::of(Usual);
  if (std::optional<Value> Version = presumedValue(Name, Run))
    return *Version;
  return Value::special(Piece::Missing, Name)
      .marked(toolkitTraits(Name, Run.Story));
}

Value Environment::isDefined(StringRef Name) const {
  const Value *Held = find(Name);
  return (Held ? *Held : undefined(Name)).mapOptions([](const Value &Option) {
    return (Option.is(Piece::Missing) ? Value::unknown()
                                      : Value::truth(!Option.is(Piece::Unset)))
        .marked(Option.marks());
  });
}

static const Limit &sizeLimitOf(StringRef Name) {
  return isMadeUp(Name) ? limits::MadeUpValueSize : limits::ValueSize;
}

Value Environment::shrunk(StringRef Name, Value Held) {
  Run.Work.spend(Held.weight());
  Held = withoutOptionalRepeats(std::move(Held), Run.rules().ListSeparator);
  if (Held.weight() <= sizeLimitOf(Name).Most)
    return Held;
  // The last match of a pattern, say, is lost only if the build asks for it.
  if (isMadeUp(Name))
    return ops::cutShort(limits::MadeUpValueSize);
  Run.Work.reach(limits::ValueSize.reason());
  return Value::unknown(Name).marked(Doubtful);
}

void Environment::store(StringRef Name, Value New) {
  StringRef Plain = plainName(Name);
  if (Run.rules().IsGeneralPurpose && isClutter(New))
    New = Value::unknown(Plain);
  Value Held =
      withLargeChoicesSpread(withCountlessWordForgotten(std::move(New), Plain),
                             Run.rules().ListSeparator);
  if (Held.weight() > sizeLimitOf(Name).Most)
    Held = shrunk(Name, std::move(Held));
  else if (Held.is(Piece::Unknown) || namesToolkitVersion(Plain))
    Held = interpretByName(Plain, std::move(Held), Run);
  set(Name, std::move(Held));
}

void Environment::keepExported(const Changes &Inner) {
  for (const auto &[Name, New] : Inner) {
    if (Name.starts_with(GlobalPrefix))
      set(Name, New);
    else if (Name.starts_with(CallerPrefix) && New)
      set(Name.substr(1), New);
  }
}

} // namespace cudamigrate::build
