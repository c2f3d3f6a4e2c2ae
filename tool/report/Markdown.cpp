#include "tool/report/Answers.h"
#include "tool/report/Formats.h"
#include "tool/report/Location.h"
#include "tool/report/Overview.h"
#include "tool/report/Remedies.h"
#include "tool/report/Verdict.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::report {

using llvm::raw_ostream;

static std::string escaped(StringRef Text) {
  std::string Result;
  for (char C : printable(Text)) {
    // A bare URL or www. name would become a link.
    bool WouldLink = (C == '/' && Result.ends_with(':')) ||
                     (C == '.' && Result.ends_with("www"));
    if (WouldLink || StringRef("\\`*_[]<>|&~#$@!").contains(C))
      Result += '\\';
    Result += C;
  }
  return Result;
}

/// A code span, in which nothing becomes a link or a mention. Text that could
/// end the span or a table cell is escaped instead.
static std::string code(StringRef Text) {
  if (Text.trim().empty() || Text.find_first_of("`|") != StringRef::npos)
    return escaped(Text);
  return "`" + printable(Text) + "`";
}

/// A message, with the names that it 'quotes' as code.
static std::string prose(StringRef Text) {
  auto FindQuote = [&](size_t From, int Outside) {
    size_t At = Text.find('\'', From);
    // An apostrophe has a letter on the side where a quote has none.
    while (At != StringRef::npos && At + Outside < Text.size() &&
           llvm::isAlnum(Text[At + Outside]))
      At = Text.find('\'', At + 1);
    return At;
  };
  std::string Result;
  for (size_t Open = 0; (Open = FindQuote(0, -1)) != StringRef::npos;) {
    size_t Close = FindQuote(Open + 1, 1);
    if (Close == StringRef::npos)
      break;
    Result += escaped(Text.take_front(Open));
    // Two spans that touch would be read as one with other delimiters.
    if (Result.ends_with('`'))
      Result += ' ';
    Result += code(Text.slice(Open + 1, Close));
    Text = Text.drop_front(Close + 1);
  }
  return Result + escaped(Text);
}

static void writeOverview(const Run &Scan, raw_ostream &Out) {
  constexpr size_t MaxCauses = 15;
  Out << "## cuda-migrate: CUDA " << Scan.From.str() << " to " << Scan.To.str()
      << "\n\n| Question | Answer |\n| --- | --- |\n";
  for (const Answer &Reply : answers(Scan)) {
    Out << "| " << Reply.Question << " | **" << Reply.Headline << ".** ";
    for (const std::string &Detail : Reply.Details)
      Out << prose(Detail) << ' ';
    Out << "|\n";
  }
  for (const std::string &Notice : Scan.Notices)
    Out << "\n> **Notice:** " << prose(Notice) << '\n';

  std::vector<Group> Causes = groupByCause(Scan);
  if (Causes.empty())
    return;
  Out << "\n### Causes\n\n| Cause | Check | Errors | Warnings | Notes | By "
         "hand |\n| --- | --- | ---: | ---: | ---: | ---: |\n";
  for (const Group &Cause : ArrayRef(Causes).take_front(MaxCauses))
    Out << "| " << code(Cause.Name) << " | " << Cause.First->Check << " | "
        << Cause.Counts.Errors << " | " << Cause.Counts.Warnings << " | "
        << Cause.Counts.Notes << " | " << Cause.Counts.ByHand << " |\n";
  if (Causes.size() > MaxCauses)
    Out << "\nAnd " << Causes.size() - MaxCauses << " more.\n";
}

/// Writes the items that \p ItemAt makes while Out.tell() stays within \p End.
static void writeList(StringRef Title, size_t Count, uint64_t End,
                      raw_ostream &Out,
                      function_ref<std::string(size_t)> ItemAt) {
  if (!Count)
    return;
  Out << "\n### " << Title << "\n\n";
  for (size_t Index = 0; Index < Count; ++Index) {
    std::string Item = "- " + ItemAt(Index) + "\n";
    if (Out.tell() + Item.size() > End) {
      Out << "\nThere is no room here for " << Count - Index
          << " more; `--format html` shows them all.\n";
      return;
    }
    Out << Item;
  }
}

void writeMarkdown(const Run &Scan, raw_ostream &Out, size_t MaxBytes) {
  constexpr size_t RoomForClosingLines = 512;
  size_t End = MaxBytes - std::min(MaxBytes, RoomForClosingLines);
  std::string Text;
  llvm::raw_string_ostream Page(Text);
  writeOverview(Scan, Page);

  PathNames NameOf(Scan);
  std::vector<const Finding *> Order = worstFirst(Scan.Found);
  Verdict Judged(Scan);
  ArrayRef<Gap> Gaps = Judged.besideSkipped();
  writeList("Not checked", Gaps.size(), End / 8, Page, [&](size_t Index) {
    return "**not checked** " + code(Gaps[Index].What) + ": " +
           escaped(Gaps[Index].reason());
  });
  writeList("Skipped", Scan.Skipped.size(), End / 4, Page, [&](size_t Index) {
    const SkippedFile &File = Scan.Skipped[Index];
    return "**skipped** " + code(NameOf(File.Path)) + ": " + prose(File.Reason);
  });
  writeList("Findings", Order.size(), End, Page, [&](size_t Index) {
    const Finding &Item = *Order[Index];
    Position At = codePointPosition(*Item.File, Item.Range.Begin);
    std::string Place =
        (NameOf(Item) + ":" + Twine(At.Line) + ":" + Twine(At.Column)).str();
    return ("**" + spelling(Item.Level) + "** " + code(Place) + ": " +
            prose(messageWithRemedy(Item, ". ")) + " (" + Item.Check + ")")
        .str();
  });
  Out << Text;
}

} // namespace cudamigrate::report
