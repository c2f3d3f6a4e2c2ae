#include "checks/catalog/LibraryBuilds.h"
#include "checks/catalog/Stack.h"
#include "checks/catalog/Table.h"
#include "checks/core/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <string_view>

namespace cudamigrate::embedded {
extern const std::string_view StackMacros;
} // namespace cudamigrate::embedded

namespace cudamigrate::catalog {

LibraryVersion::LibraryVersion(const StackLibrary &Library, Release Number)
    : Library(&Library), Number(Number), Measured(Library.Measured.front()) {
  for (Release Each : Library.Measured)
    if (Each <= Number ||
        (Each.Major == Number.Major && Measured.Major != Number.Major))
      Measured = Each;
}

LibraryVersion LibraryVersion::oldestFor(const StackLibrary &Library,
                                         Release Toolkit) {
  std::optional<llvm::VersionTuple> Oldest = oldestBuild(Library.Name, Toolkit);
  return {Library,
          Oldest ? Release{Oldest->getMajor(), Oldest->getMinor().value_or(0)}
                 : Library.Measured.back()};
}

LibraryVersion LibraryVersion::target(const StackLibrary &Library,
                                      const Options &Opts) {
  auto Named = Opts.Libraries.find(Library.Key);
  return Named == Opts.Libraries.end() ? oldestFor(Library, Opts.To)
                                       : LibraryVersion(Library, Named->second);
}

std::string LibraryVersion::str() const {
  return (Library->Name + " " + Number.str()).str();
}

std::vector<LibraryVersion> LibraryVersion::earlier() const {
  std::vector<LibraryVersion> Versions;
  for (Release Each : llvm::reverse(Library->Measured))
    if (Each < Measured)
      Versions.emplace_back(*Library, Each);
  return Versions;
}

Entities LibraryVersion::find(StringRef Scope, StringRef Word) const {
  if (Scope.empty()) {
    Entities Forms = findEntities(Word);
    llvm::erase_if(Forms, [this](const Entity &Each) {
      return Each.Library != Library || !isUsable(Each.statusIn(Measured));
    });
    return Forms;
  }
  StringRef Joint = Scope.split('.').first == Library->Key ? "." : "::";
  for (StringRef Class : lineage(Scope))
    if (Entities Forms = find("", (Class + Joint + Word).str()); !Forms.empty())
      return Forms;
  return {};
}

SmallVector<StringRef, 4> LibraryVersion::lineage(StringRef Class) const {
  SmallVector<StringRef, 4> Classes{Class};
  for (size_t Done = 0; Done < Classes.size(); ++Done)
    for (const Entity &Each : find("", Classes[Done]))
      for (StringRef Next : llvm::split(Each.Type, ' '))
        if (Each.isType() && !Next.empty() &&
            !llvm::is_contained(Classes, Next))
          Classes.push_back(Next);
  return Classes;
}

std::optional<Entity> LibraryVersion::findLatest(StringRef Scope,
                                                 StringRef Word) const {
  Entities Forms = find(Scope, Word);
  for (const LibraryVersion &Old : earlier())
    if (Forms.empty())
      Forms = Old.find(Scope, Word);
  return Forms.empty() ? std::nullopt : std::optional(Forms.front());
}

std::optional<Loss>
LibraryVersion::lossOf(StringRef Scope, StringRef Word,
                       std::optional<size_t> Arguments) const {
  auto Fits = [&](const Entity &Form) {
    return !Arguments || Form.Kind != EntityKind::Method ||
           (Form.Required <= *Arguments &&
            *Arguments <= Form.parameters().size());
  };
  Entities Now = find(Scope, Word);
  if (llvm::any_of(Now, Fits) ||
      (!Scope.empty() && Scope != Library->Key && find("", Scope).empty()))
    return std::nullopt;
  Release Since = Measured;
  for (const LibraryVersion &Old : earlier()) {
    Entities Then = Old.find(Scope, Word);
    const Entity *Form = Now.empty() ? Then.begin() : llvm::find_if(Then, Fits);
    if (Form != Then.end())
      return Loss{*Form, Old.Measured, Since, !Now.empty()};
    Since = Old.Measured;
  }
  return std::nullopt;
}

SmallVector<std::int64_t, 3>
LibraryVersion::versionMacro(StringRef Name) const {
  SmallVector<StringRef, 4> Fields = Table(embedded::StackMacros).find(Name);
  SmallVector<std::int64_t, 3> Values;
  for (StringRef Text : llvm::split(
           Fields.empty() ? "" : valueSince(Fields.back(), Measured), ','))
    if (std::int64_t Value = 0; llvm::to_integer(Text, Value))
      Values.push_back(Value);
  if (Values.size() != 1 || Number == Measured)
    return Values;
  // Both libraries count a minor version as 100, and a patch below that.
  constexpr std::int64_t MinorWeight = 100;
  if (Name.ends_with("_VERSION"))
    return {(Values[0] / MinorWeight - Measured.Minor + Number.Minor) *
            MinorWeight};
  if (Name.contains("_MAJOR"))
    return {Number.Major};
  return {Name.contains("_MINOR") ? Number.Minor : 0};
}

} // namespace cudamigrate::catalog
