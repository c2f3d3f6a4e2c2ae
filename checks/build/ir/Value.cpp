#include "checks/build/ir/Value.h"
#include "checks/build/ir/LastingText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cudamigrate::build {

Value Piece::nested(size_t Index) const {
  return (*Nested)[Index].marked(Marks);
}

bool Piece::sameAs(const Piece &Other) const {
  if (Is != Other.Is || From != Other.From || Code != Other.Code ||
      NestedWeight != Other.NestedWeight ||
      Spelling.size() != Other.Spelling.size() ||
      (Spelling.data() != Other.Spelling.data() && Spelling != Other.Spelling))
    return false;
  return Nested == Other.Nested ||
         std::equal(Nested->begin(), Nested->end(), Other.Nested->begin(),
                    Other.Nested->end(),
                    [](const Value &A, const Value &B) { return A.sameAs(B); });
}

bool Value::sameAs(const Value &Other) const {
  return std::equal(Pieces.begin(), Pieces.end(), Other.Pieces.begin(),
                    Other.Pieces.end(),
                    [](const Piece &A, const Piece &B) { return A.sameAs(B); });
}

static Value single(Piece::Kind Is, StringRef Spelling, Origin From = {}) {
  Value Result;
  Piece &Only = Result.Pieces.emplace_back();
  Only.Is = Is;
  Only.Spelling = Spelling;
  Only.From = From;
  return Result;
}

Value Value::of(const Twine &Text, Origin From) {
  return single(Piece::Text, lastingText(Text), From);
}

Value Value::spelled(const SourceFile &File, ByteRange Range) {
  return single(Piece::Text, File.text(Range), {&File, Range});
}

Value Value::number(std::int64_t Number, Origin From) {
  return single(Piece::Number, lastingText(llvm::itostr(Number)), From);
}

Value Value::truth(bool Holds) {
  return single(Piece::Number, Holds ? "1" : "0");
}

Value Value::special(Piece::Kind Is, StringRef Name) {
  return single(Is, Name.empty() ? "" : lastingText(Name));
}

static Piece nest(Piece::Kind Is, llvm::IntrusiveRefCntPtr<Nest> Inner) {
  Piece Outer;
  Outer.Is = Is;
  for (const Value &Each : *Inner) {
    Outer.NestedWeight += 1 + Each.weight();
    Inner->AllMarks |= Each.allMarks();
    Inner->IsDeferred |= Each.isDeferred();
    Inner->Alternatives =
        llvm::SaturatingAdd(Inner->Alternatives, Each.countAlternatives());
  }
  Outer.Nested = std::move(Inner);
  return Outer;
}

Value Value::item(Value Element, std::optional<Value> Key) {
  auto Inner = llvm::makeIntrusiveRefCnt<Nest>();
  Inner->emplace_back(std::move(Element));
  StringRef Spelling = Key ? lastingText(Key->text()) : "";
  if (Key)
    Inner->emplace_back(std::move(*Key));
  Value Result(nest(Piece::Item, std::move(Inner)));
  Result.Pieces[0].Spelling = Spelling;
  return Result;
}

Value Value::list(ArrayRef<Value> Elements) {
  Value Result;
  for (const Value &Each : Elements)
    Result += item(Each);
  return Result;
}

namespace {
/// One side of a choice, with the marks that it gets from outside.
struct Side {
  const Value *Held;
  Traits Marks;
};
} // namespace

static void appendMarked(Value &To, ArrayRef<Piece> Some, Traits Marks) {
  size_t First = To.Pieces.size();
  To.Pieces.append(Some.begin(), Some.end());
  if (Marks)
    for (Piece &Each : llvm::drop_begin(To.Pieces, First))
      Each.Marks |= Marks;
}

/// \p Held, or else an empty text to carry \p Marks.
static Side sideOf(const Value &Held, Traits Marks) {
  static const Value Empty{Piece()};
  return {Marks && Held.Pieces.empty() ? &Empty : &Held, Marks};
}

/// How many pieces \p A and \p B share at their start, and then at their end.
static std::pair<size_t, size_t> sharedEnds(Side A, Side B, bool SameMarks) {
  auto Same = [&](const Piece &X, const Piece &Y) {
    return (!SameMarks || (X.Marks | A.Marks) == (Y.Marks | B.Marks)) &&
           X.sameAs(Y);
  };
  ArrayRef<Piece> Left = A.Held->Pieces, Right = B.Held->Pieces;
  size_t Most = std::min(Left.size(), Right.size()), Head = 0, Tail = 0;
  while (Head < Most && Same(Left[Head], Right[Head]))
    ++Head;
  while (Head + Tail < Most && Same(Left.rbegin()[Tail], Right.rbegin()[Tail]))
    ++Tail;
  return {Head, Tail};
}

