#include "checks/build/dialects/script/ListedNames.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

/// Whether the script takes all its names, other than to look one up or to
/// fill in a text.
static bool listsOwnNames(const SourceFile &File) {
  return llvm::any_of(
      ArrayRef<StringRef>{"globals", "locals", "vars", "dir"},
      [&](StringRef Name) {
        return hasName(File.text(), Name, [&](StringRef Rest) {
          StringRef Before =
              File.text().drop_back(Rest.size() + Name.size()).rtrim(' ');
          return Rest.consume_front("()") && !Rest.starts_with("[") &&
                 !Rest.starts_with(".get(") && !Before.ends_with(".") &&
                 !Before.ends_with("%") && !Before.ends_with("format(**");
        });
      });
}

/// Whether \p User takes all the names of \p Module, which it imports or runs.
static bool listsNamesOf(const SourceFile &User, StringRef Module) {
  StringRef Text = User.text();
  if (!hasName(Text, Module))
    return false;
  std::string Own = llvm::Regex::escape(Module), Names = Own;
  if (SmallVector<StringRef, 2> Alias;
      llvm::Regex("import [^\n]*" + Own + " as ([[:alnum:]_]+)")
          .match(Text, &Alias))
    Names += ("|" + Alias[1]).str();
  std::string Whole = "([[:alnum:]_]+\\.)*(" + Names + ")";
  return llvm::Regex("(vars|dir|getmembers)\\(" + Whole + "[,)]|(" + Names +
                     ")\\.__dict__|(run_path|run_module|exec)\\([^\n]*" + Own)
             .match(Text) ||
         (Text.contains((Module + " import *").str()) && listsOwnNames(User));
}

bool namesAreListed(const SourceFile &File, const BuildModel &Model) {
  return listsOwnNames(File) ||
         llvm::any_of(
             Model.filesIn(Language::Python), [&](const SourceFile *User) {
               return User != &File &&
                      listsNamesOf(*User, llvm::sys::path::stem(File.path()));
             });
}

} // namespace cudamigrate::build
