#include "checks/core/Limits.h"
#include "tool/report/Characters.h"
#include "tool/report/CheckTexts.h"
#include "tool/report/Counts.h"
#include "tool/report/EditedFiles.h"
#include "tool/report/Formats.h"
#include "tool/report/Location.h"
#include "tool/report/Overview.h"
#include "tool/report/Remedies.h"
#include "tool/report/Uri.h"
#include "tool/report/Verdict.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace cudamigrate::report {

/// In a SARIF message, {0} is a placeholder and [text](target) a link.
static std::string messageText(StringRef Text) {
  bool LooksLikeLink = Text.contains("](");
  std::string Result;
  for (char C : printable(Text)) {
    if (C == '{' || C == '}')
      Result += C;
    else if (LooksLikeLink && (C == '[' || C == ']' || C == '\\'))
      Result += '\\';
    Result += C;
  }
  return Result;
}

namespace {
class SarifWriter {
public:
  SarifWriter(const Run &Scan, llvm::raw_ostream &Out)
      : Scan(Scan), Judged(Scan), NameOf(Scan), Json(Out),
        Results(worstFirst(Scan.Found)) {
    Results.resize(std::min(Results.size(), limits::SarifResults));
    for (const CheckText &Text : checkTexts())
      Rules.push_back(Text.Name);
    for (const Finding *Item : Results)
      if (!llvm::is_contained(Rules, Item->Check))
        Rules.push_back(Item->Check);
  }

  void writeLog();

private:
  void writeRun();
  void writeRule(StringRef Name);
  void writeNotifications();
  void writeResult(const Finding &Item, StringRef Fingerprint);
  void writeFix(const Finding &Item);
  void writeLocation(StringRef Path, const Finding *Item);
  void writeArtifact(StringRef Path);
  void writeRegion(StringRef Key, const SourceFile &File, ByteRange Range);

  void writeText(StringRef Key, StringRef Text) {
    Json.attributeObject(Key, [&] { Json.attribute("text", Text); });
  }
  /// An array of one object, which SARIF is fond of.
  void writeSingleton(StringRef Key, function_ref<void()> Contents) {
    Json.attributeArray(Key, [&] { Json.object(Contents); });
  }

  const Run &Scan;
  Verdict Judged;
  PathNames NameOf;
  EditedFiles FileOf;
  llvm::json::OStream Json;
  std::vector<const Finding *> Results;
  std::vector<StringRef> Rules;
};
} // namespace

void SarifWriter::writeLog() {
  Json.object([&] {
    Json.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                              "errata01/os/schemas/sarif-schema-2.1.0.json");
    Json.attribute("version", "2.1.0");
    writeSingleton("runs", [&] { writeRun(); });
  });
}

void SarifWriter::writeRun() {
  Json.attributeObject("tool", [&] {
    Json.attributeObject("driver", [&] {
      Json.attribute("name", "cuda-migrate");
      Json.attribute("semanticVersion", CUDA_MIGRATE_VERSION);
      Json.attributeArray("rules", [&] {
        for (StringRef Name : Rules)
          Json.object([&] { writeRule(Name); });
      });
    });
  });
  writeSingleton("invocations", [&] {
    Json.attribute("executionSuccessful", true);
    Json.attributeArray("toolExecutionNotifications",
                        [&] { writeNotifications(); });
  });
  Json.attribute("columnKind", "unicodeCodePoints");
  std::vector<std::string> Prints =
      fingerprints(Scan.Found, Scan.WorkingDirectory);
  Json.attributeArray("results", [&] {
    for (const Finding *Item : Results)
      Json.object(
          [&] { writeResult(*Item, Prints[Item - Scan.Found.data()]); });
  });
  Json.attributeObject("properties", [&] {
    Json.attribute("from", Scan.From.str());
    Json.attribute("to", Scan.To.str());
    Json.attribute("verdict", Judged.name());
  });
}

void SarifWriter::writeRule(StringRef Name) {
  // Findings about the tool's own use, such as a stray NOLINT, have no page.
  const CheckText *Page = findCheckText(Name);
  CheckText Text = Page ? *Page : CheckText{Name, Name};
  std::string Summary = Text.summary();
  Json.attribute("id", Name);
  for (StringRef Key : {"shortDescription", "fullDescription"})
    writeText(Key,
              firstCharacters(Summary, limits::SarifDescriptionCharacters));
  Json.attributeObject("help", [&] {
    Json.attribute("text", Text.plainText());
    Json.attribute("markdown", Text.Body);
  });
  Json.attributeObject("properties", [&] {
    Json.attribute("tags", llvm::json::Array{"cuda", Name.split('-').first});
  });
}

