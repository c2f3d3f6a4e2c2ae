#include "tool/report/Characters.h"
#include "tool/report/Formats.h"
#include "tool/report/Location.h"
#include "tool/report/Overview.h"
#include "tool/report/Remedies.h"
#include "tool/report/Verdict.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MD5.h"

namespace cudamigrate::report {

namespace {
struct Issue {
  StringRef Check;
  StringRef Level;
  std::string Description;
  StringRef Fingerprint;
  StringRef Path;
  unsigned Line = 1;
};
} // namespace

static void writeIssue(const Issue &Entry, llvm::json::OStream &Json) {
  Json.object([&] {
    Json.attribute("description", printable(Entry.Description));
    Json.attribute("check_name", Entry.Check);
    Json.attribute("fingerprint", Entry.Fingerprint);
    Json.attribute("severity", Entry.Level);
    Json.attributeObject("location", [&] {
      Json.attribute("path", validUtf8(Entry.Path));
      Json.attributeObject("lines",
                           [&] { Json.attribute("begin", Entry.Line); });
    });
  });
}

/// The format has no place but an issue for what is not a finding.
static void writeRemark(StringRef Kind, StringRef Path, StringRef Text,
                        llvm::json::OStream &Json) {
  std::string Key = llvm::join_items('\0', Path, Text);
  writeIssue({Kind, "info", (Kind + ": " + Text).str(),
              llvm::MD5::hash(llvm::arrayRefFromStringRef(Key)).digest(), Path},
             Json);
}

static StringRef gitLabSeverity(Severity Level) {
  return Level == Severity::Error     ? "critical"
         : Level == Severity::Warning ? "minor"
                                      : "info";
}

void writeGitLab(const Run &Scan, llvm::raw_ostream &Out) {
  PathNames NameOf(Scan);
  std::vector<std::string> Prints =
      fingerprints(Scan.Found, Scan.WorkingDirectory);
  llvm::json::OStream Json(Out, /*IndentSize=*/2);
  Json.array([&] {
    for (auto [Item, Print] : llvm::zip_equal(Scan.Found, Prints))
      writeIssue({Item.Check, gitLabSeverity(Item.Level),
                  messageWithRemedy(Item, ". "), Print, NameOf(Item),
                  Item.File->position(Item.Range.Begin).Line},
                 Json);
    for (const SkippedFile &File : Scan.Skipped)
      writeRemark("skipped", NameOf(File.Path), File.Reason, Json);
    for (const std::string &Notice : Scan.Notices)
      writeRemark("notice", ".", Notice, Json);
    Verdict Judged(Scan);
    for (const Gap &Each : Judged.besideSkipped())
      writeRemark("not-checked", ".", Each.str(), Json);
    writeRemark("verdict", ".", Judged.sentence(), Json);
  });
  Out << '\n';
}

} // namespace cudamigrate::report
