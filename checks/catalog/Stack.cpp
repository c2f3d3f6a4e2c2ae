#include "checks/catalog/Stack.h"
#include "checks/catalog/Table.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view StackNames, StackMacros, StackVersions,
    StackLibraries, StackLinkNames;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

ArrayRef<StackLibrary> stackLibraries() {
  static const std::vector<StackLibrary> All = [] {
    std::vector<StackLibrary> Parsed;
    Table(embedded::StackLibraries).forEachRow([&](Row Fields) {
      StackLibrary &Library = Parsed.emplace_back(
          StackLibrary{Fields[0],
                       Fields[1],
                       Fields[2],
                       Fields[3],
                       SmallVector<StringRef>(Fields.drop_front(4)),
                       {}});
      StringRef Listed = Table(embedded::StackVersions).find(Fields[0]).back();
      for (StringRef Version : llvm::split(Listed, ' '))
        Library.Measured.push_back(Release::parse(Version).value_or(Release()));
    });
    return Parsed;
  }();
  return All;
}

const StackLibrary *findStackLibrary(StringRef Name) {
  for (const StackLibrary &Each : stackLibraries())
    if (Each.Key.equals_insensitive(Name))
      return &Each;
  return nullptr;
}

/// In the order of EntityKind.
static constexpr StringLiteral EntityKinds[] = {
    "namespace", "class", "enum",     "alias", "enumerator", "function",
    "method",    "field", "variable", "macro", "header",     "library"};

StringRef Entity::kindName() const { return EntityKinds[size_t(Kind)]; }

static Entity parseEntity(Row Fields) {
  auto Kind = EntityKind(llvm::find(EntityKinds, Fields[2]) - EntityKinds);
  unsigned Required = 0;
  llvm::to_integer(Fields[5], Required);
  return {Fields[0], findStackLibrary(Fields[1]),
          Kind,      Fields[3],
          Fields[4], Required,
          Fields[6], Fields[7]};
}

StringRef Entity::word() const {
  return Kind == EntityKind::Header ? Name
                                    : Name.substr(Name.find_last_of(":.") + 1);
}

StringRef Entity::scope() const {
  return Name.drop_back(word().size()).rtrim(":.");
}

SmallVector<StringRef> Entity::parameters() const {
  SmallVector<StringRef> Types;
  Parameters.split(Types, '|', -1, /*KeepEmpty=*/false);
  return Types;
}

StringRef Entity::bareType() const {
  StringRef Bare = Type;
  Bare.consume_front("const ");
  return Bare.split(' ').first;
}

Status Entity::statusIn(Release Measured) const {
  StringRef Value = valueSince(Timeline, Measured);
  if (Value.empty())
    return Status::Absent;
  return Value == "deprecated" ? Status::Deprecated : Status::Present;
}

Entities findEntities(StringRef Name) {
  Entities Forms;
  for (StringRef Text : {embedded::StackNames, embedded::StackLinkNames})
    Table(Text).rowsOf(Name).forEachRow(
        [&](Row Fields) { Forms.push_back(parseEntity(Fields)); });
  return Forms;
}

void forEachEntity(StringRef Prefix, function_ref<void(const Entity &)> Visit) {
  Table(embedded::StackNames)
      .rowsStartingWith(Prefix)
      .forEachRow([&](Row Fields) { Visit(parseEntity(Fields)); });
}

void forEachEndedEntity(function_ref<void(const Entity &)> Visit) {
  static const std::vector<Entity> Ended = [] {
    std::vector<Entity> Forms;
    for (StringRef Text : {embedded::StackNames, embedded::StackLinkNames})
      for (StringRef Line : llvm::split(Text, '\n'))
        if (Line.ends_with(":absent"))
          Table(Line).forEachRow(
              [&](Row Fields) { Forms.push_back(parseEntity(Fields)); });
    return Forms;
  }();
  llvm::for_each(Ended, Visit);
}

const StackLibrary *libraryOfHeader(StringRef Name) {
  for (const StackLibrary &Library : stackLibraries())
    if (Name.starts_with(Library.HeaderPrefix))
      for (const Entity &Each : findEntities(Name))
        if (Each.Kind == EntityKind::Header)
          return &Library;
  return nullptr;
}

const StackLibrary *libraryOfVersionMacro(StringRef Name) {
  static const auto ByName = [] {
    llvm::StringMap<const StackLibrary *> Libraries;
    Table(embedded::StackMacros).forEachRow([&](Row Fields) {
      Libraries[Fields[0]] = findStackLibrary(Fields[1]);
    });
    return Libraries;
  }();
  return ByName.lookup(Name);
}

} // namespace cudamigrate::catalog