void SarifWriter::writeNotifications() {
  auto Notify = [&](StringRef Level, const std::string &Text, StringRef Path) {
    Json.object([&] {
      Json.attribute("level", Level);
      writeText("message", messageText(Text));
      if (!Path.empty())
        writeLocation(Path, nullptr);
    });
  };
  for (const SkippedFile &File : Scan.Skipped)
    Notify("warning", "skipped: " + File.Reason, File.Path);
  for (const std::string &Notice : Scan.Notices)
    Notify("note", Notice, "");
  for (const Gap &Each : Judged.besideSkipped())
    Notify("note", "not checked: " + Each.str(), "");
  Notify("note", Judged.sentence(), "");
  if (size_t LeftOut = Scan.Found.size() - Results.size())
    Notify("warning",
           counted(LeftOut, "finding") + " left out, as GitHub refuses over " +
               std::to_string(limits::SarifResults) +
               "; --format json has them all",
           "");
}

void SarifWriter::writeResult(const Finding &Item, StringRef Fingerprint) {
  Json.attribute("ruleId", Item.Check);
  Json.attribute("ruleIndex", llvm::find(Rules, Item.Check) - Rules.begin());
  Json.attribute("level", spelling(Item.Level));
  writeText("message", messageText(messageWithRemedy(Item, ". ")));
  writeLocation(Item.File->path(), &Item);
  // Not primaryLocationLineHash: GitHub's upload action computes that one, and
  // warns about every other value.
  Json.attributeObject("partialFingerprints",
                       [&] { Json.attribute("cudaMigrate/v1", Fingerprint); });
  // JSON cannot carry other bytes, and a fix with changed ones would be wrong.
  if (Item.Repair && llvm::all_of(Item.Repair->Edits, [](const Edit &Change) {
        return llvm::json::isUTF8(Change.Text);
      }))
    writeSingleton("fixes", [&] { writeFix(Item); });
}

void SarifWriter::writeFix(const Finding &Item) {
  writeText("description", messageText(Item.Repair->Title));
  Json.attributeObject("properties", [&] {
    Json.attribute("safety", spelling(Item.Repair->Level));
  });

  llvm::MapVector<StringRef, SmallVector<const Edit *>> ByFile;
  for (const Edit &Change : Item.Repair->Edits)
    ByFile[Change.Path].push_back(&Change);
  auto WriteReplacements = [&](ArrayRef<const Edit *> Edits) {
    for (const Edit *Change : Edits)
      Json.object([&] {
        writeRegion("deletedRegion", FileOf(Item, *Change), Change->Range);
        writeText("insertedContent", Change->Text);
      });
  };
  Json.attributeArray("artifactChanges", [&] {
    for (const auto &File : ByFile)
      Json.object([&] {
        writeArtifact(File.first);
        Json.attributeArray("replacements",
                            [&] { WriteReplacements(File.second); });
      });
  });
}

void SarifWriter::writeLocation(StringRef Path, const Finding *Item) {
  writeSingleton("locations", [&] {
    Json.attributeObject("physicalLocation", [&] {
      writeArtifact(Path);
      if (Item)
        writeRegion("region", *Item->File, Item->Range);
    });
  });
}

void SarifWriter::writeArtifact(StringRef Path) {
  Json.attributeObject("artifactLocation", [&] {
    Json.attribute("uri", percentEncoded(NameOf(Path)));
  });
}

void SarifWriter::writeRegion(StringRef Key, const SourceFile &File,
                              ByteRange Range) {
  Position Begin = codePointPosition(File, Range.Begin);
  Position End = codePointPosition(File, Range.End);
  Json.attributeObject(Key, [&] {
    Json.attribute("startLine", Begin.Line);
    Json.attribute("startColumn", Begin.Column);
    Json.attribute("endLine", End.Line);
    Json.attribute("endColumn", End.Column);
  });
}

void writeSarif(const Run &Scan, llvm::raw_ostream &Out) {
  SarifWriter(Scan, Out).writeLog();
  Out << '\n';
}

} // namespace cudamigrate::report
