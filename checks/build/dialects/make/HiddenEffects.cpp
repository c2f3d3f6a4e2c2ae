#include "checks/build/dialects/make/HiddenEffects.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/CompilerCall.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

/// Whether \p Left, which may be computed, can come out as \p Name.
static bool mayBeNamed(StringRef Left, StringRef Name) {
  if (!Left.contains('$'))
    return Left == Name;
  size_t Last = Left.find_last_of(")}");
  if (Last == StringRef::npos || Last < Left.rfind('$'))
    Last = Left.rfind('$') + 1;
  return Name.starts_with(Left.split('$').first) &&
         Name.ends_with(Left.substr(Last + 1));
}

/// Whether a line of \p Text, once it is expanded, may assign \p Name.
static bool mayAssign(StringRef Text, StringRef Name) {
  return llvm::any_of(llvm::split(Text, '\n'), [&](StringRef Line) {
    StringRef Left = Line.split('=').first.rtrim(":+?! \t");
    return !Line.starts_with("\t") && Line.contains('=') &&
           mayBeNamed(Left.substr(Left.find_last_of(" \t,") + 1), Name);
  });
}

bool mayBeSetUnseen(const RunOrder &Order, StringRef Name) {
  std::vector<StringRef> Evaluated;
  for (const RunOrder::Step &Each : Order.steps()) {
    if (Each.Does->assigns() && Each.Does->Name != Name &&
        mayBeNamed(Each.Does->Name, Name))
      return true;
    std::vector<StringRef> Read = Each.reads();
    if (!llvm::is_contained(Read, "eval"))
      continue;
    for (StringRef Text : llvm::drop_begin(llvm::split(Each.text(), "eval"))) {
      if (mayAssign(Text, Name) || Text.starts_with(" $(shell") ||
          Text.starts_with(" $(file"))
        return true;
    }
    llvm::append_range(Evaluated, Read);
  }
  llvm::StringSet<> Templates = Order.sourcesOf(Evaluated);
  return llvm::any_of(Templates.keys(), [&](StringRef Template) {
    return Template != Name &&
           llvm::any_of(Order.assignmentsOf(Template), [&](size_t At) {
             const RunOrder::Step &Each = Order.steps()[At];
             return mayAssign(Each.Does->Sign.size()
                                  ? Each.File->text({Each.Does->Sign.End,
                                                     Each.Does->Range.End})
                                  : Each.text(),
                              Name);
           });
  });
}

bool followsSetupInOneShell(const RunOrder &Order, size_t At) {
  ArrayRef<RunOrder::Step> Steps = Order.steps();
  if (llvm::none_of(Steps, [](const RunOrder::Step &Each) {
        return Each.text().starts_with(".ONESHELL");
      }))
    return false;
  for (const RunOrder::Step &Each : llvm::reverse(Steps.take_front(At))) {
    // The head of the rule; a conditional within the recipe has no colon.
    if (Each.Does->Is != Layout::Statement::Runs) {
      if (Each.text().contains(':'))
        return false;
    } else if (!leavesShellAsItIs(Each.text().split(' ').first) &&
               !findCompiler(Order, Each)) {
      return true;
    }
  }
  return false;
}

/// Whether \p Assignment ends in the name of a POSIX shell, or has the path of
/// one that is not the project's.
static bool choosesSystemShell(StringRef Assignment) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Assignment, Words, " \t=,)");
  return llvm::any_of(Words, [&](const StringRef &Word) {
    StringRef Directory = llvm::sys::path::parent_path(Word);
    return languageRunBy(Word) == Language::Shell &&
           (Directory.empty()
                ? &Word == &Words.back()
                : Directory.starts_with("/") && Directory.ends_with("/bin"));
  });
}

bool runsPlainShell(const RunOrder &Order) {
  // These are for a Make without the functions of GNU's.
  auto IsForOtherMake = [](const RunOrder::Step &Each) {
    StringRef Text = Each.text();
    return Text.starts_with(".POSIX") || Text.starts_with(".if") ||
           Text.starts_with(".include") || Text.starts_with_insensitive("!if");
  };
  return llvm::none_of(Order.steps(), IsForOtherMake) &&
         Order.assignmentsOf("BASH_ENV").empty() &&
         llvm::all_of(Order.assignmentsOf(".SHELLFLAGS"),
                      [&](size_t At) {
                        return Order.steps()[At].text().ends_with("c");
                      }) &&
         llvm::all_of(Order.assignmentsOf("SHELL"), [&](size_t At) {
           return choosesSystemShell(Order.steps()[At].text());
         });
}

const RunOrder::Step *foreignShellIn(const RunOrder &Order) {
  for (size_t At : Order.assignmentsOf("SHELL")) {
    const RunOrder::Step &Each = Order.steps()[At];
    ArrayRef<Layout::Item> Words = Each.Places->wordsOf(*Each.Does);
    if (Each.reads().empty() && Each.Does->Is != Layout::Statement::Appends &&
        !Words.empty() && llvm::none_of(Words, [&](const Layout::Item &Word) {
          return languageRunBy(Each.File->text(Word.Text)) == Language::Shell;
        }))
      return &Each;
  }
  return nullptr;
}

} // namespace cudamigrate::build
