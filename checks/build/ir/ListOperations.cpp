#include "checks/build/ir/ArchitectureNames.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/Patterns.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace cudamigrate::build::ops {

static bool isList(const Value &Candidate) {
  return Candidate.has(Piece::Item);
}

/// Whether the number of elements or bytes is known.
static bool hasKnownLength(const Value &Whole) {
  return llvm::all_of(Whole.Pieces, [](const Piece &Each) {
    return Each.Is <= Piece::Unset || Each.Is == Piece::Item;
  });
}

/// A part of a text as an element. A wholly unknown one may be several.
static Value asElements(const Value &Part) {
  return Part.Pieces.size() == 1 && Part.Pieces[0].isUnknown()
             ? Part
             : Value::item(Part);
}

Value split(ArrayRef<Value> Args) {
  std::string Text = Args[0].text(), Separator = Args[1].text();
  if (Separator.empty() || !Args[1].isKnown())
    return undecided(Args);
  Value Result;
  for (size_t Begin = 0;;) {
    size_t End = Text.find(Separator, Begin);
    Result += asElements(Args[0].slice(Begin, End));
    if (End == std::string::npos)
      return Result;
    Begin = End + Separator.size();
  }
}

Value words(ArrayRef<Value> Args) {
  Value Result;
  for (const Value &Each : Args[0].elements(Args[1].text()))
    Result += asElements(Each);
  return Result;
}

Value joinList(ArrayRef<Value> Args) {
  std::vector<Value> Elements = Args[0].elements();
  llvm::erase_if(Elements, [](const Value &Each) { return Each.isEmpty(); });
  if (Elements.size() * Args[1].weight() > limits::ValueSize.Most)
    return cutShort(limits::ValueSize);
  return toText(join(Elements, Args[1]));
}

static std::vector<Piece> itemsOf(const Value &List) {
  std::vector<Piece> Items;
  llvm::copy_if(List.Pieces, std::back_inserter(Items),
                [](const Piece &Each) { return !Each.isEmpty(); });
  return Items;
}

static bool hasKey(const Piece &Each) {
  return Each.Is == Piece::Item && Each.Nested->size() > 1;
}

static Value entryOf(ArrayRef<Value> Args) {
  const Value &Whole = Args[0], &Key = Args[1];
  if (!Key.isKnown())
    return undecided(Args);
  if (Whole.isKnown() && (Whole.marks() & Presumed))
    return index({split({Whole, Value::of(".")}), Key});
  std::vector<Piece> Items = itemsOf(Whole);
  for (const Piece &Each : llvm::reverse(Items))
    if (hasKey(Each) && Each.Spelling == Key.text())
      return Each.nested(0);
  std::optional<std::int64_t> At = Key.integer();
  if (At && !isList(Whole) && Whole.isKnown()) {
    auto Size = std::int64_t(Whole.text().size());
    if (*At >= -Size && *At < Size)
      return Whole.slice((*At + Size) % Size, (*At + Size) % Size + 1);
  } else if (At && isList(Whole)) {
    if (*At < 0)
      std::reverse(Items.begin(), Items.end());
    std::int64_t Left = *At < 0 ? -(*At + 1) : *At;
    for (const Piece &Each : Items) {
      if (Each.Is != Piece::Item || hasKey(Each))
        break;
      if (Left-- == 0)
        return Each.nested(0);
    }
  }
  return Args.size() > 2 && hasKnownLength(Whole) ? Args[2] : undecided(Args);
}

Value index(ArrayRef<Value> Args) {
  Value Chosen = entryOf(Args);
  Traits OfKey = Args[1].allMarks();
  if (!(OfKey & Guessed) || !Args[1].isKnown() || !isList(Args[0]))
    return Chosen;
  // A key that is only guessed rules no other entry out.
  Traits IfWrong =
      Guessed | Doubtful | (OfKey & FromToolkit ? VersionGuarded : 0);
  SmallVector<Value, 4> Options = {Chosen};
  for (const Piece &Each : itemsOf(Args[0]))
    if (Each.Is == Piece::Item && !Each.nested(0).sameAs(Chosen))
      Options.push_back(Each.nested(0).marked(IfWrong));
  return Value::choice(Options);
}

