#include "checks/rewrite/Patch.h"
#include "checks/cxx/prefilter/Words.h"
#include "checks/rewrite/Checksums.h"
#include "checks/rewrite/KeptPatches.h"
#include "checks/rewrite/Lines.h"
#include "checks/rewrite/MacroArguments.h"
#include "checks/rewrite/Preconditions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <tuple>

namespace cudamigrate::rewrite {

Error byHand(const Twine &Reason) { return llvm::createStringError(Reason); }

void markForReview(Fix &Result, const Twine &Doubt) {
  if (Result.Level == Safety::Safe)
    Result.Title += ("; review: " + Doubt).str();
  Result.Level = Safety::Unsafe;
}

void settle(Outcome Result, Finding &Found) {
  if (Result)
    Found.Repair = std::move(*Result);
  else
    Found.ByHand = llvm::toString(Result.takeError());
}

Argument parseArgument(StringRef Pattern) {
  unsigned Number = 0;
  if (Pattern.starts_with("$") && !Pattern.substr(1).getAsInteger(10, Number))
    return {Number - 1, ""};
  return {std::nullopt, Pattern.str()};
}

void Patch::addOnce(Expected<Edit> Change) {
  if (!Change)
    refuse(Change.takeError());
  else if (!llvm::is_contained(Edits, *Change))
    add(std::move(*Change));
}

void Patch::absorb(const Patch &Other) {
  for (const Edit &Each : Other.Edits)
    addOnce(Each);
  AbsorbedPaths.push_back(Other.Unit.file().path());
  review(Other.ToReview);
  if (Refusal.empty())
    Refusal = Other.Refusal;
}

void Patch::add(Edit Change) {
  auto Place = llvm::partition_point(Edits, [&](const Edit &Each) {
    return std::tie(Each.Path, Each.Range) <=
           std::tie(Change.Path, Change.Range);
  });
  Edits.insert(Place, std::move(Change));
}

void Patch::replace(ByteRange Range, const Twine &Text) {
  add(replaceText(Unit.file(), Range, Text.str()));
}

void Patch::replace(TokenRange Range, const Twine &Text) {
  replace(Tokens.bytes(Range), Text);
}

void Patch::insert(unsigned Offset, const Twine &Text) {
  add(insertText(Unit.file(), Offset, Text.str()));
}

void Patch::rename(TokenRange Name, StringRef NewName) {
  const SourceFile &File = Unit.file();
  ByteRange Old = Tokens.bytes(Name);
  if (File.text(Old) == NewName)
    return;
  reviewIfQuoted(Name.last());
  replace(Old, NewName);

  auto Call = cxx::callOf(Tokens, Name.last());
  if (!Call || Call->Arguments.empty())
    return;
  Position First = File.position(Tokens[Call->Open + 1].Range.Begin);
  if (First.Line != File.position(Old.Begin).Line)
    return;
  int Growth = int(NewName.size()) - int(Old.size());
  unsigned LastLine = File.position(Tokens[Call->Close].Range.Begin).Line;
  for (unsigned Line = First.Line + 1; Line <= LastLine; ++Line) {
    unsigned Begin = File.lineRange(Line).Begin;
    StringRef Indent = File.indentationAt(Begin);
    unsigned End = Begin + Indent.size();
    if (Indent.size() + 1 != First.Column)
      continue;
    if (Growth > 0)
      insert(End, std::string(Growth, ' '));
    else if (Growth < 0 && Indent.ends_with(std::string(-Growth, ' ')))
      replace(ByteRange{End + Growth, End}, "");
  }
}

ByteRange Patch::bytesOf(const ArgumentList &List, unsigned Index) const {
  ByteRange Range = Tokens.bytes(List.Arguments[Index]);
  // Half of a final '>>' closes the list.
  if (List.Arguments[Index].contains(List.Close))
    --Range.End;
  return Range;
}

void Patch::removeArgument(const ArgumentList &List, unsigned Index) {
  assert(Index > 0 && "no rewrite drops the first argument alone");
  ByteRange Own = bytesOf(List, Index);
  ByteRange Comma = Tokens[List.Arguments[Index - 1].End].Range;
  if (Unit.file().text({Comma.End, Own.Begin}).contains("//")) {
    replace(Comma, "");
    replace(Own, "");
  } else {
    replace(ByteRange{Comma.Begin, Own.End}, "");
  }
}

/// Goes right after the comma, so that a comment stays with its argument.
void Patch::insertArgument(const ArgumentList &List, unsigned Index,
                           StringRef Text) {
  if (Index == 0)
    return insert(bytesOf(List, 0).Begin, Text + ", ");
  if (Index == List.Arguments.size())
    return insert(bytesOf(List, Index - 1).End, ", " + Text);
  unsigned AfterComma = Tokens[List.Arguments[Index - 1].End].Range.End;
  bool IsTight = AfterComma == bytesOf(List, Index).Begin;
  insert(AfterComma, Twine(IsTight ? "" : " ") + Text + ",");
}

void Patch::reshape(const ArgumentList &List, ArrayRef<Argument> New) {
  reviewIfQuoted(List.Open);
  auto Stays = [&](unsigned Old) {
    return llvm::any_of(New,
                        [&](const Argument &Each) { return Each.Old == Old; });
  };
  unsigned Next = 0;
  for (const Argument &Each : New) {
    if (!Each.Old && Next < List.Arguments.size() && !Stays(Next)) {
      replace(bytesOf(List, Next++), Each.Text);
    } else if (!Each.Old) {
      insertArgument(List, Next, Each.Text);
    } else {
      while (Next < *Each.Old)
        removeArgument(List, Next++);
      if (!Each.Text.empty())
        replace(bytesOf(List, Next), Each.Text);
      ++Next;
    }
  }
  while (Next < List.Arguments.size())
    removeArgument(List, Next++);
}

void Patch::removeCode(TokenRange Range) {
  const SourceFile &File = Tokens.file();
  ByteRange Bytes = Tokens.bytes(Range);
  if (startsLine(Tokens, Range.Begin) && endsLine(Tokens, Range.last()))
    Bytes = {File.lineAround(Bytes.Begin).Begin,
             File.lineRange(File.position(Bytes.End - 1).Line + 1).Begin};
  else if (endsLine(Tokens, Range.last()))
    Bytes.Begin = File.text().take_front(Bytes.Begin).rtrim(" \t").size();
  else
    Bytes.End = File.text().find_first_not_of(" \t", Bytes.End);
  replace(Bytes, "");
}

void Patch::review(const Twine &Doubt) {
  if (ToReview.empty())
    ToReview = Doubt.str();
}

void Patch::reviewIfQuoted(TokenIndex Changed) {
  if (quoting(Unit, Changed) != Quoted::No)
    review("a macro makes a string or a name of this text");
}

void Patch::retire(const catalog::Symbol &Name) {
  // A field has an everyday name, whose uses DeviceTracing.h follows.
  if (Name.Kind != catalog::SymbolKind::Field &&
      llvm::none_of(Retired, [&](const catalog::Symbol &Each) {
        return Each.Name == Name.Name;
      }))
    Retired.push_back(Name);
}

void Patch::refuse(Error Reason) {
  Refusal = llvm::toString(std::move(Reason));
}

/// Whether the end of \p Left and the start of \p Right would be one token, or
/// open a comment. Two '>' may close two templates.
static bool wouldJoin(StringRef Left, StringRef Right) {
  if (Left.empty() || Right.empty())
    return false;
  char Last = Left.back(), First = Right.front();
  return (cxx::isWordChar(Last) && cxx::isWordChar(First)) ||
         (Last == First && StringRef(":+-&|</#").contains(Last)) ||
         (First == '=' && StringRef("<>=!+-*/%&|^").contains(Last)) ||
         (Last == '-' && First == '>') || (Last == '/' && First == '*');
}

/// Adds a blank to each end of \p Change at which it would merge with \p Text,
/// unless it changes a part of a token there.
static void keepTokensApart(StringRef Text, Edit &Change) {
  StringRef Before = Text.take_front(Change.Range.Begin);
  StringRef After = Text.substr(Change.Range.End);
  if (wouldJoin(Change.Text.empty() ? Before : StringRef(Change.Text), After) &&
      !wouldJoin(Text.take_front(Change.Range.End), After))
    Change.Text += ' ';
  if (wouldJoin(Before, Change.Text) &&
      !wouldJoin(Before, Text.substr(Change.Range.Begin)))
    Change.Text.insert(0, " ");
}

/// Edits of the file, or of a new one, that touch become one, so that no reader
/// has to guess their order.
void Patch::joinTouching() {
  std::vector<Edit> Joined;
  for (Edit &Each : Edits) {
    bool JoinsInFile = Each.Path == Unit.file().path() ||
                       llvm::is_contained(AbsorbedPaths, Each.Path) ||
                       !Unit.index().workspace().tryOpen(Each.Path);
    if (Joined.empty() || !JoinsInFile || Joined.back().Path != Each.Path ||
        Joined.back().Range.End < Each.Range.Begin) {
      Joined.push_back(std::move(Each));
      continue;
    }
    Joined.back().Range.End = std::max(Joined.back().Range.End, Each.Range.End);
    Joined.back().Text += Each.Text;
  }
  Edits = std::move(Joined);
  for (Edit &Each : Edits)
    if (const SourceFile *File = Unit.index().workspace().tryOpen(Each.Path))
      keepTokensApart(File->text(), Each);
}

std::string Patch::takeEdited(ByteRange Range) {
  joinTouching();
  const SourceFile &File = Unit.file();
  auto IsInside = [&](const Edit &Each) {
    return Each.Path == File.path() && Range.Begin <= Each.Range.Begin &&
           Each.Range.End <= Range.End;
  };
  std::string Text;
  unsigned Done = Range.Begin;
  for (const Edit &Each : llvm::make_filter_range(Edits, IsInside)) {
    Text += File.text({Done, Each.Range.Begin});
    Text += Each.Text;
    Done = Each.Range.End;
  }
  Text += File.text({Done, Range.End});
  llvm::erase_if(Edits, IsInside);
  return Text;
}

void Patch::joinAll() {
  ByteRange Range{Edits.front().Range.Begin, Edits.back().Range.End};
  std::string Text = takeEdited(Range);
  add({Unit.file().path().str(), Range, std::move(Text)});
}

Outcome Patch::finish(const Twine &Title) {
  if (!Refusal.empty())
    return byHand(Refusal);
  joinTouching();
  if (const SourceFile *Diff = patchBrokenBy(Unit.index(), Edits))
    return byHand("'" + llvm::sys::path::filename(Diff->path()) +
                  "' would no longer apply; change it together with this code");
  if (const SourceFile *Sums = checksumBrokenBy(Unit.index(), Edits))
    return byHand("'" + llvm::sys::path::filename(Sums->path()) +
                  "' has the checksum of this code; change the two together");
  if (ToReview.empty())
    ToReview = doubtAboutEdits(Unit, Edits, Retired);
  Fix Result{Safety::Safe, Title.str(), std::move(Edits)};
  if (!ToReview.empty())
    markForReview(Result, ToReview);
  return Result;
}

} // namespace cudamigrate::rewrite
