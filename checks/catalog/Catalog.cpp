#include "checks/catalog/Catalog.h"
#include "checks/catalog/Table.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include <algorithm>
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view Releases, ChangedSymbols, StableSymbols,
    Signatures, Aliases, Headers, HeaderIncludes, VersionMacros;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

namespace {

SymbolKind parseKind(StringRef Text) {
  return llvm::StringSwitch<SymbolKind>(Text)
      .Case("function", SymbolKind::Function)
      .Case("type", SymbolKind::Type)
      .Case("field", SymbolKind::Field)
      .Case("enumerator", SymbolKind::Enumerator)
      .Case("variable", SymbolKind::Variable)
      .Case("namespace", SymbolKind::Namespace)
      .Default(SymbolKind::Macro);
}

Symbol parseSymbol(Row Fields) {
  return {Fields[0], Fields[1], parseKind(Fields[2]), parseHistory(Fields[3])};
}

void forEachSymbolIn(StringRef Text, function_ref<void(const Symbol &)> Visit) {
  // Tens of thousands of names share a few hundred timelines.
  llvm::DenseMap<StringRef, Symbol> ByTimeline;
  Table(Text).forEachRow([&](Row Fields) {
    auto [Entry, IsNew] = ByTimeline.try_emplace(Fields[3]);
    Symbol &Current = Entry->second;
    if (IsNew)
      Current.Life = parseHistory(Fields[3]);
    Current.Name = Fields[0];
    Current.Library = Fields[1];
    Current.Kind = parseKind(Fields[2]);
    Visit(Current);
  });
}

Header parseHeader(Row Fields) {
  return {Fields[0], Fields[1], parseHistory(Fields[2])};
}

/// The columns of signatures.tsv. The parameters take a column each.
enum SignatureColumn : std::uint8_t {
  DialectColumn = 1,
  SinceColumn,
  RequiredColumn,
  FirstParameterColumn,
};

} // namespace

ArrayRef<Release> releases() {
  static const std::vector<Release> All = [] {
    std::vector<Release> Parsed;
    Table(embedded::Releases).forEachRow([&](Row Fields) {
      if (std::optional<Release> Measured = Release::parse(Fields[0]))
        Parsed.push_back(*Measured);
    });
    return Parsed;
  }();
  return All;
}

Release releaseBefore(Release Later) {
  const Release *At = llvm::lower_bound(releases(), Later);
  return At == releases().begin() ? *At : *std::prev(At);
}

const History::Step &History::at(Release Under) const {
  for (const Step &Candidate : llvm::reverse(Steps))
    if (Candidate.Since <= Under)
      return Candidate;
  return Steps.front();
}

bool History::existedBefore(Release Under) const {
  return llvm::any_of(Steps, [&](const Step &Earlier) {
    return Earlier.Since < Under && isUsable(Earlier.State);
  });
}

std::optional<Release> History::arrivesAfter(Release Under) const {
  for (Release Later : releases())
    if (Later > Under && usableIn(Later))
      return Later;
  return std::nullopt;
}

std::optional<Symbol> findSymbol(StringRef Name) {
  for (StringRef Text : {embedded::ChangedSymbols, embedded::StableSymbols})
    if (auto Fields = Table(Text).find(Name); !Fields.empty())
      return parseSymbol(Fields);
  return std::nullopt;
}

void forEachSymbol(function_ref<void(const Symbol &)> Visit) {
  std::vector<Symbol> Changed;
  forEachChangedSymbol([&](const Symbol &Entry) { Changed.push_back(Entry); });
  auto Next = Changed.begin();
  forEachSymbolIn(embedded::StableSymbols, [&](const Symbol &Stable) {
    for (; Next != Changed.end() && Next->Name < Stable.Name; ++Next)
      Visit(*Next);
    Visit(Stable);
  });
  std::for_each(Next, Changed.end(), Visit);
}

void forEachChangedSymbol(function_ref<void(const Symbol &)> Visit) {
  forEachSymbolIn(embedded::ChangedSymbols, Visit);
}

std::vector<Signature> signatures(StringRef Name, Release Under,
                                  ApiLanguage Lang) {
  Under = std::max(Under, releases().front());
  StringRef Wanted = Lang == ApiLanguage::C ? "C" : "C++";
  std::vector<Signature> Overloads;
  std::optional<Release> InForce;
  Table(embedded::Signatures).rowsOf(Name).forEachRow([&](Row Fields) {
    std::optional<Release> Since = Release::parse(Fields[SinceColumn]);
    if (Fields[DialectColumn] != Wanted || Since > Under || Since < InForce)
      return;
    if (Since != InForce)
      Overloads.clear();
    InForce = Since;
    // "absent" stands for the count once the function is gone.
    unsigned Required = 0;
    if (Fields[RequiredColumn].getAsInteger(10, Required))
      return;
    Row Parameters = Fields.drop_front(FirstParameterColumn);
    Overloads.push_back({{Parameters.begin(), Parameters.end()}, Required});
  });
  return Overloads;
}

std::optional<Release> signatureChange(StringRef Name, Release Under) {
  std::optional<Release> Latest;
  Table(embedded::Signatures).rowsOf(Name).forEachRow([&](Row Fields) {
    // A function's arrival and its removal are not changes of signature.
    std::optional<Release> Since = Release::parse(Fields[SinceColumn]);
    if (!Since || *Since > Under || Fields[RequiredColumn] == "absent" ||
        *Since == releases().front())
      return;
    Release Before = *std::prev(llvm::find(releases(), *Since));
    ApiLanguage Lang =
        Fields[DialectColumn] == "C" ? ApiLanguage::C : ApiLanguage::Cxx;
    if (!signatures(Name, Before, Lang).empty())
      Latest = std::max(Latest, Since);
  });
  return Latest;
}

StringRef aliasTarget(StringRef Name, Release Under) {
  return Table(embedded::Aliases).lookUp(Name, Under);
}

std::optional<Header> findHeader(StringRef Name) {
  // Every #include of every unit is asked about.
  static const auto ByName = [] {
    llvm::StringMap<Header> All;
    forEachHeader(
        [&](const Header &Each) { All.try_emplace(Each.Name, Each); });
    return All;
  }();
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? std::nullopt : std::optional(Found->second);
}

void forEachHeader(function_ref<void(const Header &)> Visit) {
  Table(embedded::Headers).forEachRow([&](Row Fields) {
    Visit(parseHeader(Fields));
  });
}

std::optional<std::int64_t> versionMacro(StringRef Name, Release Under) {
  // Every word of every #define is asked about, and nearly none is listed.
  static const auto Timelines = [] {
    llvm::StringMap<StringRef> ByName;
    Table(embedded::VersionMacros).forEachRow([&](Row Fields) {
      ByName[Fields[0]] = Fields[1];
    });
    return ByName;
  }();
  StringRef Timeline = Timelines.lookup(Name);
  std::int64_t Value = 0;
  if (Timeline.empty() || valueAt(Timeline, Under).getAsInteger(10, Value))
    return std::nullopt;
  return Value;
}

bool headerIncludes(StringRef HeaderName, StringRef Other, Release Under) {
  std::string Key = (HeaderName + "\t" + Other).str();
  return HeaderName == Other ||
         !Table(embedded::HeaderIncludes).lookUp(Key, Under).empty();
}

} // namespace cudamigrate::catalog
