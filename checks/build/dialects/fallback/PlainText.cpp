#include "checks/build/dialects/fallback/PlainText.h"
#include "checks/build/dialects/data/Document.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// Whether it only quotes the documentation, as a search index does.
static bool quotesDocuments(StringRef Text, StringRef Extension) {
  return Text.starts_with("Metadata-Version:") ||
         (Extension == "js" && llvm::any_of(llvm::split(Text, '\n'),
                                            [](StringRef Line) {
                                              return Line.size() >
                                                     limits::LiteralValueBytes;
                                            })) ||
         Text.starts_with("Search.setIndex(");
}

Value codeOf(const Value &Source, StringRef Extension) {
  if (quotesDocuments(Source.text(), Extension))
    return Value();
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

/// Where a comment starts in \p Line that goes to its end. \p Own is the mark
/// that only this format has.
static size_t commentIn(StringRef Line, StringRef Own) {
  StringRef Start = Line.ltrim(" \t@");
  for (StringRef Mark : {"#", "//", ";", "::", "* ", "-- ", "% ", "! ", "rem ",
                         "rem\t", "dnl ", "dnl\t"})
    if (Start.starts_with_insensitive(Mark))
      return 0;
  return std::min({Line.find(" # "), Line.find(" // "), Line.find(" dnl "),
                   Own.empty() ? StringRef::npos
                   : Start.starts_with(Own)
                       ? 0
                       : Line.find((" " + Own + " ").str())});
}

std::string withoutComments(StringRef Text, StringRef Extension) {
  std::string Plain = Text.str();
  auto Blank = [&](size_t Begin, size_t End) {
    std::replace_if(
        Plain.data() + Begin, Plain.data() + End,
        [](char Byte) { return Byte != '\n'; }, ' ');
  };
  for (auto [Open, Close] : {std::pair<StringRef, StringRef>("<!--", "-->"),
                             {"<#", "#>"},
                             {"--[[", "]]"},
                             {"/*", "*/"}})
    for (size_t At = Text.find(Open); At != StringRef::npos;) {
      size_t End = At + Open.size();
      // In src/*.cu no comment starts.
      if (Open != "/*" || At == 0 || llvm::isSpace(Text[At - 1])) {
        if (End = Text.find(Close, End); End == StringRef::npos)
          break;
        Blank(At, End += Close.size());
      }
      At = Text.find(Open, End);
    }

  StringRef Own = catalog::ruleValue("comment-mark", Extension);
  for (StringRef Line : llvm::split(Plain, '\n')) {
    size_t Begin = Line.data() - Plain.data(), End = Begin + Line.size();
    if (size_t At = commentIn(Line, Own); At != StringRef::npos)
      Blank(Begin + At, End);
    else if (End < Plain.size() &&
             (Line.ends_with("\\") || Line.ends_with("^") ||
              Line.ends_with(" `")))
      Plain[End - 1] = Plain[End] = ' ';
  }
  return Plain;
}

} // namespace cudamigrate::build