Value slice(ArrayRef<Value> Args) {
  // Without its last item, whichever that is, a list may still have any other.
  if (isList(Args[0]) && !hasKnownLength(Args[0]) &&
      Args[1].integer().value_or(0) == 0 && Args[2].integer() == -1) {
    Value Rest;
    for (const Piece &Each : itemsOf(Args[0]))
      Rest += Each.Is == Piece::Item && !hasKey(Each)
                  ? Value::item(Each.nested(0).marked(Doubtful))
                  : Value(Each);
    return Rest;
  }
  if (!hasKnownLength(Args[0]) ||
      (!isList(Args[0]) && (Args[0].marks() & Presumed)))
    return undecided(Args);
  std::vector<Piece> Items = itemsOf(Args[0]);
  std::int64_t Size = isList(Args[0]) ? Items.size() : Args[0].text().size();
  auto Bound = [&](const Value &Given, std::int64_t IfEmpty) {
    std::optional<std::int64_t> At =
        Given.isEmpty() ? IfEmpty : Given.integer();
    if (At)
      At = std::clamp<std::int64_t>(*At < 0 ? *At + Size : *At, 0, Size);
    return At;
  };
  auto Begin = Bound(Args[1], 0), End = Bound(Args[2], Size);
  if (!Begin || !End)
    return undecided(Args);
  Value Result;
  if (isList(Args[0]))
    Result.Pieces.assign(Items.begin() + *Begin,
                         Items.begin() + std::max(*Begin, *End));
  else
    Result = Args[0].slice(*Begin, *End);
  // Bounds that are only guessed rule nothing out.
  if ((Args[1].allMarks() | Args[2].allMarks()) & Guessed)
    return Value::choice({Result, Args[0].marked(Guessed | Doubtful)});
  return Result;
}

Value insert(ArrayRef<Value> Args) {
  if (!hasKnownLength(Args[0]) || !Args[1].integer() ||
      (Args[1].allMarks() & Guessed))
    return Args[2] + Args[0];
  return slice({Args[0], Value(), Args[1]}) + Args[2] +
         slice({Args[0], Args[1], Value()});
}

Value removeAt(ArrayRef<Value> Args) {
  std::vector<Piece> Items = itemsOf(Args[0]);
  auto Size = std::int64_t(Items.size());
  for (const Value &Each : Args[1].elements()) {
    std::optional<std::int64_t> At = Each.integer();
    // We cannot tell what is left of the list.
    if (!hasKnownLength(Args[0]) || !At || *At < -Size || *At >= Size ||
        (Each.allMarks() & Guessed))
      return Args[0].marked(Doubtful);
    Items[(*At + Size) % Size] = Piece();
  }
  Value Result;
  llvm::append_range(Result.Pieces, Items);
  return Result;
}

Value unpack(ArrayRef<Value> Args) {
  return isList(Args[0]) || (Args[0].marks() & Presumed) ? index(Args)
                                                         : undecided(Args[0]);
}

Value extend(ArrayRef<Value> Args) {
  if ((isList(Args[0]) || Args[0].Pieces.empty()) && !isList(Args[2]) &&
      !Args[2].isEmpty())
    return Args[0] + asElements(Args[2]);
  return arithmetic(Args);
}

Value length(ArrayRef<Value> Args) {
  if (!hasKnownLength(Args[0]))
    return undecided(Args);
  return Value::number(isList(Args[0]) ? itemsOf(Args[0]).size()
                                       : Args[0].text().size());
}

Value sort(ArrayRef<Value> Args) {
  Value Result;
  llvm::append_range(Result.Pieces, itemsOf(Args[0]));
  auto TextOf = [](const Piece &Each) {
    return Each.Is == Piece::Item ? Each.Nested->front().text() : "~";
  };
  std::sort(Result.Pieces.begin(), Result.Pieces.end(),
            [&](const Piece &A, const Piece &B) {
              return Args.size() > 1
                         ? TextOf(A) < TextOf(B)
                         : StringRef(TextOf(A)).compare_numeric(TextOf(B)) < 0;
            });
  return Result;
}

