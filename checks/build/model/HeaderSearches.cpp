#include "checks/build/model/HeaderSearches.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/ToolNames.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

std::optional<HeaderSearch> headerSearchOf(const Command &Call) {
  if (Call.Shape != Form::Call ||
      !isOneOf(Call.Name, {"find_path", "find_file"}) ||
      isBorrowed(Call, Call.Name))
    return std::nullopt;
  HeaderSearch Search;
  std::vector<const Word *> *Into = &Search.Names;
  bool IsShort = true, IsVariable = false;
  for (const Word &Each : llvm::drop_begin(Call.Words)) {
    StringRef Text = Each.Text;
    Search.IsRequired |= Text == "REQUIRED";
    // The name after ENV is that of a variable, not of a directory.
    if (std::exchange(IsVariable, Text == "ENV") || IsVariable)
      continue;
    if (isOneOf(Text, {"NAMES", "HINTS", "PATHS", "PATH_SUFFIXES", "DOC",
                       "REQUIRED", "NO_CACHE", "NO_DEFAULT_PATH",
                       "NO_PACKAGE_ROOT_PATH", "NO_SYSTEM_ENVIRONMENT_PATH"}) ||
        Text.starts_with("NO_CMAKE_")) {
      IsShort = false;
      Into = Text == "NAMES"                     ? &Search.Names
             : Text == "PATH_SUFFIXES"           ? &Search.Suffixes
             : isOneOf(Text, {"HINTS", "PATHS"}) ? &Search.Directories
                                                 : nullptr;
    } else if (Into && Each.isLive()) {
      Into->push_back(&Each);
      Into = IsShort ? &Search.Directories : Into;
    }
  }
  return Search;
}

Origin placeOfDirectory(const Command &Call, const Word &Directory,
                        const BuildModel &Model) {
  if (Directory.origin())
    return Call.placeOf(Directory);
  const Program *Own = Model.readingOf(*Call.Where.File).Read;
  const Layout::Statement *Whole =
      Own ? Own->Places.statementAt(Call.Where.Range.Begin) : nullptr;
  if (Whole && Call.Where.File->text(Whole->Range).contains(Directory.Text))
    return Call.placeOf(Directory);

  std::vector<const SourceFile *> Files = Model.filesReadFrom(*Call.Root);
  Files.push_back(Call.Root);
  SmallVector<Origin> Assigned;
  for (const SourceFile *File : Files) {
    const Program *Read = File->text().contains(Directory.Text)
                              ? Model.readingOf(*File).Read
                              : nullptr;
    if (!Read)
      continue;
    for (const Layout::Statement &Each : Read->Places.Statements)
      if (size_t At = File->text(Each.Range).find(Directory.Text);
          Each.assigns() && At != StringRef::npos) {
        unsigned Begin = Each.Range.Begin + At;
        Assigned.push_back(
            {File, {Begin, unsigned(Begin + Directory.Text.size())}});
      }
  }
  return Assigned.size() == 1 ? Assigned.front() : Call.Where;
}

} // namespace cudamigrate::build
