#include "checks/build/ir/LastingText.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/Patterns.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build::ops {

static bool isTooLarge(const Value &Result) {
  return Result.Pieces.size() > limits::ValueSize.Most;
}

static Value part(const Value &Whole, ByteRange Range) {
  return Whole.slice(Range.Begin, Range.End);
}

Value strip(ArrayRef<Value> Args) {
  return Args.size() > 1 ? Args[0].trimmed(Args[1].text()) : Args[0].trimmed();
}

static Value changeCase(Value Text, std::string (StringRef::*Changed)() const) {
  for (Piece &Each : Text.Pieces)
    if (Each.isText())
      Each.Spelling = lastingText((Each.Spelling.*Changed)());
  return Text;
}

Value lower(ArrayRef<Value> Args) {
  return changeCase(Args[0], &StringRef::lower);
}
Value upper(ArrayRef<Value> Args) {
  return changeCase(Args[0], &StringRef::upper);
}

Value toNumber(ArrayRef<Value> Args) {
  Value Digits = Args[0].trimmed();
  std::optional<std::int64_t> Number = Digits.integer();
  if (!Number)
    return undecided(Args);
  Origin From = Digits.origin(), Last = Digits.Pieces.back().From;
  // "7.0" without its dot.
  if (From && Last.File == From.File && Last.Range.Begin == From.Range.End + 1)
    From.Range.End = Last.Range.End;
  return Value::number(*Number, From).marked(Digits.marks());
}

Value toText(ArrayRef<Value> Args) {
  Value Text = Args[0];
  for (Piece &Each : Text.Pieces)
    if (Each.Is == Piece::Number)
      Each.Is = Piece::Text;
  return Text;
}

Value position(ArrayRef<Value> Args) {
  Value Contains = contains(Args.take_front(2));
  if (!truthOf(Contains))
    return Contains;
  // Behind an unknown start it is found too, only further on.
  std::string Text = Args[0].text(), Part = Args[1].text();
  bool FromEnd = Args.size() > 2 && !Args[2].isEmpty();
  return Value::number(
      std::int64_t(FromEnd ? Text.rfind(Part) : Text.find(Part)));
}

Value replace(ArrayRef<Value> Args) {
  if (!Args[1].isKnown())
    return Args[0].marked(Doubtful);
  std::string Text = Args[0].text(), Old = Args[1].text();
  Value Result;
  size_t Done = 0;
  while (!Old.empty()) {
    size_t At = Text.find(Old, Done);
    if (At == std::string::npos)
      break;
    if (isTooLarge(Result))
      return cutShort(limits::ValueSize);
    Result += Args[0].slice(Done, At) + Args[2];
    Done = At + Old.size();
  }
  return Result + Args[0].slice(Done);
}

/// \p Use of the matches of Args[1] in Args[0], if they can be known.
static Value withMatches(ArrayRef<Value> Args, bool OnlyFirst,
                         function_ref<Value(ArrayRef<Groups>)> Use) {
  if (!Args[1].isKnown() || (!Args[0].isKnown() && Args[0].Pieces.size() == 1))
    return undecided(Args);
  Matches All = searchPattern(Args[1].text(), Args[0].text(), OnlyFirst);
  if (All.Search == Matches::TooCostly)
    return cutShort(limits::Comparisons);
  return All.Search == Matches::Complete ? Use(All.Found) : undecided(Args);
}

/// \p Template with a group of \p Subject for each of \1 to \9.
static Value withGroups(const Value &Template, const Value &Subject,
                        const Groups &Found) {
  std::string Text = Template.text();
  Value Result;
  size_t Copied = 0;
  for (size_t I = 0; I + 1 < Text.size() && !isTooLarge(Result); ++I) {
    if (Text[I] != '\\' || !llvm::isDigit(Text[I + 1]))
      continue;
    Result += Template.slice(Copied, I);
    if (size_t Group = Text[I + 1] - '0'; Group < Found.size())
      Result += part(Subject, Found[Group]);
    Copied = I + 2;
  }
  return Result + Template.slice(Copied);
}

Value replaceRegex(ArrayRef<Value> Args) {
  return withMatches(Args, Args.size() > 3, [&](ArrayRef<Groups> All) {
    Value Result;
    size_t Done = 0;
    for (const Groups &Found : All) {
      Result += Args[0].slice(Done, Found[0].Begin) +
                withGroups(Args[2], Args[0], Found);
      Done = Found[0].End;
      if (isTooLarge(Result))
        return cutShort(limits::ValueSize);
    }
    return Result + Args[0].slice(Done);
  });
}