Value unique(ArrayRef<Value> Args) {
  Value Result;
  std::set<std::tuple<std::string, const SourceFile *, unsigned>> Seen;
  for (const Piece &Each : itemsOf(Args[0])) {
    // Each place that spells a dropped architecture is to be reported.
    const Value *Item =
        Each.Is == Piece::Item ? &Each.Nested->front() : nullptr;
    if (!Item || !Item->isKnown() ||
        Seen.emplace(Item->text(), Item->origin().File,
                     Item->origin().Range.Begin)
            .second)
      Result.Pieces.push_back(Each);
  }
  return Result;
}

Value reverse(ArrayRef<Value> Args) {
  Value Result = Args[0];
  std::reverse(Result.Pieces.begin(), Result.Pieces.end());
  return Result;
}

Value range(ArrayRef<Value> Args) {
  auto Begin = Args[0].integer(), End = Args[1].integer();
  auto Step = Args.size() > 2 ? Args[2].integer() : 1;
  if (!Begin || !End || *Begin < 0 || Step < 1)
    return undecided(Args);
  if (*End > *Begin &&
      size_t((*End - *Begin) / *Step) > limits::LoopRounds.Most)
    return cutShort(limits::LoopRounds);
  Value Result;
  for (auto At = Begin; At && *At < *End; At = llvm::checkedAdd(*At, *Step))
    Result += Value::item(Value::number(*At));
  return Result;
}

Value entries(ArrayRef<Value> Args) {
  return Args[0].map([](const Piece &Each) {
    return hasKey(Each)
               ? Value::item(Value::list({Each.nested(1), Each.nested(0)}))
               : Value(Each);
  });
}

Value values(ArrayRef<Value> Args) {
  return Args[0].map([](const Piece &Each) {
    return hasKey(Each) ? Value::item(Each.nested(0)) : Value(Each);
  });
}

Value withEntry(ArrayRef<Value> Args) {
  Value Result = Args[0];
  Value Entry = Value::item(Args[2], Args[1]);
  for (Piece &Each : Result.Pieces)
    if (hasKey(Each) && Each.Spelling == Args[1].text()) {
      Each = Entry.Pieces[0];
      return Result;
    }
  return Result + Entry;
}

Value find(ArrayRef<Value> Args) {
  for (auto [I, Each] : llvm::enumerate(Args[0].elements())) {
    Value Same = equal({Each, Args[1]});
    if (!truthOf(Same))
      return Same;
    if (*truthOf(Same))
      return Value::number(std::int64_t(I));
  }
  return Value::number(-1);
}

static std::optional<bool> isSelected(const Value &Element,
                                      const Value &Pattern, char Style) {
  // What only a guess yields cannot take a known element out, or keep it in.
  if (Pattern.allMarks() & ~Element.allMarks() & Guessed)
    return std::nullopt;
  if (Style == '~')
    return truthOf(matches({Element, Pattern}));
  if (Style == '%')
    return truthOf(
        fits({Element, replace({Pattern, Value::of("%"), Value::of("*")})}));
  return truthOf(equal({Element, Pattern}));
}

Value keepIf(ArrayRef<Value> Args) {
  std::vector<Value> Patterns = Args[1].elements();
  std::vector<Value> Elements = Args[0].elements();
  if (Patterns.size() * Elements.size() > limits::Comparisons.Most)
    return cutShort(limits::Comparisons);
  char Style = Args[2].text()[0];
  bool Wanted = Args[3].integer() == 1;
  Value Result;
  for (const Value &Element : Elements) {
    bool Found = false, IsOpen = false;
    for (const Value &Pattern : Patterns) {
      std::optional<bool> Selected = isSelected(Element, Pattern, Style);
      Found |= Selected.value_or(false);
      IsOpen |= !Selected;
    }
    if (Found || !IsOpen) {
      if (Found == Wanted)
        Result += asElements(Element);
    } else if (Element.isKnown()) {
      // The filter may be what keeps an old architecture out.
      static const llvm::Regex Target("(^|[^[:alnum:]])(sm|compute)_[0-9]");
      std::string Text = Element.text();
      bool IsTarget = looksLikeReleaseOrArchitecture(
                          StringRef(Text).split('-').first.split('+').first) ||
                      Target.match(Text);
      Result += Value::choice(
          {Value::item(Element).marked(IsTarget ? Doubtful : 0), Value()});
    } else {
      Result += undecided(Element);
    }
  }
  return Result;
}

} // namespace cudamigrate::build::ops
