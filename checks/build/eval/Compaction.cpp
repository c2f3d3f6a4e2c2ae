#include "checks/build/eval/Compaction.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/ir/ArchitectureNames.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <array>

namespace cudamigrate::build {

/// Equal for values that are the same, and cheap.
static unsigned fingerprintOf(const Value &Whole) {
  unsigned Print = 0;
  for (const Piece &Each : Whole.Pieces) {
    Print = Print * 31 + Each.From.Range.Begin + Each.Spelling.size();
    if (!Each.From && !Each.Spelling.empty())
      Print += llvm::hash_value(Each.Spelling);
    if (Each.Is == Piece::Item)
      Print += fingerprintOf(Each.Nested->front());
  }
  // A DenseMap reserves the highest keys.
  return Print >> 1;
}

namespace {
class ElementSet {
public:
  /// Returns whether \p Element is new.
  bool insert(const Value &Element) {
    auto &Alike = ByPrint[fingerprintOf(Element)];
    if (llvm::any_of(Alike, [&](size_t Index) {
          return InOrder[Index].sameAs(Element) &&
                 InOrder[Index].marks() == Element.marks();
        }))
      return false;
    Alike.push_back(InOrder.size());
    InOrder.push_back(Element);
    return true;
  }

  std::vector<Value> InOrder;

private:
  llvm::DenseMap<unsigned, SmallVector<size_t, 1>> ByPrint;
};
} // namespace

static bool isItem(const Value &Element) { return Element.is(Piece::Item); }

static Value asOptional(const Value &Lead, const Value &Element) {
  std::array<Value, 2> Options{Lead, Value()};
  Options[0].Pieces.reserve(Lead.Pieces.size() + Element.Pieces.size());
  Options[0] += Element;
  return Value::choice(Options);
}

static bool mayEndWith(ArrayRef<Piece> Some, StringRef Separator) {
  for (const Piece &Last : llvm::reverse(Some)) {
    if (Last.Is == Piece::Choice)
      return llvm::any_of(*Last.Nested, [&](const Value &Option) {
        return mayEndWith(Option.Pieces, Separator);
      });
    if (!Last.isEmpty())
      return Last.isText() && Last.Spelling.ends_with(Separator);
  }
  return false;
}

Value withLargeChoicesSpread(Value Whole, StringRef Separator) {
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
    ElementSet Distinct;
    Value(Each).forEachField(
        Separator, [&](Value &&Element) { Distinct.insert(Element); });
    Value Lead =
        llvm::any_of(Distinct.InOrder, isItem) ? Value() : Value::of(Separator);
    for (const Value &Element : Distinct.InOrder)
      Result += asOptional(Lead, Element);
    // In a list that is built as "a;b;", the next element brings no separator.
    if (mayEndWith(Each, Separator))
      Result += Lead;
  }
  return Result;
}

Value withoutOptionalRepeats(Value Whole, StringRef Separator) {
  if (!Whole.has(Piece::Choice) || Whole.isDeferred() ||
      Whole.has(Piece::Break))
    return Whole;
  std::vector<Value> Kept;
  ElementSet Seen;
  Whole.forEachField(Separator, [&](Value &&Element) {
    if (!(Element.marks() & Switched) || Seen.insert(Element))
      Kept.push_back(std::move(Element));
  });
  Value Lead = llvm::any_of(Kept, isItem) ? Value() : Value::of(Separator);
  Value Result;
  for (const Value &Element : Kept)
    Result +=
        Element.marks() & Switched ? asOptional(Lead, Element) : Lead + Element;
  // What follows must not join the last element.
  Result += Lead;
  return std::move(Result.weight() < Whole.weight() ? Result : Whole);
}

static bool mayBeWanted(const Piece &Each) {
  if (Each.Marks & FromToolkit)
    return true;
  if (!Each.isText())
    return false;
  // A list that grows in a loop is asked about in each round.
  thread_local llvm::StringMap<bool> Answers;
  StringRef Text = Each.Spelling;
  auto [Answer, IsNew] = Answers.try_emplace(Text);
  if (IsNew)
    Answer->second = Text.starts_with("-") || mayLeadToFinding(Text) ||
                     namesRetiredArchitecture(Text) ||
                     isSource(languageOf(Text));
  return Answer->second;
}

static bool anyPiece(const Value &Whole, bool (*Test)(const Piece &)) {
  return llvm::any_of(Whole.Pieces, [&](const Piece &Each) {
    return Test(Each) ||
           (Each.Nested && llvm::any_of(*Each.Nested, [&](const Value &Inner) {
              return anyPiece(Inner, Test);
            }));
  });
}

static bool isCountless(const Value &Whole) {
  return Whole.countAlternatives() > limits::ComputedNames.Most;
}

static bool endsWord(const Piece &Each) {
  return Each.Is == Piece::Break || Each.Is == Piece::Item ||
         Each.Is == Piece::Deferred ||
         (Each.isText() && llvm::any_of(Each.Spelling, [](char Byte) {
            return llvm::isSpace(Byte) || Byte == ';' || Byte == ',' ||
                   Byte == '=';
          }));
}

bool isClutter(const Value &Whole) {
  return Whole.weight() > limits::LongListSize && isCountless(Whole) &&
         !anyPiece(Whole, mayBeWanted);
}

Value withCountlessWordForgotten(Value Whole, StringRef Name) {
  auto IsChoice = [](const Piece &Each) { return Each.Is == Piece::Choice; };
  if (!isCountless(Whole) || llvm::count_if(Whole.Pieces, IsChoice) < 2 ||
      anyPiece(Whole, endsWord) || anyPiece(Whole, mayBeWanted))
    return Whole;
  auto *First = llvm::find_if(Whole.Pieces, IsChoice);
  auto *End = llvm::find_if(llvm::reverse(Whole.Pieces), IsChoice).base();
  *First = Value::unknown(Name).Pieces[0];
  Whole.Pieces.erase(First + 1, End);
  return Whole;
}

} // namespace cudamigrate::build
