#include "checks/catalog/HeaderContents.h"
#include "checks/catalog/Table.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <mutex>
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view IncludeGraph, Declarations, ExposedWords, Homes;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

/// The headers of the rows for \p Key whose value is \p State, or any if empty.
static HeaderNames listedHeaders(StringRef Text, StringRef Key, Release Under,
                                 StringRef State = "") {
  HeaderNames Listed;
  Table(Text).rowsOf(Key).forEachRow([&](Row Fields) {
    StringRef Value = valueAt(Fields[1], Under);
    if (!Value.empty() && (State.empty() || Value == State))
      llvm::append_range(Listed, llvm::split(Fields[2], ' '));
  });
  return Listed;
}

bool bringsIn(StringRef Included, StringRef Header, Release Under) {
  // Units ask about the same few headers, each of which reaches hundreds.
  struct Answers {
    llvm::StringMap<HeaderNames> Direct;
    llvm::StringMap<llvm::DenseSet<StringRef>> Reached;
  };
  static std::mutex Lock;
  static auto &ByRelease = *new std::map<Release, Answers>;
  std::scoped_lock Guard(Lock);
  Answers &Known = ByRelease[Under];
  auto [Entry, IsNew] = Known.Reached.try_emplace(Included);
  for (HeaderNames Pending(IsNew, Entry->first()); !Pending.empty();) {
    StringRef Next = Pending.pop_back_val();
    if (!Entry->second.insert(Next).second)
      continue;
    auto [Edges, AreNew] = Known.Direct.try_emplace(Next);
    if (AreNew)
      Edges->second = listedHeaders(embedded::IncludeGraph, Next, Under);
    llvm::append_range(Pending, Edges->second);
  }
  return Entry->second.contains(Header);
}

bool knowsIncludesOf(StringRef Header, Release Under) {
  return !listedHeaders(embedded::IncludeGraph, Header, Under).empty();
}

HeaderNames headersDeclaring(StringRef Name, Release Under) {
  return listedHeaders(embedded::Declarations, Name, Under);
}

HeaderNames headersVersioning(StringRef Name, Release Under) {
  return listedHeaders(embedded::Declarations, Name, Under, "versioned");
}

HeaderNames headersExposing(StringRef Word, Release Under) {
  return listedHeaders(embedded::ExposedWords, Word, Under);
}

std::vector<StringRef> globalNamesAdded(Release From, Release To) {
  std::vector<StringRef> Added;
  Table(embedded::Declarations).forEachRow([&](Row Fields) {
    if (!Fields[0].contains("::") && !valueAt(Fields[1], To).empty() &&
        valueAt(Fields[1], From).empty())
      Added.push_back(Fields[0]);
  });
  return Added;
}

StringRef homeOf(StringRef Name, Release Under) {
  return Table(embedded::Homes).lookUp(Name, Under);
}

} // namespace cudamigrate::catalog
