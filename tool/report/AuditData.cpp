#include "tool/report/AuditData.h"
#include "tool/report/Characters.h"
#include "tool/report/CheckTexts.h"
#include "tool/report/Hunks.h"
#include "tool/report/Overview.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace cudamigrate::report {

namespace {
/// Records are arrays, and their strings are indexes into one table, since
/// thousands of findings share their messages, paths and added lines.
class DataWriter {
public:
  DataWriter(const Run &Scan, llvm::raw_ostream &Out)
      : Scan(Scan), NameOf(Scan), Json(Out) {}

  void writeAll();

private:
  void writeFinding(const Finding &Item);
  void writeExcerpt(const Finding &Item);
  void writeHunk(const Hunk &Change);
  void writeLines(const SourceFile &File, unsigned First, unsigned End);

  void writeString(StringRef Text) {
    auto [Entry, IsNew] = Indexes.try_emplace(Text, Strings.size());
    if (IsNew)
      Strings.push_back(Entry->first());
    Json.value(Entry->second);
  }

  const Run &Scan;
  PathNames NameOf;
  EditedFiles FileOf;
  llvm::json::OStream Json;
  llvm::StringMap<unsigned> Indexes;
  std::vector<StringRef> Strings;
};
} // namespace

void DataWriter::writeAll() {
  Json.object([&] {
    Json.attributeArray("findings", [&] {
      for (const Finding &Item : Scan.Found)
        Json.array([&] { writeFinding(Item); });
    });
    Json.attributeObject("checks", [&] {
      for (const CheckText &Text : checkTexts())
        Json.attribute(Text.Name, Text.summary());
    });
    Json.attributeArray("strings", [&] {
      for (StringRef Text : Strings)
        Json.value(printable(Text));
    });
  });
}

void DataWriter::writeFinding(const Finding &Item) {
  const std::optional<Fix> &Repair = Item.Repair;
  for (StringRef Text : std::initializer_list<StringRef>{
           Item.Check, spelling(Item.Level), NameOf(Item), causeOf(Item),
           libraryOf(Item), Item.Symbol, Item.Message,
           Repair ? spelling(Repair->Level) : "manual",
           Repair ? Repair->Title : Item.ByHand})
    writeString(Text);
  Position At = codePointPosition(*Item.File, Item.Range.Begin);
  Json.value(At.Line);
  Json.value(At.Column);
  Json.array([&] { writeExcerpt(Item); });
  Json.array([&] {
    if (Repair)
      for (const Hunk &Change : hunksOf(Item, FileOf))
        Json.array([&] { writeHunk(Change); });
  });
}

void DataWriter::writeLines(const SourceFile &File, unsigned First,
                            unsigned End) {
  Json.array([&] {
    for (unsigned Line = First; Line < End && Line <= File.lineCount(); ++Line)
      writeString(printableCode(
          File.text(shownPartOfLine(File, File.lineRange(Line).Begin))));
  });
}

/// The lines before, the finding's line in three parts, and the lines after.
void DataWriter::writeExcerpt(const Finding &Item) {
  constexpr unsigned Context = 2;
  const SourceFile &File = *Item.File;
  unsigned Line = File.position(Item.Range.Begin).Line;
  writeLines(File, std::max(Line, Context + 1) - Context, Line);

  ByteRange Shown = shownPartOfLine(File, Item.Range.Begin);
  size_t Written = 0;
  for (unsigned End : {Item.Range.Begin, Item.Range.End, Shown.End}) {
    // From the start each time, so that tabs keep their stops.
    std::string Text =
        printableCode(File.text({Shown.Begin, std::min(End, Shown.End)}));
    writeString(StringRef(Text).substr(std::exchange(Written, Text.size())));
  }
  writeLines(File, Line + 1, Line + 1 + Context);
}

void DataWriter::writeHunk(const Hunk &Change) {
  writeString(NameOf(Change.Path));
  Json.value(Change.Line);
  for (const std::vector<std::string> *Lines : {&Change.Removed, &Change.Added})
    Json.array([&] {
      for (const std::string &Line : *Lines)
        writeString(Line);
    });
}

std::string auditData(const Run &Scan) {
  std::string Json;
  llvm::raw_string_ostream Out(Json);
  DataWriter(Scan, Out).writeAll();
  SmallVector<StringRef> Parts;
  StringRef(Json).split(Parts, '<');
  return llvm::join(Parts, "\\u003c");
}

} // namespace cudamigrate::report
