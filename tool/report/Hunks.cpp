#include "tool/report/Hunks.h"
#include "tool/report/Characters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::report {

static Hunk hunkBetween(const SourceFile &File, ByteRange Old, StringRef New) {
  SmallVector<StringRef> OldLines, NewLines;
  File.text(Old).split(OldLines, '\n');
  New.split(NewLines, '\n');
  for (StringRef &Line : llvm::concat<StringRef>(OldLines, NewLines))
    Line.consume_back("\r");

  Hunk Result{File.path(), File.position(Old.Begin).Line, {}, {}};
  ArrayRef<StringRef> Removed = OldLines, Added = NewLines;
  auto BothLeft = [&] { return !Removed.empty() && !Added.empty(); };
  while (BothLeft() && Removed.back() == Added.back()) {
    Removed = Removed.drop_back();
    Added = Added.drop_back();
  }
  for (; BothLeft() && Removed.front() == Added.front(); ++Result.Line) {
    Removed = Removed.drop_front();
    Added = Added.drop_front();
  }
  llvm::append_range(Result.Removed, llvm::map_range(Removed, printableCode));
  llvm::append_range(Result.Added, llvm::map_range(Added, printableCode));
  return Result;
}

std::vector<Hunk> hunksOf(const Finding &Item, EditedFiles &FileOf) {
  std::vector<Edit> Edits = Item.Repair->Edits;
  llvm::sort(Edits);

  std::vector<Hunk> Hunks;
  for (auto Next = Edits.begin(); Next != Edits.end();) {
    const SourceFile &File = FileOf(Item, *Next);
    unsigned Begin = shownPartOfLine(File, Next->Range.Begin).Begin;
    unsigned Copied = Begin, End = 0;
    std::string New;
    do {
      New.append(File.text({Copied, Next->Range.Begin})).append(Next->Text);
      Copied = Next->Range.End;
      End = std::max(Copied, shownPartOfLine(File, Copied).End);
      ++Next;
    } while (Next != Edits.end() && Next->Path == File.path() &&
             Next->Range.Begin <= End);
    New += File.text({Copied, End});
    Hunks.push_back(hunkBetween(File, {Begin, End}, New));
  }
  return Hunks;
}

} // namespace cudamigrate::report
