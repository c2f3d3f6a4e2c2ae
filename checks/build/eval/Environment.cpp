#include "checks/build/eval/Environment.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Toolkit.h"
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

Value Environment::dropped(StringRef Name) {
  Run.Work.reach(limits::ValueSize.reason());
  return Value::unknown(Name).marked(Doubtful);
}

/// Keeps a list that many conditions have changed from doubling with each: a
/// large choice becomes its distinct elements, each of which may be absent.
static Value compact(Value Whole, StringRef Separator) {
  auto IsLarge = [](const Piece &Each) {
    return Each.Is == Piece::Choice && Each.NestedWeight > limits::ChoiceSize;
  };
  if (llvm::none_of(Whole.Pieces, IsLarge))
    return Whole;
  Value Result;
  Result.Pieces.reserve(Whole.Pieces.size());
  for (Piece &Each : Whole.Pieces) {
    if (!IsLarge(Each)) {
      Result.Pieces.emplace_back(std::move(Each));
      continue;
    }
    bool IsList = false;
    std::vector<Value> Distinct;
    Value(Each).forEachField(Separator, [&](Value &&Element) {
      IsList |= Element.is(Piece::Item);
      if (llvm::none_of(Distinct, [&](const Value &Seen) {
            return Seen.sameAs(Element) && Seen.marks() == Element.marks();
          }))
        Distinct.push_back(std::move(Element));
    });
    Value Lead = IsList ? Value() : Value::of(Separator);
    for (const Value &Element : Distinct)
      Result += Value::choice({Lead + Element, Value()});
  }
  return Result;
}

void Environment::store(StringRef Name, Value New) {
  Value Held = compact(std::move(New), Run.rules().ListSeparator);
  StringRef Plain = plainName(Name);
  if (Held.weight() > limits::ValueSize.Most)
    Held = dropped(Name);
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
