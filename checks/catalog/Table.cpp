#include "checks/catalog/Table.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <algorithm>

namespace cudamigrate::catalog {

namespace {

void forEachEntry(StringRef Timeline,
                  function_ref<void(Release, StringRef)> Visit) {
  while (!Timeline.empty()) {
    auto [Entry, Rest] = Timeline.split(' ');
    auto [Since, Value] = Entry.split(':');
    if (std::optional<Release> Parsed = Release::parse(Since))
      Visit(*Parsed, Value);
    Timeline = Rest;
  }
}

/// The offset of the first line that does not sort before \p Key.
size_t lowerBound(StringRef Text, StringRef Key) {
  size_t Low = 0;
  size_t High = Text.size();
  while (Low < High) {
    size_t Middle = Low + (High - Low) / 2;
    // Lines can be long, and a search forwards is much the quicker.
    size_t Begin = Text.find('\n', Middle) + 1;
    if (Begin == 0 || Begin >= High)
      Begin = Text.rfind('\n', Middle) + 1;
    size_t End = std::min(Text.find('\n', Begin), Text.size() - 1);
    if (Text.slice(Begin, End) < Key)
      Low = End + 1;
    else
      High = Begin;
  }
  return Low;
}

StringRef searchRows(StringRef Text, StringRef Key) {
  StringRef Rest = Text.substr(lowerBound(Text, Key));
  size_t Size = 0;
  for (StringRef Tail = Rest; Tail.consume_front(Key) && Tail.starts_with("\t");
       Tail = Rest.substr(Size))
    Size = std::min(Rest.find('\n', Size), Rest.size() - 1) + 1;
  return Rest.take_front(Size);
}

} // namespace

void Table::forEachRow(function_ref<void(Row)> Visit) const {
  SmallVector<StringRef, 16> Fields;
  for (StringRef Rest = Text; !Rest.empty();) {
    size_t End = Rest.find('\n');
    StringRef Line = Rest.take_front(End);
    Rest = Rest.substr(Line.size() + 1);
    if (Line.empty() || Line.front() == '#')
      continue;
    Fields.clear();
    Line.split(Fields, '\t');
    Visit(Fields);
  }
}

Table Table::rowsOf(StringRef Key) const {
  // A scan asks for the same few thousand names again and again.
  struct Answer {
    StringRef Searched, Rows;
    std::string Key;
  };
  constexpr size_t Slots = 2048;
  thread_local std::vector<Answer> Recent(Slots);
  Answer &Slot = Recent[llvm::hash_combine(Text.data(), Key) % Slots];
  if (Slot.Searched.data() != Text.data() ||
      Slot.Searched.size() != Text.size() || Slot.Key != Key)
    Slot = {Text, searchRows(Text, Key), Key.str()};
  return Table(Slot.Rows);
}

Table Table::rowsStartingWith(StringRef Prefix) const {
  // No byte of a name sorts after this one.
  std::string Past = (Prefix + "\x7f").str();
  return Table(Text.slice(lowerBound(Text, Prefix), lowerBound(Text, Past)));
}

SmallVector<StringRef, 4> Table::find(StringRef Key) const {
  SmallVector<StringRef, 4> Fields;
  if (StringRef Rows = rowsOf(Key).Text; !Rows.empty() && Rows.front() != '#')
    Rows.split('\n').first.split(Fields, '\t');
  return Fields;
}

StringRef Table::lookUp(StringRef Key, Release Under) const {
  SmallVector<StringRef, 4> Fields = find(Key);
  return Fields.empty() ? "" : valueAt(Fields.back(), Under);
}

StringRef valueAt(StringRef Timeline, Release Under) {
  return valueSince(Timeline, std::max(Under, releases().front()));
}

StringRef valueSince(StringRef Timeline, Release Under) {
  StringRef Result;
  forEachEntry(Timeline, [&](Release Since, StringRef Value) {
    if (Since <= Under)
      Result = Value == "absent" ? "" : Value;
  });
  return Result;
}

History parseHistory(StringRef Timeline) {
  History Life;
  Life.Steps.push_back({releases().front(), Status::Absent});
  forEachEntry(Timeline, [&](Release Since, StringRef Value) {
    if (Since != Life.Steps.back().Since)
      Life.Steps.push_back({Since, Status::Absent});
    Life.Steps.back().State = llvm::StringSwitch<Status>(Value)
                                  .Case("absent", Status::Absent)
                                  .Case("deprecated", Status::Deprecated)
                                  .Case("unlinkable", Status::Unlinkable)
                                  .Default(Status::Present);
  });
  return Life;
}

} // namespace cudamigrate::catalog
