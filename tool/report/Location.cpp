#include "tool/report/Location.h"
#include "tool/report/Characters.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::report {

std::string relativePath(StringRef Path, StringRef Directory) {
  namespace path = llvm::sys::path;
  if (!path::is_absolute(Path) || Directory.empty())
    return Path.str();

  auto Base = path::begin(Directory), BaseEnd = path::end(Directory);
  auto Rest = path::begin(Path), RestEnd = path::end(Path);
  for (; Base != BaseEnd && Rest != RestEnd && *Base == *Rest; ++Base)
    ++Rest;

  llvm::SmallString<128> Relative;
  for (; Base != BaseEnd; ++Base)
    if (*Base != ".")
      path::append(Relative, "..");
  path::append(Relative, Rest, RestEnd);
  return Relative.empty() ? "." : Relative.str().str();
}

StringRef PathNames::operator()(StringRef Path) {
  auto [Entry, IsNew] = Known.try_emplace(Path);
  if (IsNew)
    Entry->second = relativePath(Path, Directory);
  return Entry->second;
}

Position codePointPosition(const SourceFile &File, unsigned Offset) {
  Position At = File.position(Offset);
  StringRef Before = File.text().take_front(Offset).take_back(At.Column - 1);
  for (At.Column = 1; !Before.empty(); ++At.Column)
    takeCharacter(Before);
  return At;
}

ByteRange shownPartOfLine(const SourceFile &File, unsigned Offset) {
  constexpr unsigned MaxBytes = 240;
  constexpr unsigned BytesBefore = 80;
  ByteRange Line = File.lineAround(Offset);
  if (Line.size() <= MaxBytes)
    return Line;

  auto CharacterStart = [&](unsigned At) {
    for (unsigned Step = 0; Step < 3 && At > Line.Begin && At < Line.End &&
                            (File.text()[At] & 0xC0) == 0x80;
         ++Step)
      --At;
    return At;
  };
  unsigned Begin = std::max(Offset, Line.Begin + BytesBefore) - BytesBefore;
  return {CharacterStart(Begin),
          CharacterStart(std::min(Line.End, Begin + MaxBytes))};
}

} // namespace cudamigrate::report
