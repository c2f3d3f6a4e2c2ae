#include "checks/build/ir/Command.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

bool Word::isKnown() const {
  return llvm::all_of(Parts, [](const Part &Each) { return Each.IsKnown; });
}

Word Word::slice(size_t Begin, size_t End) const {
  End = std::min(End, Text.size());
  Word Result{StringRef(Text).slice(Begin, End).str(), Key, Marks, {}, Holds};
  const Part *First = llvm::partition_point(
      Parts, [&](const Part &Each) { return Each.InText.End <= Begin; });
  for (Part Each : llvm::make_range(First, Parts.end())) {
    if (Each.InText.Begin >= End)
      break;
    unsigned From = std::max<size_t>(Each.InText.Begin, Begin);
    unsigned To = std::min<size_t>(Each.InText.End, End);
    if (From >= To)
      continue;
    if (Each.IsKnown && Each.Spelled.Range.size() == Each.InText.size()) {
      Each.Spelled.Range.Begin += From - Each.InText.Begin;
      Each.Spelled.Range.End = Each.Spelled.Range.Begin + (To - From);
    }
    Each.InText = {unsigned(From - Begin), unsigned(To - Begin)};
    Result.Parts.push_back(Each);
  }
  return Result;
}

Origin Word::origin(size_t Begin, size_t End) const {
  // "6.1" with its dot taken out is still spelled in one place.
  constexpr unsigned LargestGap = 1;
  Origin Result;
  for (const Part &Each : slice(Begin, End).Parts) {
    const Origin &Next = Each.Spelled;
    if (!Next || !Each.IsKnown)
      continue;
    if (!Result)
      Result = Next;
    else if (Next.File == Result.File && Next.Range.Begin >= Result.Range.End &&
             Next.Range.Begin <= Result.Range.End + LargestGap &&
             !Next.File->text({Result.Range.End, Next.Range.Begin})
                  .contains('\n'))
      Result.Range.End = Next.Range.End;
  }
  return Result;
}

bool Word::isVerbatim(size_t Begin, size_t End) const {
  Origin At = origin(Begin, End);
  return At && At.File->text(At.Range) == StringRef(Text).slice(Begin, End);
}

std::vector<Word> Word::split(StringRef Separators) const {
  std::vector<Word> Result;
  StringRef All = Text;
  for (size_t Begin = All.find_first_not_of(Separators); Begin < All.size();) {
    size_t End = All.find_first_of(Separators, Begin);
    Result.push_back(slice(Begin, End));
    Begin = All.find_first_not_of(Separators, End);
  }
  return Result;
}

std::vector<const Word *> Command::words(StringRef Key) const {
  std::vector<const Word *> Result;
  for (const Word &Each : Words)
    if (Each.Key == Key)
      Result.push_back(&Each);
  return Result;
}

Origin Command::placeOf(const Word &Each) const {
  Origin Known = Each.origin();
  if (Each.Parts.empty() || Each.Parts.front().IsKnown)
    return Known;
  const SourceFile *File = Known ? Known.File : Where.File;
  if (!File)
    return Known;
  // The nearest place where the file has the word as it reads here.
  StringRef Text = File->text();
  size_t Begin = Known ? Known.Range.Begin - Each.Parts.front().InText.size()
                       : Text.find(Each.Text, Where.Range.Begin);
  if (!Known && Begin == StringRef::npos)
    Begin = Text.rfind(Each.Text);
  if (!Text.substr(Begin).starts_with(Each.Text))
    return Known;
  return {File, {unsigned(Begin), unsigned(Begin + Each.Text.size())}};
}

bool Command::guess(StringRef About, Convention Guess) {
  bool Matches = suggests(About, Guess);
  if (Matches)
    Guesses.push_back(describeGuess(About, Guess));
  return Matches;
}

} // namespace cudamigrate::build
