#include "checks/build/dialects/FileTrail.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

static bool makesObjects(StringRef Text) {
  return llvm::any_of(ArrayRef<StringRef>{"=.", "%."},
                      [&](StringRef Start) {
                        return llvm::any_of(
                            llvm::drop_begin(llvm::split(Text, Start)),
                            [](StringRef Rest) {
                              return isOneOf(Rest.take_while(isIdentifierByte),
                                             {"o", "obj"});
                            });
                      }) ||
         Text.contains(" .o,") || Text.contains(",.o,");
}

static bool followRule(FileTrail &Trail, StringRef Rule) {
  auto [Made, Needed] = Rule.split(':');
  Trail.Current.clear();
  llvm::SplitString(Made, Trail.Current);
  SmallVector<StringRef> Prerequisites;
  llvm::SplitString(Needed, Prerequisites);
  bool TakesAnyFile = llvm::any_of(
      Prerequisites, [](StringRef Each) { return Each.ends_with("%"); });
  bool TakesFile = Trail.mentions(Needed) && !makesObjects(Needed);
  if (TakesFile || TakesAnyFile)
    Trail.Targets.insert(Trail.Current.begin(), Trail.Current.end());
  // A name that is computed from the file's may be that of a copy.
  return Trail.lacksFile(Made) &&
         (!TakesFile || Needed.find_first_of(",:=") == StringRef::npos);
}

/// Whether \p Text reads the prerequisites of a rule that has the file.
static bool getsFromRule(const FileTrail &Trail, StringRef Text) {
  auto Reads = [&](char Sign) {
    return llvm::any_of(ArrayRef<StringRef>({"$", "$(", "${"}),
                        [&](StringRef Open) {
                          return Text.contains((Open + Twine(Sign)).str());
                        });
  };
  return llvm::any_of(StringRef("<^+?|"), Reads) &&
         llvm::any_of(Trail.Current, [&](StringRef Each) {
           return Trail.Targets.contains(Each);
         });
}

bool followMake(FileTrail &Trail, const Layout::Statement &Line) {
  StringRef Text = Trail.Build->text(Line.Range);
  if (Line.Is == Layout::Statement::Other && Text.contains(':'))
    return followRule(Trail, Text);
  if (Line.Is == Layout::Statement::Runs)
    return followCommands(Trail, Line, [&](StringRef Command) {
      return getsFromRule(Trail, Command);
    });
  if (!Trail.mentions(Text) || Line.Is == Layout::Statement::Includes)
    return true;
  if (hasName(Text, "shell") && !Text.contains("shell find ") &&
      !Text.contains("shell ls "))
    return false;
  if (Line.assigns())
    return makesObjects(Text) || Trail.followAssignment(Line);
  return !hasName(Text, "eval") && !hasName(Text, "file");
}

} // namespace cudamigrate::build
