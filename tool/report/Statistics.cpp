#include "tool/report/Answers.h"
#include "tool/report/Formats.h"
#include "tool/report/Overview.h"
#include "tool/report/Terminal.h"
#include "tool/report/Verdict.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"

namespace cudamigrate::report {

using llvm::raw_ostream;

static Color colorOf(Tone Mood) {
  return Mood == Tone::Good      ? Color::GREEN
         : Mood == Tone::Caution ? Color::YELLOW
         : Mood == Tone::Bad     ? Color::RED
                                 : Color::SAVEDCOLOR;
}

static void writeAnswer(const Answer &Reply, raw_ostream &Out) {
  constexpr unsigned QuestionWidth = 26;
  Out << llvm::left_justify(Reply.Question, QuestionWidth)
      << Bold{Reply.Headline, colorOf(Reply.Mood)} << '\n';
  for (const std::string &Detail : Reply.Details)
    Out.indent(QuestionWidth) << printable(Detail) << '\n';
}

static void writeChart(StringRef Title, ArrayRef<Group> Groups,
                       raw_ostream &Out) {
  constexpr size_t MaxRows = 12;
  constexpr unsigned BarWidth = 12;
  ArrayRef<Group> Shown = Groups.take_front(MaxRows);
  unsigned Largest = 1;
  for (const Group &Row : Shown)
    Largest = std::max(Largest, Row.Counts.total());

  Out << '\n' << Bold{Title.str()} << "\n  errors warnings notes by hand\n";
  for (const Group &Row : Shown) {
    const Tally &Counts = Row.Counts;
    size_t Length = llvm::divideCeil(Counts.total() * BarWidth, Largest);
    Out << llvm::format("  %6u %8u %5u %7u  ", Counts.Errors, Counts.Warnings,
                        Counts.Notes, Counts.ByHand)
        << Bold{std::string(Length, '#'),
                colorOf(Counts.Errors ? Severity::Error : Severity::Warning)};
    Out.indent(BarWidth - Length + 2) << printable(Row.Name) << '\n';
  }
  if (Groups.size() > MaxRows)
    Out << "  and " << Groups.size() - MaxRows << " more\n";
}

void writeStatistics(const Run &Scan, raw_ostream &Out) {
  Out << Bold{"CUDA " + Scan.From.str() + " to " + Scan.To.str()} << ": "
      << tally(Scan.Found).severities() << "\n\n";
  for (const Answer &Reply : answers(Scan))
    writeAnswer(Reply, Out);

  if (!Scan.Found.empty()) {
    std::vector<Group> Causes = groupByCause(Scan);
    for (Group &Cause : Causes)
      Cause.Name += (" [" + Cause.First->Check + "]").str();
    writeChart("By library", groupByLibrary(Scan), Out);
    writeChart("By directory", groupByDirectory(Scan), Out);
    writeChart("By cause", Causes, Out);
  }
  if (!Verdict(Scan).NotChecked.empty() || !Scan.Notices.empty())
    Out << '\n';
  writeRemarks(Scan, Out);
  writeGaps(Scan, Out);
}

} // namespace cudamigrate::report
