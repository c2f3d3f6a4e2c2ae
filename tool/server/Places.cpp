#include "tool/server/Places.h"
#include "checks/core/FileSystem.h"
#include "tool/report/Characters.h"
#include "tool/report/Uri.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::server {

static constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

std::string pathOfUri(StringRef Uri) {
  if (!Uri.consume_front("file:"))
    return "";
  if (Uri.consume_front("//"))
    Uri.consume_front("localhost");
  if (!Uri.starts_with("/"))
    return "";
  std::string Path;
  for (; !Uri.empty(); Uri = Uri.drop_front()) {
    std::uint8_t Byte = Uri.front();
    if (Byte == '%' && Uri.size() > 2 &&
        llvm::tryGetHexFromNibbles(Uri[1], Uri[2], Byte))
      Uri = Uri.drop_front(2);
    Path += static_cast<char>(Byte);
  }
  return StringRef(Path).contains('\0') ? "" : realPath(Path);
}

std::string uriOfPath(StringRef Path) {
  return "file://" + report::percentEncoded(Path);
}

/// Removes the first character of \p Text, and returns its UTF-16 length.
static unsigned takeCodeUnits(StringRef &Text) {
  constexpr size_t BytesOfSurrogatePair = 4;
  return report::takeCharacter(Text).size() == BytesOfSurrogatePair ? 2 : 1;
}

/// To the protocol, a carriage return alone ends a line too.
static Json placeAfter(StringRef Before) {
  size_t Line = Before.count('\n') + Before.count('\r') - Before.count("\r\n");
  unsigned Units = 0;
  for (StringRef Rest = Before.substr(Before.find_last_of("\r\n") + 1);
       !Rest.empty();)
    Units += takeCodeUnits(Rest);
  return {{"line", Line}, {"character", Units}};
}

Json rangeOf(StringRef Text, ByteRange Range, TextFrom Origin) {
  auto PlaceOf = [&](unsigned Offset) {
    StringRef Before = Text.take_front(Offset);
    if (Origin == TextFrom::Disk)
      Before.consume_front(ByteOrderMark);
    return placeAfter(Before);
  };
  return {{"start", PlaceOf(Range.Begin)}, {"end", PlaceOf(Range.End)}};
}

unsigned offsetOf(StringRef Text, const Json &Place) {
  auto EndsLine = [](char Byte) { return Byte == '\r' || Byte == '\n'; };
  StringRef Rest = Text;
  for (auto Left = Place.at("line").get<unsigned>(); Left && !Rest.empty();
       --Left) {
    Rest = Rest.drop_until(EndsLine);
    Rest.consume_front("\r");
    Rest.consume_front("\n");
  }
  auto Wanted = Place.at("character").get<unsigned>();
  for (unsigned Units = 0;
       Units < Wanted && !Rest.empty() && !EndsLine(Rest.front());)
    Units += takeCodeUnits(Rest);
  return Text.size() - Rest.size();
}

} // namespace cudamigrate::server
