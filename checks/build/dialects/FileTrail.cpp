#include "checks/build/dialects/FileTrail.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/catalog/Rules.h"
#include "checks/core/FileSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace path = llvm::sys::path;

/// Whether \p Word may be the path of a program of the project, whose name then
/// tells nothing. \p Builds has its scripts.
static bool mayBeOwn(StringRef Word, ArrayRef<const SourceFile *> Builds) {
  StringRef Directory = path::parent_path(Word);
  return !Directory.empty() && !Word.starts_with("/") &&
         ((!Word.contains('$') && path::filename(Directory) != "bin") ||
          llvm::any_of(Builds, [&](const SourceFile *Each) {
            return path::filename(Each->path()) == path::filename(Word);
          }));
}

static bool keepsText(StringRef Program) {
  return compilerCalled(Program) != Tool::Unknown ||
         catalog::ruleLists("leaves-files", Program) ||
         catalog::ruleLists("copies-files", Program);
}

/// Only the statements before \p End count, so a chain of variables ends.
/// They may include one of \p Others.
static bool isCompiler(const SourceFile &Build, const Layout &Places,
                       StringRef Word, unsigned End,
                       ArrayRef<const SourceFile *> Others) {
  if (compilerCalled(Word) != Tool::Unknown)
    return !mayBeOwn(Word, Others);
  if (!Word.starts_with("$"))
    return false;
  if (compilerInVariable(Word) != Tool::Unknown)
    return true;
  StringRef Variable = Word.trim("$(){}");
  for (const Layout::Statement &Each : llvm::reverse(Places.Statements)) {
    if (Each.Range.Begin >= End)
      continue;
    if (Each.assigns() && Each.Name == Variable) {
      ArrayRef<Layout::Item> Value =
          Places.wordsOf(Each).drop_while([&](const Layout::Item &First) {
            return isLauncher(Build.text(First.Text));
          });
      return !Value.empty() &&
             isCompiler(Build, Places, Build.text(Value[0].Text),
                        Each.Range.Begin, Others);
    }
    if (Each.Is != Layout::Statement::Includes)
      continue;
    auto Setters =
        llvm::make_filter_range(Others, [&](const SourceFile *Other) {
          return Other->language() == Build.language() &&
                 hasName(Build.text(Each.Range),
                         path::filename(Other->path())) &&
                 hasName(Other->text(), Variable, startsAssignment);
        });
    if (!Setters.empty())
      return llvm::all_of(Setters, [&](const SourceFile *Other) {
        return isCompiler(*Other, read(*Other, Other->language()).Places, Word,
                          Other->text().size(), {});
      });
  }
  return false;
}

bool handlesFiles(StringRef Text) {
  return llvm::any_of(catalog::ruleNames("handles-files"), [&](StringRef Name) {
    return hasName(StringRef(Text.lower()), Name, [](StringRef Rest) {
      return Rest.ltrim().starts_with("(");
    });
  });
}

bool hasIncludeOption(StringRef Text) {
  for (size_t At = 0; (At = Text.find("-I", At)) != StringRef::npos; ++At)
    if (At == 0 || !isIdentifierByte(Text[At - 1]))
      return true;
  return false;
}

FileTrail::FileTrail(const SourceFile &File, ArrayRef<StringRef> Directories,
                     ArrayRef<const SourceFile *> Builds)
    : File(File), Name(path::filename(File.path())),
      IsHeader(File.language() == Language::Header), Directories(Directories),
      Builds(Builds) {}

bool FileTrail::isAbove() const {
  return !isEntry(Build->path()) ||
         isWithin(File.path(), path::parent_path(Build->path()));
}

bool FileTrail::names(StringRef Text) const {
  return hasName(Text, Name) &&
         (isAbove() || Text.contains(("/" + Name).str()));
}

// A pattern that takes the headers along with a source parts nothing.
bool FileTrail::matches(StringRef Text) const {
  return hasPatternFor(Text, path::extension(Name)) &&
         (isAbove() ||
          hasName(Text, path::filename(path::parent_path(File.path())))) &&
         (IsHeader || !hasPatternFor(Text, ".h"));
}

bool FileTrail::holds(StringRef Text) const {
  return llvm::any_of(
      Holders, [&](const auto &Each) { return hasName(Text, Each.first); });
}

bool FileTrail::endsInDirectory(StringRef Text) const {
  return isAbove() && llvm::any_of(Directories, [&](StringRef Directory) {
           return hasName(Text, Directory, [](StringRef Rest) {
             StringRef Next = Rest.ltrim("/*.");
             return Next.empty() ||
                    (StringRef(" \t\r\n\"');").contains(Next[0]));
           });
         });
}

bool FileTrail::mentions(StringRef Text) const {
  return holds(Text) || (Build == Start && (names(Text) || matches(Text) ||
                                            endsInDirectory(Text)));
}

bool FileTrail::hold(StringRef Holder, bool IsRead) {
  if (Holder.empty() || !llvm::all_of(Holder, isIdentifierByte))
    return false;
  Holders.try_emplace(Holder.str(), IsRead);
  return true;
}

bool FileTrail::hasCompiler(ArrayRef<Layout::Item> Words,
                            const Layout::Statement &Line) const {
  return llvm::any_of(Words, [&](const Layout::Item &Word) {
    // Further on, a variable that holds a compiler may be an argument.
    bool IsProgram = &Word == Words.begin() ||
                     isLauncher(Build->text((&Word - 1)->Text).ltrim("@-+"));
    return isCompiler(*Build, *Places, Build->text(Word.Text).ltrim("@-+"),
                      IsProgram ? Line.Range.Begin : 0, Builds);
  });
}

bool FileTrail::followAssignment(const Layout::Statement &Line) {
  StringRef Text = Build->text(Line.Range);
  bool IsDirectory = lacksFile(Text);
  return Line.Name.empty() || (IsDirectory && hasIncludeOption(Text)) ||
         hold(Line.Name, IsDirectory);
}

StringRef FileTrail::programIn(StringRef Word, StringRef Finder) const {
  if (Word.starts_with("$"))
    for (const Layout::Statement &Each : Places->Statements) {
      ArrayRef<Layout::Item> Value = Places->wordsOf(Each);
      StringRef Variable = Word.trim("$(){}");
      if (!(Each.assigns() && Each.Name == Variable) &&
          (Value.empty() || Finder.empty() || Each.Name != Finder ||
           Build->text(Value[0].Text) != Variable))
        continue;
      for (const Layout::Item &Part : Value)
        if (StringRef Program = path::filename(Build->text(Part.Text));
            catalog::ruleLists("rewrites-text", Program))
          return Program;
    }
  StringRef Program = path::filename(Word);
  if (keepsText(Program) && mayBeOwn(Word, Builds))
    return Word;
  return Program.find_first_of("$=()") == StringRef::npos ? Program : "";
}

void FileTrail::noteReader(StringRef Program, StringRef Text, bool Rewrites,
                           bool GetsFromRule) {
  bool Gets = names(Text) || GetsFromRule ||
              ((matches(Text) || holds(Text)) && Rewrites);
  if (Gets && Result.Reader.empty() && !Program.empty() &&
      (Program.contains('/') || !keepsText(Program)))
    Result.Reader = Program;
}

} // namespace cudamigrate::build
