#include "tool/server/Documents.h"
#include "checks/core/FileSystem.h"
#include "tool/report/Uri.h"
#include "llvm/Support/JSON.h"

namespace cudamigrate::server {

void EditWriter::add(const SourceFile *File, const Edit &Change) {
  FileEdits &Into = ByPath[Change.Path];
  Into.IsNew = !File;
  TextFrom Origin =
      Open.contains(Change.Path) ? TextFrom::Editor : TextFrom::Disk;
  Into.Edits.push_back(
      {{"range", rangeOf(File ? File->text() : "", Change.Range, Origin)},
       {"newText", Change.Text}});
  IsUnicode &= llvm::json::isUTF8(Change.Text);
}

void EditWriter::add(const fix::Changes &Files) {
  for (const auto &[Path, Change] : Files) {
    SourceFile Before(Path, Change.before().str());
    for (const fix::FileChange::Span &Each : Change.spans())
      add(Change.isNew() ? nullptr : &Before,
          {Path, Each.Old,
           Change.after().slice(Each.New.Begin, Each.New.End).str()});
  }
}

/// The URI of \p Path through the links by which the editor reached an open
/// file, so that it stays inside the workspace.
static std::string uriBeside(const Documents &Open, StringRef Path) {
  for (const Document &File : llvm::make_second_range(Open))
    for (StringRef Above = StringRef(File.Uri).rsplit('/').first;
         Above.contains('/'); Above = Above.rsplit('/').first)
      if (std::string Real = pathOfUri(Above);
          !Real.empty() && isWithin(Path, Real))
        return (Above + "/" + report::percentEncoded(pathBelow(Path, Real)))
            .str();
  return uriOfPath(Path);
}

Expected<Json> EditWriter::finish() const {
  if (!IsUnicode)
    return llvm::createStringError("it copies text that is not UTF-8");
  Json Steps = Json::array(), ByUri = Json::object();
  for (const auto &[Path, File] : ByPath) {
    auto Held = Open.find(Path);
    bool IsOpen = Held != Open.end();
    std::string Uri = IsOpen ? Held->second.Uri : uriBeside(Open, Path);
    if (File.IsNew && !CanCreate)
      return llvm::createStringError("this editor cannot create a file for it");
    if (File.IsNew)
      Steps.push_back({{"kind", "create"}, {"uri", Uri}});
    Steps.push_back(
        {{"textDocument",
          {{"uri", Uri}, {"version", IsOpen ? Held->second.Version : Json()}}},
         {"edits", File.Edits}});
    ByUri[Uri] = File.Edits;
  }
  return CanCreate ? Json{{"documentChanges", Steps}}
                   : Json{{"changes", ByUri}};
}

} // namespace cudamigrate::server
