#include "checks/build/dialects/FileTrail.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "checks/core/FileSystem.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

bool followCommands(FileTrail &Trail, const Layout::Statement &Line,
                    function_ref<bool(StringRef)> GetsOtherwise) {
  auto Gets = [&](StringRef Text) {
    return Trail.mentions(Text) || GetsOtherwise(Text);
  };
  if (!Gets(Trail.Build->text(Line.Range)))
    return true;
  bool IsUnderstood = true;
  for (ArrayRef<Layout::Item> Rest = Trail.Places->wordsOf(Line);
       !Rest.empty();) {
    size_t Count = 1 + Rest.drop_back()
                           .take_until([&](const Layout::Item &Each) {
                             StringRef Text = Trail.Build->text(Each.Whole);
                             return Text.ends_with(";") ||
                                    isOneOf(Text, {"&&", "||", "|"});
                           })
                           .size();
    ArrayRef<Layout::Item> Words = Rest.take_front(Count);
    Rest = Rest.drop_front(Count);
    StringRef Text = Trail.Build->text(
        {Words[0].Whole.Begin,
         Rest.empty() ? Line.Range.End : Words.back().Whole.End});
    StringRef Program =
        programCalled(Trail.Build->text(Words[0].Text).ltrim("@-+"));
    if (!Gets(Text) || catalog::ruleLists("leaves-files", Program) ||
        (Trail.hasCompiler(Words, Line) && !hasName(Text, "-") &&
         !Text.contains("/dev/stdin")))
      continue;
    bool IsDirectory =
        !Trail.names(Text) && !Trail.matches(Text) && !GetsOtherwise(Text);
    if (IsDirectory && !Trail.holds(Text) &&
        catalog::ruleLists("takes-directory", Program))
      continue;
    IsUnderstood = false;
    StringRef Reader =
        Trail.programIn(Trail.Build->text(Words[0].Text).ltrim("@-+"));
    if (isWithin(Trail.File.path(),
                 llvm::sys::path::parent_path(Trail.Build->path())))
      Trail.noteReader(Reader, Text,
                       catalog::ruleLists("rewrites-text", Reader),
                       GetsOtherwise(Text));
  }
  return IsUnderstood;
}

bool followShell(FileTrail &Trail, const Layout::Statement &Line) {
  if (Line.Is == Layout::Statement::Runs)
    return followCommands(Trail, Line, [](StringRef) { return false; });
  // The commands of a line have statements of their own.
  return !Line.assigns() || !Trail.mentions(Trail.Build->text(Line.Range)) ||
         Trail.followAssignment(Line);
}

} // namespace cudamigrate::build
