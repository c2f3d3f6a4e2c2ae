#include "checks/build/ir/Value.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include <bitset>

namespace cudamigrate::build {

namespace {
/// Cuts a value into elements, keeping every way to have begun the next one.
class Splitter {
public:
  Splitter(StringRef Separators, function_ref<void(Value &&)> Visit)
      : HasSeparators(!Separators.empty()), Visit(Visit) {
    for (unsigned char Byte : Separators)
      IsSeparator.set(Byte);
  }

  void run(const Value &Whole) {
    walk(Whole.Pieces, 0, /*EndsAtBoundary=*/true);
    flush();
  }

private:
  bool separates(char Byte) const {
    return IsSeparator[static_cast<unsigned char>(Byte)];
  }

  bool startsAtBoundary(ArrayRef<Piece> Rest, bool IfEmpty) const {
    for (const Piece &Each : Rest) {
      if (Each.isEmpty())
        continue;
      if (Each.Is != Piece::Choice)
        return Each.Is == Piece::Break || Each.Is == Piece::Item ||
               (Each.isText() && separates(Each.Spelling[0]));
      return llvm::all_of(*Each.Nested, [&](const Value &Option) {
        return startsAtBoundary(Option.Pieces, true);
      });
    }
    return IfEmpty;
  }

  bool hasBegun() const { return Open.size() > 1 || !Open[0].Pieces.empty(); }

  void flush() {
    for (Value &Each : Open) {
      if (Each.Pieces.empty() || (HasSeparators && Each.isEmpty()))
        continue;
      if (Open.size() > 1)
        for (Piece &Part : Each.Pieces)
          Part.Marks |= Switched;
      Visit(std::move(Each));
    }
    Open.truncate(1);
    Open[0].Pieces.clear();
  }

  void extend(const Piece &Next, Traits Marks) {
    for (Value &Each : Open)
      Each.Pieces.emplace_back(Next).Marks |= Marks;
  }

  void walkText(const Piece &Text, Traits Marks) {
    StringRef All = Text.Spelling;
    if (All.empty() || !HasSeparators)
      return extend(Text, Marks);
    for (size_t Begin = 0, End = 0; Begin < All.size(); Begin = ++End) {
      while (End < All.size() && !separates(All[End]))
        ++End;
      if (End > Begin)
        extend(Text.slice(Begin, End), Marks);
      if (End < All.size())
        flush();
    }
  }

  void walkOption(const Value &Option, Traits Marks, bool EndsAtBoundary) {
    if (!Option.isEmpty())
      walk(Option.Pieces, Marks | Switched, EndsAtBoundary);
    if (EndsAtBoundary)
      flush();
  }

  void walkChoice(const Piece &Choice, Traits Marks, bool EndsAtBoundary) {
    if (hasBegun() && startsAtBoundary(Choice, true))
      flush();
    if (!hasBegun() && EndsAtBoundary) {
      for (const Value &Option : *Choice.Nested)
        walkOption(Option, Marks, true);
      return;
    }
    SmallVector<Value, 1> Before = std::move(Open), After;
    size_t Count = Choice.Nested->size();
    bool IsPaired = Before.size() * Count > limits::WordCombinations;
    bool HasFreshWay = false;
    for (size_t I = 0; I < Count; ++I) {
      // Too many combinations: each beginning and each option is in some word.
      Open.clear();
      for (size_t Begun = IsPaired ? I % Before.size() : 0;
           Begun < Before.size(); Begun += IsPaired ? Count : 1)
        Open.push_back(Before[Begun]);
      walkOption((*Choice.Nested)[I], Marks, EndsAtBoundary);
      if (EndsAtBoundary)
        continue;
      // Ways that have all ended their element go on as one.
      for (Value &Each : Open)
        if (!Each.Pieces.empty() || !std::exchange(HasFreshWay, true))
          After.push_back(std::move(Each));
    }
    if (!EndsAtBoundary)
      Open = std::move(After);
  }

  void walk(ArrayRef<Piece> Part, Traits Marks, bool EndsAtBoundary) {
    for (auto [I, Each] : llvm::enumerate(Part)) {
      if (Each.isText()) {
        walkText(Each, Marks);
      } else if (Each.Is == Piece::Choice) {
        walkChoice(Each, Marks | Each.Marks,
                   startsAtBoundary(Part.drop_front(I + 1), EndsAtBoundary));
      } else if (Each.Is == Piece::Break || Each.Is == Piece::Item) {
        flush();
        if (Each.Is == Piece::Item)
          Visit(Value(Each).marked(Marks));
      } else if (Each.Is != Piece::Unset) {
        extend(Each, Marks);
      }
    }
  }

  std::bitset<256> IsSeparator;
  bool HasSeparators;
  function_ref<void(Value &&)> Visit;
  SmallVector<Value, 1> Open{Value()};
};
} // namespace

void Value::forEachField(StringRef Separators,
                         function_ref<void(Value &&)> Visit) const {
  Splitter(Separators, Visit).run(*this);
}

std::vector<Value> Value::elements(StringRef Separators) const {
  std::vector<Value> All;
  forEachField(Separators, [&](Value &&Field) {
    All.push_back(Field.is(Piece::Item) ? Field.Pieces[0].nested(0)
                                        : std::move(Field));
  });
  return All;
}

} // namespace cudamigrate::build
