#include "checks/core/SourceFile.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate {

SourceFile::SourceFile(std::string Path, std::string Text,
                       std::optional<Language> Known)
    : Path(std::move(Path)), Text(std::move(Text)),
      Lang(Known ? *Known : languageOf(this->Path)) {
  if (Lang == Language::Other || (!Known && Lang == Language::Bazel))
    if (Language Run = languageOfScript(path(), text()); Run != Language::Other)
      Lang = Run;
  if (Lang == Language::Other)
    Lang = Language::Header;
}

unsigned SourceFile::contentBegin() const {
  return text().starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

StringRef SourceFile::lineEnding() const {
  size_t Newline = text().find('\n');
  return Newline != StringRef::npos && Newline > 0 && Text[Newline - 1] == '\r'
             ? "\r\n"
             : "\n";
}

ArrayRef<unsigned> SourceFile::lineStarts() const {
  std::call_once(LinesIndexed, [this] {
    LineStarts.push_back(contentBegin());
    for (size_t At = Text.find('\n'); At != std::string::npos;
         At = Text.find('\n', At + 1))
      LineStarts.push_back(At + 1);
  });
  return LineStarts;
}

unsigned SourceFile::lineCount() const {
  ArrayRef<unsigned> Starts = lineStarts();
  return Starts.size() - (Starts.back() == Text.size() ? 1 : 0);
}

Position SourceFile::position(unsigned Offset) const {
  ArrayRef<unsigned> Starts = lineStarts();
  Offset = std::max(Offset, Starts.front());
  unsigned Line = llvm::upper_bound(Starts, Offset) - Starts.begin();
  return {Line, Offset - Starts[Line - 1] + 1};
}

ByteRange SourceFile::lineRange(unsigned Line) const {
  ArrayRef<unsigned> Starts = lineStarts();
  unsigned Size = Text.size();
  if (Line == 0 || Line > Starts.size())
    return {Size, Size};
  ByteRange Range{Starts[Line - 1],
                  Line < Starts.size() ? Starts[Line] - 1 : Size};
  if (text(Range).ends_with("\r"))
    --Range.End;
  return Range;
}

StringRef SourceFile::indentationAt(unsigned Offset) const {
  return text(lineAround(Offset)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

} // namespace cudamigrate
