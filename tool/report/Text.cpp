#include "checks/catalog/Drivers.h"
#include "tool/report/Answers.h"
#include "tool/report/Characters.h"
#include "tool/report/Counts.h"
#include "tool/report/Formats.h"
#include "tool/report/Location.h"
#include "tool/report/Overview.h"
#include "tool/report/Remedies.h"
#include "tool/report/Terminal.h"
#include "tool/report/Verdict.h"
#include "llvm/Support/Format.h"

namespace cudamigrate::report {

using llvm::raw_ostream;

/// The edit that Clang would show under the caret: one that stays in \p Shown.
static const Edit *fixItWithin(const Finding &Item, ByteRange Shown) {
  if (!Item.Repair)
    return nullptr;
  const Edit *FixIt = nullptr;
  for (const Edit &Change : Item.Repair->Edits) {
    if (Change.Path != Item.File->path() || Change.Range.End < Shown.Begin ||
        Change.Range.Begin > Shown.End)
      continue;
    // Part of a rewrite would mislead.
    if (FixIt || Change.Range.Begin < Shown.Begin ||
        Change.Range.End > Shown.End || StringRef(Change.Text).contains('\n'))
      return nullptr;
    FixIt = &Change;
  }
  return FixIt && !FixIt->Text.empty() ? FixIt : nullptr;
}

static void writeExcerpt(const Finding &Item, raw_ostream &Out) {
  const SourceFile &File = *Item.File;
  ByteRange Line = File.lineAround(Item.Range.Begin);
  ByteRange Shown = shownPartOfLine(File, Item.Range.Begin);
  auto ShownUpTo = [&](unsigned Offset) {
    Offset = std::clamp(Offset, Shown.Begin, Shown.End);
    return (Shown.Begin > Line.Begin ? "..." : "") +
           printableCode(File.text({Shown.Begin, Offset}));
  };

  std::string Number = std::to_string(File.position(Item.Range.Begin).Line);
  unsigned Gutter = std::max<unsigned>(Number.size(), 4) + 1;
  auto Below = [&](unsigned Column, std::string Text) {
    Out.indent(Gutter) << " | ";
    Out.indent(Column) << Bold{std::move(Text), Color::GREEN} << '\n';
  };

  Out << llvm::right_justify(Number, Gutter) << " | " << ShownUpTo(Shown.End)
      << (Shown.End < Line.End ? "...\n" : "\n");
  unsigned Begin = displayWidth(ShownUpTo(Item.Range.Begin));
  unsigned End = std::max(displayWidth(ShownUpTo(Item.Range.End)), Begin + 1);
  Below(Begin, "^" + std::string(End - Begin - 1, '~'));
  if (const Edit *FixIt = fixItWithin(Item, Shown))
    Below(displayWidth(ShownUpTo(FixIt->Range.Begin)), printable(FixIt->Text));
}

static bool shareFix(const Finding &One, const Finding &Other) {
  return One.Repair && Other.Repair && One.File == Other.File &&
         One.Repair->Title == Other.Repair->Title &&
         One.Repair->Edits == Other.Repair->Edits;
}

static void writeFinding(const Finding &Item, const Finding *Previous,
                         StringRef Path, raw_ostream &Out, Style Look) {
  Position At = Item.File->position(Item.Range.Begin);
  Bold Place{
      (printable(Path) + ":" + Twine(At.Line) + ":" + Twine(At.Column) + ": ")
          .str()};
  Out << Place << Bold{(spelling(Item.Level) + ": ").str(), colorOf(Item.Level)}
      << Bold{printable(Item.Message)} << " [" << Item.Check << "]\n";
  if (Look.Quiet)
    return;

  writeExcerpt(Item, Out);
  Bold Note{"note: ", colorOf(Severity::Note)};
  if (Item.Repair)
    Out << Place << Note << fixOption(Item.Repair->Level) << ": "
        << (Previous && shareFix(*Previous, Item)
                ? "the same fix as above"
                : printable(Item.Repair->Title))
        << '\n';
  else if (!Item.ByHand.empty())
    Out << Place << Note << printable(Item.ByHand) << '\n';
}

static void writeSummary(const Run &Scan, raw_ostream &Out) {
  Tally Counts = tally(Scan.Found);
  if (!Scan.Found.empty())
    Out << '\n';
  if (Scan.Fixed)
    Out << "Fixed " << counted(Scan.Fixed, "finding") << " in "
        << counted(Scan.FilesFixed, "file") << ".\n";

  Out << "CUDA " << Scan.To.str() << ": "
      << Bold{Counts.severities(), Counts.Errors ? Color::RED : Color::GREEN}
      << " (" << counted(Scan.FilesScanned, "file") << " scanned";
  if (!Scan.Skipped.empty())
    Out << ", " << Scan.Skipped.size() << " skipped";
  if (!Scan.Suppressed.empty())
    Out << ", " << Scan.Suppressed.size() << " suppressed";
  if (!Scan.Baselined.empty())
    Out << ", " << Scan.Baselined.size() << " in the baseline";
  Out << ").\n";

  if (Counts.SafeFixes)
    Out << "--fix repairs " << Counts.SafeFixes
        << (Counts.UnsafeFixes ? "; " : ".\n");
  if (Counts.UnsafeFixes)
    Out << "--fix --unsafe-fixes repairs " << Counts.UnsafeFixes
        << (Counts.SafeFixes ? " more" : "") << ", to be reviewed.\n";

  std::vector<unsigned> Lost = lostArchitectures(Scan);
  if (!Lost.empty())
    Out << "GPUs lost: " << describeLostGpus(Lost) << ".\n";
  else if (std::string Moved = describeDefaultTarget(Scan); !Moved.empty())
    Out << Moved << '\n';
  StringRef Driver = catalog::minimumDriver(Scan.To);
  if (!Driver.empty() && Driver != catalog::minimumDriver(Scan.From) &&
      (Counts.Errors || Scan.Fixed))
    Out << "CUDA " << Scan.To.str() << " needs driver " << Driver
        << " or newer.\n";
  Out << Bold{Verdict(Scan).sentence()} << '\n';
  writeGaps(Scan, Out);
}

void writeGaps(const Run &Scan, raw_ostream &Out) {
  constexpr size_t MaxLines = 10;
  Verdict Judged(Scan);
  ArrayRef<Gap> Gaps = Judged.besideSkipped();
  Bold Lead{"Not checked: ", Color::YELLOW};
  for (const Gap &Each : Gaps.take_front(MaxLines))
    Out << Lead << printable(Each.What + ": " + Each.Reason) << '\n';
  if (Gaps.size() > MaxLines)
    Out << Lead << Gaps.size() - MaxLines
        << " more, which --format json lists\n";
  if (!Scan.Skipped.empty())
    Out << Lead << counted(Scan.Skipped.size(), "skipped file") << '\n';
}

void writeRemarks(const Run &Scan, raw_ostream &Out) {
  PathNames NameOf(Scan);
  for (const SkippedFile &File : Scan.Skipped)
    Out << Bold{printable(NameOf(File.Path)) + ": "}
        << Bold{"skipped: ", Color::YELLOW} << printable(File.Reason) << '\n';
  for (const std::string &Notice : Scan.Notices)
    Out << Bold{"notice: ", Color::YELLOW} << printable(Notice) << '\n';
}

void writeText(const Run &Scan, raw_ostream &Out, Style Look) {
  PathNames NameOf(Scan);
  const Finding *Previous = nullptr;
  for (const Finding &Item : Scan.Found)
    writeFinding(Item, std::exchange(Previous, &Item), NameOf(Item), Out, Look);
  writeRemarks(Scan, Out);
  if (!Look.Quiet)
    writeSummary(Scan, Out);
}

} // namespace cudamigrate::report
