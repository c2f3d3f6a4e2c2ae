#include "checks/core/Limits.h"
#include "tool/report/Characters.h"
#include "tool/report/Counts.h"
#include "tool/report/Formats.h"
#include "tool/report/Location.h"
#include "tool/report/Overview.h"
#include "tool/report/Remedies.h"
#include "tool/report/Verdict.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include <array>

namespace cudamigrate::report {

using llvm::raw_ostream;

/// \p Text with \p Special percent-encoded, and the rest made printable.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (size_t At = 0; (At = Text.find_first_of(Special)) != StringRef::npos;) {
    Result +=
        printable(Text.take_front(At)) + "%" + llvm::toHex(Text.substr(At, 1));
    Text = Text.drop_front(At + 1);
  }
  return Result + printable(Text);
}

namespace {
/// Prints workflow commands while GitHub would still show them.
class Annotations {
public:
  explicit Annotations(raw_ostream &Out) : Out(Out) {}

  bool hasRoom(Severity Level) const {
    return Printed[static_cast<size_t>(Level)] < limits::AnnotationsPerSeverity;
  }

  /// \p Place is empty, or escaped properties that each end in a comma.
  void print(Severity Level, StringRef Place, StringRef Title,
             StringRef Message) {
    ++Printed[static_cast<size_t>(Level)];
    // Spelling out control characters lengthens the text, so cut after it.
    SmallVector<std::string> Lines;
    for (StringRef Line : llvm::split(Message, '\n'))
      Lines.push_back(printable(Line));
    Out << "::" << (Level == Severity::Note ? "notice" : spelling(Level)) << ' '
        << Place << "title=" << Title << "::"
        << escape(firstCharacters(llvm::join(Lines, "\n"),
                                  limits::AnnotationCharacters),
                  "%\n")
        << '\n';
  }

private:
  raw_ostream &Out;
  std::array<unsigned, 3> Printed{};
};
} // namespace

static std::string placeOf(const Finding &Item, StringRef Path) {
  Position Begin = codePointPosition(*Item.File, Item.Range.Begin);
  Position End = codePointPosition(*Item.File, Item.Range.End);
  std::string Place;
  llvm::raw_string_ostream Out(Place);
  Out << "file=" << escape(Path, "%\r\n:,") << ",line=" << Begin.Line
      << ",endLine=" << End.Line << ',';
  if (Begin.Line == End.Line)
    Out << "col=" << Begin.Column << ",endColumn=" << End.Column << ',';
  return Place;
}

static Error appendJobSummary(const Run &Scan, const std::string &Path) {
  std::error_code Failure;
  llvm::raw_fd_ostream Out(Path, Failure, llvm::sys::fs::OF_Append);
  uint64_t Used = 0;
  if (!Failure)
    Failure = llvm::sys::fs::file_size(Path, Used);
  if (!Failure) {
    writeMarkdown(Scan, Out,
                  limits::JobSummaryBytes -
                      std::min(Used, limits::JobSummaryBytes));
    Out.close();
    Failure = Out.error();
    Out.clear_error();
  }
  if (Failure)
    return llvm::createStringError(Failure, "cannot write the job summary '" +
                                                printable(Path) +
                                                "': " + Failure.message());
  return Error::success();
}

Error writeGitHub(const Run &Scan, raw_ostream &Out) {
  PathNames NameOf(Scan);
  Annotations Log(Out);
  std::string Skipped;
  for (const SkippedFile &File : Scan.Skipped)
    Skipped += printable(NameOf(File.Path)) + ": " + File.Reason + "\n";
  Verdict Judged(Scan);
  std::string Gaps;
  for (const Gap &Each : Judged.besideSkipped())
    Gaps += printable(Each.str()) + "\n";

  // What concerns the whole run must not be crowded out by findings.
  bool RemarksPrinted = false;
  auto PrintRemarks = [&] {
    if (std::exchange(RemarksPrinted, true))
      return;
    if (!Skipped.empty())
      Log.print(Severity::Warning, "",
                counted(Scan.Skipped.size(), "file") + " skipped",
                StringRef(Skipped).rtrim());
    if (!Gaps.empty())
      Log.print(Severity::Note, "", "Not checked", StringRef(Gaps).rtrim());
    if (!Scan.Notices.empty())
      Log.print(Severity::Note, "", "cuda-migrate",
                llvm::join(Scan.Notices, "\n"));
  };

  unsigned LeftOut = 0;
  for (const Finding *Item : worstFirst(Scan.Found)) {
    if (Item->Level != Severity::Error)
      PrintRemarks();
    if (Log.hasRoom(Item->Level))
      Log.print(Item->Level, placeOf(*Item, NameOf(*Item)), Item->Check,
                messageWithRemedy(*Item, "\n"));
    else
      ++LeftOut;
  }
  PrintRemarks();

  std::string Summary =
      llvm::sys::Process::GetEnv("GITHUB_STEP_SUMMARY").value_or("");
  Out << "CUDA " << Scan.To.str() << ": " << tally(Scan.Found).severities()
      << " (" << counted(Scan.FilesScanned, "file") << " scanned).\n"
      << Judged.sentence() << '\n';
  if (LeftOut)
    Out << "GitHub shows " << limits::AnnotationsPerSeverity
        << " annotations of each kind; see "
        << (Summary.empty() ? "--format text" : "the job summary") << " for "
        << LeftOut << " more.\n";
  return Summary.empty() ? Error::success() : appendJobSummary(Scan, Summary);
}

} // namespace cudamigrate::report