static SmallVector<Side, 8> distinctSides(ArrayRef<Value> Options) {
  SmallVector<Side, 8> Distinct;
  auto Add = [&](Side New) {
    if (llvm::none_of(Distinct, [&](Side Seen) {
          return Seen.Held->sameAs(*New.Held) &&
                 (Seen.Held->marks() | Seen.Marks) ==
                     (New.Held->marks() | New.Marks);
        }))
      Distinct.push_back(New);
  };
  for (const Value &Option : Options) {
    if (!Option.is(Piece::Choice))
      Add({&Option, 0});
    else
      for (const Value &Inner : *Option.Pieces[0].Nested)
        Add(sideOf(Inner, Option.Pieces[0].Marks));
  }
  return Distinct;
}

Value Value::choice(ArrayRef<Value> Options) {
  SmallVector<Side, 8> Sides = distinctSides(Options);
  Value Result;
  if (Sides.empty())
    return Result;
  ArrayRef<Piece> First = Sides[0].Held->Pieces;
  if (Sides.size() == 1) {
    appendMarked(Result, First, Sides[0].Marks);
    return Result;
  }
  size_t Head = First.size(), Tail = Head;
  for (Side Other : llvm::drop_begin(Sides)) {
    auto [SharedHead, SharedTail] = sharedEnds(Sides[0], Other, true);
    Head = std::min(Head, SharedHead);
    Tail = std::min(Tail, SharedTail);
  }
  auto Middles = llvm::makeIntrusiveRefCnt<Nest>();
  Middles->reserve(Sides.size());
  for (Side Each : Sides)
    appendMarked(Middles->emplace_back(),
                 ArrayRef(Each.Held->Pieces).drop_front(Head).drop_back(Tail),
                 Each.Marks);
  Result.Pieces.reserve(Head + 1 + Tail);
  appendMarked(Result, First.take_front(Head), Sides[0].Marks);
  Result.Pieces.emplace_back(nest(Piece::Choice, std::move(Middles)));
  appendMarked(Result, First.take_back(Tail), Sides[0].Marks);
  return Result;
}

Value &Value::operator+=(const Value &Tail) {
  Pieces.append(Tail.Pieces);
  return *this;
}

Value &Value::operator+=(Value &&Tail) {
  if (Pieces.empty() && Pieces.capacity() < Tail.Pieces.size())
    Pieces = std::move(Tail.Pieces);
  else
    Pieces.append(std::make_move_iterator(Tail.Pieces.begin()),
                  std::make_move_iterator(Tail.Pieces.end()));
  return *this;
}

bool Value::has(Piece::Kind Is) const {
  for (const Piece &Each : Pieces)
    if (Each.Is == Is)
      return true;
  return false;
}

bool Value::isEmpty() const {
  return llvm::all_of(Pieces, [](const Piece &Each) { return Each.isEmpty(); });
}

bool Value::isKnown() const {
  return llvm::all_of(
      Pieces, [](const Piece &Each) { return Each.Is <= Piece::Unset; });
}

bool Value::isDeferred() const {
  return llvm::any_of(Pieces, [](const Piece &Each) {
    return Each.Is == Piece::Deferred ||
           (Each.Is == Piece::Choice && Each.Nested->IsDeferred);
  });
}

std::optional<std::int64_t> Value::integer() const {
  std::int64_t Number = 0;
  if (StringRef(text()).trim().getAsInteger(10, Number))
    return std::nullopt;
  return Number;
}

static size_t textSize(const Piece &Each) {
  return Each.isText() ? Each.Spelling.size() : Each.Is != Piece::Unset;
}

std::string Value::text() const {
  std::string Result;
  for (const Piece &Each : Pieces) {
    if (Each.isText())
      Result += Each.Spelling;
    else if (Each.Is != Piece::Unset)
      Result += UnknownByte;
  }
  return Result;
}

std::string Value::describe() const {
  std::string Result;
  for (const Piece &Each : Pieces) {
    if (Each.isText())
      Result += Each.Spelling;
    else if (Each.Is != Piece::Unset)
      Result.append("${").append(Each.Spelling).append("}");
  }
  return Result;
}

Origin Value::origin() const {
  for (const Piece &Each : Pieces)
    if (Each.From)
      return Each.From;
  return {};
}

Piece Piece::slice(size_t Begin, size_t End) const {
  if (!isText() || (Begin == 0 && End >= Spelling.size()))
    return *this;
  Piece Part;
  Part.Marks = Marks;
  Part.Spelling = Spelling.substr(Begin, End - Begin);
  Part.From = From;
  if (From.Range.size() == Spelling.size()) {
    Part.From.Range.Begin += Begin;
    Part.From.Range.End = Part.From.Range.Begin + Part.Spelling.size();
  }
  return Part;
}

Value Value::slice(size_t Begin, size_t End) const {
  Value Result;
  size_t Offset = 0;
  for (const Piece &Each : Pieces) {
    if (Offset >= End)
      break;
    size_t Next = Offset + textSize(Each);
    size_t From = std::max(Begin, Offset), To = std::min(End, Next);
    if (From < To)
      Result.Pieces.push_back(Each.slice(From - Offset, To - Offset));
    Offset = Next;
  }
  return Result;
}

