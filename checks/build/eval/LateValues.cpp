#include "checks/build/eval/LateValues.h"
#include "checks/build/eval/Compaction.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/eval/Toolkit.h"

namespace cudamigrate::build {

Value LateValues::evaluate(StringRef Name) {
  // The code may set the variable itself.
  Value Held = *Run.Vars.find(Name);
  Value Expanded = Held.map([&](const Piece &Each) {
    if (Each.Is != Piece::Deferred)
      return Value(Each);
    if (!Expanding.insert(Each.Code).second) {
      ++Cycles;
      return Value::unknown(Name);
    }
    Value Result = Run.evaluate(*Each.Code).marked(Each.Marks);
    Expanding.erase(Each.Code);
    if (Run.Story)
      Run.Story.assigned(Result, Name, *Each.Code);
    return Result;
  });
  if (Expanded.weight() > limits::LongListSize)
    Expanded =
        withoutOptionalRepeats(std::move(Expanded), Run.rules().ListSeparator);
  return interpretByName(
      Name, withCountlessWordForgotten(std::move(Expanded), Name), Run);
}

size_t LateValues::events() const {
  return Cycles + Run.Flow.gates().events() + Run.Work.isSpent();
}

Value LateValues::expand(StringRef Name, const Value &Held) {
  if (Confirmed != Run.Pins.confirmed()) {
    Confirmed = Run.Pins.confirmed();
    Known.clear();
  }
  std::pair Key(&Held, std::pair(Run.Flow.Path, Run.Flow.Probing));
  if (auto Earlier = Known.find(Key);
      Earlier != Known.end() && Run.Vars.reread(Earlier->second.Read))
    return Earlier->second.Result;

  size_t Before = events() + Confirmed;
  Value Result;
  std::optional<Variables::Inputs> Read =
      Run.Vars.inputsOf([&] { Result = evaluate(Name); });
  if (Read && events() + Run.Pins.confirmed() == Before)
    Known[Key] = {Result, std::move(*Read)};
  return Result;
}

} // namespace cudamigrate::build
