#include "checks/build/dialects/fallback/PlainText.h"
#include "checks/build/dialects/data/Document.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

/// Whether it only quotes the documentation, as a search index does.
static bool quotesDocuments(StringRef Text) {
  return Text.starts_with("Metadata-Version:") ||
         Text.starts_with("Search.setIndex(");
}

bool isPatch(StringRef Extension) {
  return Extension == "patch" || Extension == "diff";
}

/// A Dockerfile.patch may be a Dockerfile.
static bool hasChanges(StringRef Text) {
  return Text.starts_with("+") || Text.contains("\n+") ||
         Text.contains("\n@@ ");
}

static Value linesAddedBy(const Value &Patch) {
  Value Code;
  for (const Value &Line : Patch.elements("\n"))
    if (StringRef(Line.text()).starts_with("+"))
      Code += Line.slice(1) + Value::of("\n");
  return Code;
}

Value codeOf(const Value &Source, StringRef Extension) {
  if (quotesDocuments(Source.text()))
    return Value();
  if (isPatch(Extension) && hasChanges(Source.text()))
    return linesAddedBy(Source);
  if (Extension != "ipynb")
    return Source;
  Program Ignored;
  Document Notebook = parseDocuments(Source, Ignored);
  Value Code;
  for (const Document &Cell : Notebook.first()["cells"].Children) {
    if (Cell["cell_type"].Text.text() != "code")
      continue;
    const Document &Lines = Cell["source"];
    for (const Document &Each :
         Lines.Children.empty() ? ArrayRef(Lines) : ArrayRef(Lines.Children))
      for (const Value &Line : Each.Text.elements("\n"))
        Code += Line.trimmed(" !%") + Value::of("\n");
  }
  return Code;
}

std::string formatOfFile(StringRef Path) {
  std::string Name = llvm::sys::path::filename(Path).lower();
  StringRef Format = Name;
  Format.consume_back(".in");
  // A script called `go` is not written in Go.
  return isOneOf(Format, {"configure", "jenkinsfile", "rakefile", "sconscript",
                          "sconstruct", "snakefile", "wscript"})
             ? Format.str()
             : Format.rsplit('.').second.str();
}

} // namespace cudamigrate::build
