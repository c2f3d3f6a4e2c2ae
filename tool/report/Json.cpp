#include "llvm/Support/JSON.h"
#include "checks/catalog/Drivers.h"
#include "checks/catalog/Gpus.h"
#include "tool/report/Characters.h"
#include "tool/report/Formats.h"
#include "tool/report/Location.h"
#include "tool/report/Overview.h"
#include "tool/report/Verdict.h"
#include "llvm/Support/Base64.h"

namespace cudamigrate::report {

using llvm::json::OStream;

static void writeFix(const Fix &Repair, PathNames &NameOf, OStream &Json) {
  Json.attribute("safety", spelling(Repair.Level));
  Json.attribute("title", validUtf8(Repair.Title));
  Json.attributeArray("edits", [&] {
    for (const Edit &Change : Repair.Edits)
      Json.object([&] {
        Json.attribute("file", validUtf8(NameOf(Change.Path)));
        Json.attribute("offset", Change.Range.Begin);
        Json.attribute("length", Change.Range.size());
        Json.attribute("text", validUtf8(Change.Text));
        if (!llvm::json::isUTF8(Change.Text))
          Json.attribute("text_base64", llvm::encodeBase64(Change.Text));
      });
  });
}

static void writeFinding(const Finding &Item, PathNames &NameOf,
                         OStream &Json) {
  Position Begin = Item.File->position(Item.Range.Begin);
  Position End = Item.File->position(Item.Range.End);
  Json.attribute("check", Item.Check);
  Json.attribute("severity", spelling(Item.Level));
  Json.attribute("file", validUtf8(NameOf(Item)));
  Json.attribute("line", Begin.Line);
  Json.attribute("column", Begin.Column);
  Json.attribute("end_line", End.Line);
  Json.attribute("end_column", End.Column);
  Json.attribute("symbol", validUtf8(Item.Symbol));
  Json.attribute("library", validUtf8(Item.Library));
  Json.attribute("message", validUtf8(Item.Message));
  if (Item.IsConfirmed)
    Json.attribute("confirmed", true);
  if (Item.Repair)
    Json.attributeObject("fix", [&] { writeFix(*Item.Repair, NameOf, Json); });
  else if (!Item.ByHand.empty())
    Json.attribute("by_hand", validUtf8(Item.ByHand));
  if (!Item.LostArchitectures.empty())
    Json.attribute("lost_architectures", Item.LostArchitectures);
}

static void writeSummary(const Run &Scan, const Verdict &Judged,
                         OStream &Json) {
  Tally Counts = tally(Scan.Found);
  Json.attribute("verdict", Judged.name());
  Json.attribute("files_scanned", Scan.FilesScanned);
  Json.attribute("errors", Counts.Errors);
  Json.attribute("warnings", Counts.Warnings);
  Json.attribute("notes", Counts.Notes);
  Json.attribute("safe_fixes", Counts.SafeFixes);
  Json.attribute("unsafe_fixes", Counts.UnsafeFixes);
  Json.attribute("by_hand", Counts.ByHand);
  Json.attribute("suppressed", Scan.Suppressed.size());
  Json.attribute("baselined", Scan.Baselined.size());
  Json.attribute("fixed", Scan.Fixed);
  Json.attribute("files_fixed", Scan.FilesFixed);
  if (Scan.Verified) {
    Json.attribute("units", Scan.Verified->Units);
    Json.attribute("units_accepted", Scan.Verified->Accepted);
    Json.attribute("units_rejected", Scan.Verified->Rejected);
  }
  std::vector<unsigned> Lost = lostArchitectures(Scan);
  Json.attribute("lost_architectures", Lost);
  Json.attribute("lost_gpus", catalog::describeGpus(Lost));
  if (StringRef Driver = catalog::minimumDriver(Scan.To); !Driver.empty())
    Json.attribute("minimum_driver", Driver);
}

void writeJson(const Run &Scan, llvm::raw_ostream &Out) {
  PathNames NameOf(Scan);
  std::vector<std::string> Prints =
      fingerprints(Scan.Found, Scan.WorkingDirectory);
  Verdict Judged(Scan);
  OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("schema_version", 1);
    Json.attribute("from", Scan.From.str());
    Json.attribute("to", Scan.To.str());
    Json.attributeArray("findings", [&] {
      for (size_t Index = 0; Index < Prints.size(); ++Index)
        Json.object([&] {
          writeFinding(Scan.Found[Index], NameOf, Json);
          Json.attribute("fingerprint", Prints[Index]);
        });
    });
    Json.attributeArray("skipped", [&] {
      for (const SkippedFile &File : Scan.Skipped)
        Json.object([&] {
          Json.attribute("file", validUtf8(NameOf(File.Path)));
          Json.attribute("reason", validUtf8(File.Reason));
        });
    });
    Json.attributeArray("not_checked", [&] {
      for (const Gap &Each : Judged.NotChecked)
        Json.object([&] {
          Json.attribute("what", validUtf8(Each.What));
          Json.attribute("reason", validUtf8(Each.reason()));
        });
    });
    Json.attributeArray("notices", [&] {
      for (const std::string &Notice : Scan.Notices)
        Json.value(validUtf8(Notice));
    });
    Json.attributeObject("summary", [&] { writeSummary(Scan, Judged, Json); });
  });
  Out << '\n';
}

} // namespace cudamigrate::report
