#include "checks/build/dialects/FileTrail.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

/// The text of a COMMAND of CMake, whose program is the first of \p Words.
static StringRef commandAt(const FileTrail &Trail,
                           ArrayRef<Layout::Item> Words) {
  Words = Words.take_until([&](const Layout::Item &Each) {
    return isOneOf(Trail.Build->text(Each.Text),
                   {"COMMAND", "DEPENDS", "MAIN_DEPENDENCY", "SOURCES"});
  });
  return Words.empty() ? ""
                       : Trail.Build->text(
                             {Words[0].Whole.Begin, Words.back().Whole.End});
}

static bool definitionHandlesFiles(const FileTrail &Trail, StringRef Function) {
  return llvm::any_of(Trail.Builds, [&](const SourceFile *Each) {
    if (Each->language() != Language::CMake)
      return false;
    std::string Text = Each->text().lower();
    return llvm::any_of(
        ArrayRef<StringRef>{"function", "macro"}, [&](StringRef Kind) {
          return hasName(Text, Kind, [&](StringRef Rest) {
            Rest = Rest.ltrim(" (");
            return Rest.take_while(isIdentifierByte) == Function &&
                   handlesFiles(Rest.split(("end" + Kind).str()).first);
          });
        });
  });
}

bool followCMake(FileTrail &Trail, const Layout::Statement &Line) {
  StringRef Text = Trail.Build->text(Line.Range);
  if (!Trail.mentions(Text) || Line.Is == Layout::Statement::Includes)
    return true;
  if (Line.assigns())
    return Trail.followAssignment(Line);
  bool IsDirectory = Trail.lacksFile(Text);
  ArrayRef<Layout::Item> Words = Trail.Places->wordsOf(Line);
  auto WordAt = [&](size_t At) {
    return At < Words.size() ? Trail.Build->text(Words[At].Text) : "";
  };
  if (!IsDirectory && Line.Name == "file" && WordAt(0) == "READ")
    Trail.noteReader("file(READ)", Text, /*Rewrites=*/true);
  for (size_t At = 0; !IsDirectory && At < Words.size(); ++At)
    if (WordAt(At) == "COMMAND") {
      StringRef Program = Trail.programIn(WordAt(At + 1), "find_program");
      Trail.noteReader(Program, commandAt(Trail, Words.drop_front(At + 1)),
                       catalog::ruleLists("rewrites-text", Program));
    }
  if (Line.Name == "file")
    return WordAt(0).starts_with("GLOB") && Trail.hold(WordAt(1));
  if (Line.Name == "list")
    return isOneOf(WordAt(0), {"REMOVE_ITEM", "REMOVE_DUPLICATES", "FILTER",
                               "SORT", "LENGTH"});
  if (Line.Name == "get_filename_component")
    return Trail.hold(WordAt(0), /*IsRead=*/true);
  if (hasName(Text, "COMMAND"))
    return Text.count("COMMAND ") == 1 && Trail.hasCompiler(Words, Line);
  if (hasName(Text, "FILE_SET") || hasName(Text, "PUBLIC_HEADER") ||
      handlesFiles(Text))
    return false;
  if (catalog::ruleLists("lists-sources", Line.Name))
    return !Trail.IsHeader || IsDirectory ||
           Trail.hold("SOURCES", /*IsRead=*/true);
  if (catalog::ruleLists("takes-directory", Line.Name) ||
      Line.Is == Layout::Statement::Enables)
    return true;
  // No compiler is given a header, so a function must want it for more.
  return !Trail.IsHeader && !definitionHandlesFiles(Trail, Line.Name);
}

} // namespace cudamigrate::build
