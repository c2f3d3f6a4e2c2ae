#include "checks/catalog/Uncovered.h"
#include "checks/catalog/HardwareTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view UncoveredLibraries, UnreadFiles;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

namespace {
using LibraryByName = llvm::StringMap<const UncoveredLibrary *>;

struct UncoveredIndex {
  UncoveredIndex() {
    using hardware::list;
    Table(embedded::UncoveredLibraries).forEachRow([&](Row Fields) {
      All.push_back({Fields[0], list(Fields[1]), list(Fields[2]),
                     list(Fields[3]), list(Fields[4]), Fields[5] == "source"});
    });
    for (const UncoveredLibrary &Each : All) {
      for (StringRef Header : Each.Headers)
        if (Header.consume_back("*"))
          HeaderStarts.emplace_back(Header, &Each);
        else
          Headers[Header] = &Each;
      for (StringRef Name : Each.LinkNames)
        LinkNames[Name] = &Each;
      for (StringRef Name : Each.Modules)
        Modules[Name] = &Each;
    }
  }

  std::vector<UncoveredLibrary> All;
  LibraryByName Headers, LinkNames, Modules;
  std::vector<std::pair<StringRef, const UncoveredLibrary *>> HeaderStarts;
};
} // namespace

static const UncoveredIndex &uncoveredIndex() {
  static const UncoveredIndex Index;
  return Index;
}

const UncoveredLibrary *uncoveredByHeader(StringRef Included) {
  for (auto [Start, Library] : uncoveredIndex().HeaderStarts)
    if (Included.starts_with(Start))
      return Library;
  return uncoveredIndex().Headers.lookup(
      Included.substr(Included.rfind('/') + 1));
}

const UncoveredLibrary *uncoveredByLinkName(StringRef Name) {
  return uncoveredIndex().LinkNames.lookup(Name);
}

const UncoveredLibrary *uncoveredByModule(StringRef Module) {
  if (const UncoveredLibrary *Found = uncoveredIndex().Modules.lookup(Module))
    return Found;
  return Module.contains('.') ? uncoveredByModule(Module.rsplit('.').first)
                              : nullptr;
}

const UncoveredLibrary *uncoveredBySymbol(StringRef Name) {
  for (const UncoveredLibrary &Each : uncoveredIndex().All)
    for (StringRef Prefix : Each.Prefixes)
      if (Name.starts_with_insensitive(Prefix))
        return &Each;
  return nullptr;
}

const UnreadFormat *unreadFormatOf(StringRef Path) {
  using Kind = UnreadFormat::Kind;
  static const auto ByExtension = [] {
    llvm::StringMap<UnreadFormat> Formats;
    Table(embedded::UnreadFiles).forEachRow([&](Row Fields) {
      for (StringRef Extension : hardware::list(Fields[1]))
        Formats[Extension] = {Fields[0],
                              Fields[2] == "text"     ? Kind::Text
                              : Fields[2] == "binary" ? Kind::Binary
                                                      : Kind::Always,
                              hardware::list(Fields[3])};
    });
    return Formats;
  }();
  StringRef Name = llvm::sys::path::filename(Path);
  auto Found = ByExtension.find(!Name.contains('.') ? "none"
                                : Name.rtrim(".0123456789").ends_with(".so")
                                    ? "so"
                                    : Name.rsplit('.').second.lower());
  return Found == ByExtension.end() ? nullptr : &Found->second;
}

} // namespace cudamigrate::catalog