Value search(ArrayRef<Value> Args) {
  return withMatches(Args, /*OnlyFirst=*/true, [&](ArrayRef<Groups> All) {
    if (All.empty())
      return Args[0].isKnown() ? Value() : undecided(Args);
    Value Result;
    for (ByteRange Group : All[0])
      Result += Value::item(part(Args[0], Group));
    return Result;
  });
}

Value searchAll(ArrayRef<Value> Args) {
  bool WantsGroups = Args.size() > 2;
  return withMatches(Args, /*OnlyFirst=*/false, [&](ArrayRef<Groups> All) {
    if (All.empty() && !Args[0].isKnown())
      return undecided(Args);
    Value Result;
    for (const Groups &Found : All) {
      Value Tuple;
      for (ByteRange Group : llvm::drop_begin(Found))
        Tuple += Value::item(part(Args[0], Group));
      Result += Value::item(!WantsGroups       ? part(Args[0], Found[0])
                            : Found.size() > 2 ? Tuple
                                               : part(Args[0], Found.back()));
      if (isTooLarge(Result))
        return cutShort(limits::ValueSize);
    }
    return Result;
  });
}

Value removeAffix(ArrayRef<Value> Args) {
  std::string Text = Args[0].text(), Pattern = Args[1].text();
  if (!Args[0].isKnown() || !Args[1].isKnown())
    return undecided(Args);
  if (Text.size() * Pattern.size() > limits::Comparisons.Most)
    return cutShort(limits::Comparisons);
  std::string How = Args[2].text();
  bool AtFront = How[0] == '#', Longest = How.size() > 1;
  for (size_t I = 0; I <= Text.size(); ++I) {
    size_t Size = Longest ? Text.size() - I : I;
    StringRef All = Text;
    if (matchesWildcard(Pattern,
                        AtFront ? All.take_front(Size) : All.take_back(Size)))
      return AtFront ? Args[0].slice(Size)
                     : Args[0].slice(0, Text.size() - Size);
  }
  return Args[0];
}

Value substitute(ArrayRef<Value> Args) {
  std::string Text = Args[0].text(), Pattern = Args[1].text();
  if (!StringRef(Pattern).contains('%'))
    return Text == Pattern ? Args[2] : Args[0];
  auto [Prefix, Suffix] = StringRef(Pattern).split('%');
  StringRef Stem = Text;
  if (!Stem.consume_front(Prefix) || !Stem.consume_back(Suffix))
    return Args[0];
  size_t Hole = Args[2].text().find('%');
  if (Hole == std::string::npos)
    return Args[2];
  return Args[2].slice(0, Hole) +
         Args[0].slice(Prefix.size(), Prefix.size() + Stem.size()) +
         Args[2].slice(Hole + 1);
}

/// The name in the field that starts \p Rest, and the size of that field; no
/// size if it has no end.
static std::pair<StringRef, size_t> fieldAt(StringRef Rest) {
  if (Rest[0] != '%') {
    size_t End = Rest.find(Rest[0] == '{' ? '}' : '@', 1);
    return {Rest.slice(1, std::min(End, Rest.find_first_of(":!"))), End + 1};
  }
  size_t Named = Rest.starts_with("%(") ? Rest.find(')') : 0;
  return {Rest.slice(2, Named), Rest.find_first_of("sdifgeEGxXruc", Named) + 1};
}

Value format(ArrayRef<Value> Args) {
  std::string Template = Args[0].text();
  char Open = Args[1].text()[0];
  StringRef Signs = Open == '{' ? "{}" : Open == '@' ? "@" : "%";
  Value Result;
  size_t Done = 0;
  std::int64_t Next = 0;
  for (;;) {
    if (isTooLarge(Result))
      return cutShort(limits::ValueSize);
    size_t Begin = StringRef(Template).find_first_of(Signs, Done);
    if (Begin == StringRef::npos)
      break;
    StringRef Rest = StringRef(Template).substr(Begin);
    // A sign that is written twice stands for itself.
    bool IsDoubled = Open != '@' && Rest.size() > 1 && Rest[1] == Rest[0];
    if (IsDoubled || Rest[0] != Open) {
      Result += Args[0].slice(Done, Begin + 1);
      Done = Begin + 1 + IsDoubled;
      continue;
    }
    auto [Field, Size] = fieldAt(Rest);
    if (Size == 0)
      break;
    Value Key = Field.empty() ? Value::number(Next++) : Value::of(Field);
    Result += Args[0].slice(Done, Begin) +
              toText(index({Args[2], Key, Value::unknown(Field)}));
    Done = Begin + Size;
  }
  return Result + Args[0].slice(Done);
}

} // namespace cudamigrate::build::ops