Value Value::trimmed(StringRef Bytes) const {
  auto IsTrimmed = [&](char Byte) { return llvm::is_contained(Bytes, Byte); };
  size_t Begin = 0, End = 0;
  for (const Piece &Each : Pieces)
    End += textSize(Each);
  for (const Piece &Each : Pieces) {
    size_t Size =
        Each.isText() ? Each.Spelling.take_while(IsTrimmed).size() : 0;
    Begin += Size;
    if (Size < textSize(Each))
      break;
  }
  for (const Piece &Each : llvm::reverse(Pieces)) {
    size_t Size = 0;
    while (Each.isText() && Size < Each.Spelling.size() &&
           IsTrimmed(Each.Spelling.drop_back(Size).back()))
      ++Size;
    End -= Size;
    if (Size < textSize(Each))
      break;
  }
  return slice(Begin, End);
}

Traits Value::marks() const {
  Traits All = 0;
  for (const Piece &Each : Pieces)
    All |= Each.Marks;
  return All;
}

Traits Value::allMarks() const {
  Traits All = 0;
  for (const Piece &Each : Pieces)
    All |= Each.Marks | (Each.Nested ? Each.Nested->AllMarks : 0);
  return All;
}

Value Value::marked(Traits More) && {
  if (Pieces.empty() && More)
    Pieces.emplace_back();
  for (Piece &Each : Pieces)
    Each.Marks |= More;
  return std::move(*this);
}

void Value::markSince(const Value &Before, Traits More) {
  if (!More)
    return;
  auto [Head, Tail] = sharedEnds({this, 0}, {&Before, 0}, false);
  if (Pieces.empty())
    Pieces.emplace_back();
  for (size_t I = Head; I + Tail < Pieces.size(); ++I)
    Pieces[I].Marks |= More;
}

unsigned Value::countAlternatives() const {
  unsigned Count = 1;
  for (const Piece &Each : Pieces)
    if (Each.Is == Piece::Choice)
      Count = llvm::SaturatingMultiply(Count, Each.Nested->Alternatives);
  return Count;
}

/// Appends to \p All the alternatives of \p Whole.
static void addAlternatives(Side Whole, std::vector<Value> &All) {
  ArrayRef<Piece> Rest = Whole.Held->Pieces;
  if (Whole.Held->is(Piece::Choice)) {
    for (const Value &Option : *Rest[0].Nested)
      addAlternatives(sideOf(Option, Whole.Marks | Rest[0].Marks), All);
    return;
  }
  size_t First = All.size();
  All.emplace_back();
  while (true) {
    ArrayRef<Piece> Plain = Rest.take_until(
        [](const Piece &Each) { return Each.Is == Piece::Choice; });
    for (Value &Head : llvm::drop_begin(All, First))
      appendMarked(Head, Plain, Whole.Marks);
    if (Plain.size() == Rest.size())
      return;
    const Piece &Choice = Rest[Plain.size()];
    Rest = Rest.drop_front(Plain.size() + 1);
    size_t HeadsEnd = All.size();
    std::vector<Value> Tails;
    for (const Value &Option : *Choice.Nested) {
      Tails.clear();
      addAlternatives(sideOf(Option, Whole.Marks | Choice.Marks), Tails);
      for (size_t Head = First; Head < HeadsEnd; ++Head)
        for (const Value &Tail : Tails)
          All.push_back(All[Head] + Tail);
    }
    All.erase(All.begin() + std::ptrdiff_t(First),
              All.begin() + std::ptrdiff_t(HeadsEnd));
  }
}

std::optional<std::vector<Value>> Value::alternatives(size_t Limit) const {
  size_t Count = countAlternatives();
  if (Count > std::max<size_t>(Limit, 1))
    return std::nullopt;
  std::vector<Value> All;
  All.reserve(Count);
  addAlternatives({this, 0}, All);
  return All;
}

static Value mapped(Side Whole, function_ref<Value(const Piece &)> Change) {
  Value Result;
  Result.Pieces.reserve(Whole.Held->Pieces.size());
  for (const Piece &Each : Whole.Held->Pieces) {
    if (Each.Is == Piece::Choice) {
      SmallVector<Value, 4> Options;
      for (const Value &Option : *Each.Nested)
        Options.emplace_back(
            mapped(sideOf(Option, Whole.Marks | Each.Marks), Change));
      Result += Value::choice(Options);
    } else if (Whole.Marks & ~Each.Marks) {
      Piece Marked = Each;
      Marked.Marks |= Whole.Marks;
      Result += Change(Marked);
    } else {
      Result += Change(Each);
    }
  }
  return Result;
}

Value Value::map(function_ref<Value(const Piece &)> Change) const {
  return mapped({this, 0}, Change);
}

Value Value::mapOptions(function_ref<Value(const Value &)> Change) const {
  if (!is(Piece::Choice))
    return Change(*this);
  SmallVector<Value, 4> Options;
  for (size_t I = 0; I < Pieces[0].Nested->size(); ++I)
    Options.emplace_back(Change(Pieces[0].nested(I)));
  return choice(Options);
}

Value join(ArrayRef<Value> Elements, const Value &Separator) {
  Value Result;
  for (const Value &Each : Elements) {
    if (&Each != Elements.begin())
      Result += Separator;
    Result += Each;
  }
  return Result;
}

} // namespace cudamigrate::build
