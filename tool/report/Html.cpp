#include "tool/report/Answers.h"
#include "tool/report/AuditData.h"
#include "tool/report/Counts.h"
#include "tool/report/Formats.h"
#include "tool/report/Overview.h"
#include "tool/report/Verdict.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view AuditPage, AuditStyle, AuditScript;
} // namespace cudamigrate::embedded

namespace cudamigrate::report {

static std::string escaped(StringRef Text) {
  std::string Html;
  llvm::raw_string_ostream Out(Html);
  llvm::printHTMLEscaped(printable(Text), Out);
  return Html;
}

static StringRef classOf(Tone Mood) {
  return Mood == Tone::Good      ? "good"
         : Mood == Tone::Caution ? "caution"
         : Mood == Tone::Bad     ? "bad"
                                 : "neutral";
}

/// The answers and remarks are plain HTML: some CI viewers run no scripts.
static std::string answerCards(const Run &Scan) {
  std::string Html;
  llvm::raw_string_ostream Out(Html);
  for (const Answer &Reply : answers(Scan)) {
    Out << "<article id=\"" << Reply.Id << "\" class=\"card "
        << classOf(Reply.Mood) << "\"><h2>" << escaped(Reply.Question)
        << "</h2><p class=\"headline\">" << escaped(Reply.Headline)
        << "</p><ul>";
    for (const std::string &Detail : Reply.Details)
      Out << "<li>" << escaped(Detail) << "</li>";
    Out << "</ul></article>\n";
  }
  return Html;
}

/// A short list starts open.
static std::string gapList(StringRef Id, const Twine &Title,
                           ArrayRef<Gap> Gaps) {
  constexpr size_t MostShownAtOnce = 5;
  if (Gaps.empty())
    return {};
  std::string Html = ("<details id=\"" + Id + "\" class=\"remark\"" +
                      (Gaps.size() <= MostShownAtOnce ? " open" : "") +
                      "><summary>" + Title + "</summary><ul>")
                         .str();
  for (const Gap &Each : Gaps)
    Html += "<li><strong>" + escaped(Each.What) +
            "</strong>: " + escaped(Each.reason()) + "</li>\n";
  return Html + "</ul></details>\n";
}

static std::string remarks(const Run &Scan) {
  Verdict Judged(Scan);
  ArrayRef<Gap> Gaps = Judged.besideSkipped();
  std::string Html =
      gapList("not-checked", "Not checked (" + Twine(Gaps.size()) + ")", Gaps) +
      gapList("skipped", "Skipped (" + Twine(Scan.Skipped.size()) + ")",
              ArrayRef(Judged.NotChecked).drop_front(Gaps.size()));
  for (const std::string &Notice : Scan.Notices)
    Html += "<p class=\"remark\">Notice: " + escaped(Notice) + "</p>\n";
  return Html;
}

void writeHtml(const Run &Scan, llvm::raw_ostream &Out) {
  StringRef Script = embedded::AuditScript;
  const llvm::StringMap<std::string> Slots = {
      {"project", escaped(llvm::sys::path::filename(Scan.Subject))},
      {"from", Scan.From.str()},
      {"to", Scan.To.str()},
      {"totals", tally(Scan.Found).severities() + " in " +
                     counted(Scan.FilesScanned, "scanned file")},
      {"version", CUDA_MIGRATE_VERSION},
      {"answers", answerCards(Scan)},
      {"remarks", remarks(Scan)},
      {"style", std::string(embedded::AuditStyle)},
      {"data", auditData(Scan)},
      {"script", Script.str()},
      {"script-hash", llvm::encodeBase64(llvm::SHA256::hash(
                          llvm::arrayRefFromStringRef(Script)))}};

  // One pass over the template, so that nothing filled in is read as a slot.
  for (StringRef Rest = embedded::AuditPage; !Rest.empty();) {
    auto [Literal, SlotAndRest] = Rest.split("{{");
    auto [Slot, After] = SlotAndRest.split("}}");
    Out << Literal << Slots.lookup(Slot);
    Rest = After;
  }
}

} // namespace cudamigrate::report
