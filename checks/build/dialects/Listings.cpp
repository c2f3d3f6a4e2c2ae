#include "checks/build/dialects/Listings.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "checks/core/FileSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cudamigrate::build {

namespace path = llvm::sys::path;

/// Only the statements before \p End count, so a chain of variables ends.
static bool isCompiler(const SourceFile &Build, const Layout &Places,
                       StringRef Word, unsigned End) {
  if (compilerCalled(Word) != Tool::Unknown)
    return true;
  if (!Word.starts_with("$"))
    return false;
  if (compilerInVariable(Word) != Tool::Unknown)
    return true;
  for (const Layout::Statement &Each : llvm::reverse(Places.Statements))
    if (Each.Range.Begin < End && Each.assigns() &&
        Each.Name == Word.trim("$(){}")) {
      ArrayRef<Layout::Item> Value =
          Places.wordsOf(Each).drop_while([&](const Layout::Item &First) {
            return isLauncher(Build.text(First.Text));
          });
      return !Value.empty() &&
             isCompiler(Build, Places, Build.text(Value[0].Text),
                        Each.Range.Begin);
    }
  return false;
}

static StringRef directoryOf(const SourceFile &File) {
  return path::parent_path(File.path());
}

/// Whether \p Text has one of the few commands with which CMake or Meson does
/// anything but build.
static bool handlesFiles(StringRef Text) {
  return llvm::any_of(catalog::ruleNames("handles-files"), [&](StringRef Name) {
    return hasName(StringRef(Text.lower()), Name, [](StringRef Rest) {
      return Rest.ltrim().starts_with("(");
    });
  });
}

/// Whether \p Key chooses when a workflow or a hook runs.
static bool isFilterKey(StringRef Key, const SourceFile &Yaml) {
  return path::filename(Yaml.path()).starts_with(".pre-commit-")
             ? isOneOf(Key, {"files", "exclude"})
             : isOneOf(Key, {"paths", "paths-ignore"});
}

static bool hasIncludeOption(StringRef Text) {
  for (size_t At = 0; (At = Text.find("-I", At)) != StringRef::npos; ++At)
    if (At == 0 || !isIdentifierByte(Text[At - 1]))
      return true;
  return false;
}

namespace {
class ListingFollower {
public:
  ListingFollower(const SourceFile &File, ArrayRef<StringRef> Directories,
                  ArrayRef<const SourceFile *> Builds)
      : File(File), Name(path::filename(File.path())),
        IsHeader(File.language() == Language::Header), Directories(Directories),
        Builds(Builds) {}

  Handling follow() && {
    for (const SourceFile *Each : Builds) {
      Holders.clear();
      Targets.clear();
      Start = Build = Each;
      if (!hasName(Each->text(), Name) &&
          !hasPatternFor(Each->text(), path::extension(Name)) &&
          !endsInDirectory(Each->text()))
        continue;
      if (!isAbove() &&
          !hasName(Each->text(), path::filename(directoryOf(File))))
        continue;
      // Make may read a variable above the line that sets it.
      for (size_t Known = SIZE_MAX;
           std::exchange(Known, Holders.size() + Targets.size()) !=
           Holders.size() + Targets.size();)
        for (const SourceFile *Other : Builds)
          if (Other == Start ||
              (sharesVariables(*Other) && holds(Other->text())))
            search(*Other);
      // A variable that nothing reads is meant for some tool.
      for (const auto &[Holder, IsRead] : Holders)
        Result.IsHandedOn |= !IsRead;
    }
    Result.IsOnlyCompiled &= !Result.IsHandedOn;
    return Result;
  }

private:
  bool sharesVariables(const SourceFile &Other) const {
    return !Holders.empty() && Other.language() == Start->language() &&
           Other.language() != Language::Yaml &&
           (!isEntry(Other.path()) || !isEntry(Start->path()) ||
            isWithin(Other.path(), directoryOf(*Start)) ||
            isWithin(Start->path(), directoryOf(Other)));
  }
  bool holds(StringRef Text) const {
    return llvm::any_of(
        Holders, [&](const auto &Each) { return hasName(Text, Each.first); });
  }

  /// Whether a path without directories in the current file may be the file's.
  bool isAbove() const {
    return !isEntry(Build->path()) ||
           isWithin(File.path(), directoryOf(*Build));
  }
  bool names(StringRef Text) const {
    return hasName(Text, Name) &&
           (isAbove() || Text.contains(("/" + Name).str()));
  }
  /// A pattern that takes the headers along with a source parts nothing.
  bool matches(StringRef Text) const {
    return hasPatternFor(Text, path::extension(Name)) &&
           (isAbove() || hasName(Text, path::filename(directoryOf(File)))) &&
           (IsHeader || !hasPatternFor(Text, ".h"));
  }
  bool endsInDirectory(StringRef Text) const {
    return isAbove() && llvm::any_of(Directories, [&](StringRef Directory) {
             return hasName(Text, Directory, [](StringRef Rest) {
               StringRef Next = Rest.ltrim("/*.");
               return Next.empty() ||
                      (StringRef(" \t\r\n\"');").contains(Next[0]));
             });
           });
  }
  bool mentions(StringRef Text) const {
    return holds(Text) || (Build == Start && (names(Text) || matches(Text) ||
                                              endsInDirectory(Text)));
  }

  void search(const SourceFile &Next) {
    Build = &Next;
    Language Lang = Next.language();
    if (Lang == Language::MSBuild || Lang == Language::CompileCommands ||
        (Lang == Language::Meson && !handlesFiles(Next.text())))
      return;
    unsigned Done = 0;
    if (Lang == Language::CMake || Lang == Language::Make ||
        Lang == Language::Shell) {
      auto [Code, IsNew] = Programs.try_emplace(&Next);
      if (IsNew)
        Code->second = read(Next, Lang);
      Places = &Code->second.Places;
      for (const Layout::Statement &Each : Places->Statements) {
        searchLines(Next.text().slice(Done, Each.Range.Begin));
        Done = std::max(Done, Each.Range.End);
        Result.IsHandedOn |= !understands(Each);
      }
    }
    searchLines(Next.text().drop_front(Done));
  }

  /// Of text in which no statement is followed, only a comment, a search path
  /// and a filter of a CI job are known to leave the file where it is.
  void searchLines(StringRef Text) {
    for (StringRef Line : llvm::split(Text, '\n')) {
      StringRef Bare = Line.trim().ltrim("- ");
      bool IsFilter =
          Build->language() == Language::Yaml &&
          (!Bare.contains(' ') || isFilterKey(Bare.split(':').first, *Build));
      bool IsDirectory = !names(Line) && !matches(Line);
      if (!Bare.starts_with("#") && !IsFilter && mentions(Line) &&
          !(IsDirectory &&
            (hasIncludeOption(Line) || hasName(Line, "include_dirs") ||
             hasName(Line, "include_directories") ||
             hasName(Line, "target_include_directories") ||
             Bare.starts_with("include ") || Line.contains("#include")))) {
        Result.IsOnlyCompiled = false;
        Result.IsHandedOn |= names(Line) && isBuildFile(Build->language());
      }
    }
  }

  bool hold(StringRef Holder, bool IsRead = false) {
    if (Holder.empty() || !llvm::all_of(Holder, isIdentifierByte))
      return false;
    Holders.try_emplace(Holder.str(), IsRead);
    return true;
  }

  bool understands(const Layout::Statement &Line) {
    StringRef Text = Build->text(Line.Range);
    Language Lang = Build->language();
    for (auto &[Holder, IsRead] : Holders)
      IsRead |= Line.Name != Holder && hasName(Text, Holder);
    if (Line.Is == Layout::Statement::Other && Lang == Language::Make &&
        Text.contains(':'))
      return understandsRule(Text);
    if (Line.Is == Layout::Statement::Runs && Lang != Language::CMake)
      return understandsCommands(Line);
    // In a script, the commands of a line have statements of their own.
    if (!mentions(Text) || Line.Is == Layout::Statement::Includes ||
        (Line.Is == Layout::Statement::Other && Lang == Language::Shell))
      return true;
    bool IsDirectory = !names(Text) && !matches(Text) && !holds(Text);
    if (Lang == Language::Make && hasName(Text, "shell") &&
        !Text.contains("shell find ") && !Text.contains("shell ls "))
      return false;
    if (Line.assigns())
      return makesObjects(Text) || Line.Name.empty() ||
             (IsDirectory && hasIncludeOption(Text)) ||
             hold(Line.Name, IsDirectory);
    return Lang == Language::CMake
               ? understandsCMake(Line, IsDirectory)
               : !hasName(Text, "eval") && !hasName(Text, "file");
  }

  static bool makesObjects(StringRef Text) {
    return llvm::any_of(ArrayRef<StringRef>{"=.", "%."},
                        [&](StringRef Start) {
                          return llvm::any_of(
                              llvm::drop_begin(llvm::split(Text, Start)),
                              [](StringRef Rest) {
                                return isOneOf(
                                    Rest.take_while(isIdentifierByte),
                                    {"o", "obj"});
                              });
                        }) ||
           Text.contains(" .o,") || Text.contains(",.o,");
  }

  bool understandsCMake(const Layout::Statement &Line, bool IsDirectory) {
    StringRef Text = Build->text(Line.Range);
    ArrayRef<Layout::Item> Words = Places->wordsOf(Line);
    auto WordAt = [&](size_t At) {
      return At < Words.size() ? Build->text(Words[At].Text) : "";
    };
    if (!IsDirectory && Line.Name == "file" && WordAt(0) == "READ")
      noteReader("file(READ)", Text);
    for (size_t At = 0; !IsDirectory && At < Words.size(); ++At)
      if (WordAt(At) == "COMMAND")
        noteReader(WordAt(At + 1), commandAt(Words.drop_front(At + 1)));
    if (Line.Name == "file")
      return WordAt(0).starts_with("GLOB") && hold(WordAt(1));
    if (Line.Name == "list")
      return isOneOf(WordAt(0), {"REMOVE_ITEM", "REMOVE_DUPLICATES", "FILTER",
                                 "SORT", "LENGTH"});
    if (Line.Name == "get_filename_component")
      return hold(WordAt(0), /*IsRead=*/true);
    if (hasName(Text, "COMMAND"))
      return Text.count("COMMAND ") == 1 && hasCompiler(Words, Line);
    if (hasName(Text, "FILE_SET") || hasName(Text, "PUBLIC_HEADER") ||
        handlesFiles(Text))
      return false;
    if (catalog::ruleLists("lists-sources", Line.Name))
      return !IsHeader || IsDirectory || hold("SOURCES", /*IsRead=*/true);
    if (catalog::ruleLists("takes-directory", Line.Name) ||
        Line.Is == Layout::Statement::Enables)
      return true;
    // No compiler is given a header, so a function must want it for more.
    return !IsHeader && !definitionHandlesFiles(Line.Name);
  }

  /// The text of a COMMAND of CMake, whose program is the first of \p Words.
  StringRef commandAt(ArrayRef<Layout::Item> Words) const {
    Words = Words.take_until([&](const Layout::Item &Each) {
      return isOneOf(Build->text(Each.Text),
                     {"COMMAND", "DEPENDS", "MAIN_DEPENDENCY", "SOURCES"});
    });
    return Words.empty()
               ? ""
               : Build->text({Words[0].Whole.Begin, Words.back().Whole.End});
  }

  /// The program that \p Word stands for, as far as this file spells it out.
  StringRef programIn(StringRef Word) const {
    if (Word.starts_with("$"))
      for (const Layout::Statement &Each : Places->Statements) {
        ArrayRef<Layout::Item> Value = Places->wordsOf(Each);
        StringRef Variable = Word.trim("$(){}");
        if (!(Each.assigns() && Each.Name == Variable) &&
            (Value.empty() || Each.Name != "find_program" ||
             Build->text(Value[0].Text) != Variable))
          continue;
        for (const Layout::Item &Part : Value)
          if (StringRef Program = path::filename(Build->text(Part.Text));
              catalog::ruleLists("rewrites-text", Program))
            return Program;
      }
    return path::filename(Word);
  }

  /// Notes that the command \p Text, which runs \p Word, may make something
  /// else of the file. A variable or a pattern may stand for other files, so it
  /// counts only for a program that is known to rewrite text.
  void noteReader(StringRef Word, StringRef Text) {
    StringRef Program = programIn(Word);
    bool Gets = names(Text) || getsFromRule(Text) ||
                ((matches(Text) || holds(Text)) &&
                 (Program == "file(READ)" ||
                  catalog::ruleLists("rewrites-text", Program)));
    if (Gets && Result.Reader.empty() && !Program.empty() &&
        (Build->language() == Language::CMake ||
         isWithin(File.path(), directoryOf(*Build))) &&
        (Program == "file(READ)" ||
         Program.find_first_of("$=()") == StringRef::npos) &&
        compilerCalled(Program) == Tool::Unknown &&
        !catalog::ruleLists("leaves-files", Program) &&
        !catalog::ruleLists("copies-files", Program))
      Result.Reader = Program;
  }

  bool definitionHandlesFiles(StringRef Function) const {
    return llvm::any_of(Builds, [&](const SourceFile *Each) {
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

  bool understandsRule(StringRef Rule) {
    auto [Made, Needed] = Rule.split(':');
    Current.clear();
    llvm::SplitString(Made, Current);
    SmallVector<StringRef> Prerequisites;
    llvm::SplitString(Needed, Prerequisites);
    bool TakesAnyFile = llvm::any_of(
        Prerequisites, [](StringRef Each) { return Each.ends_with("%"); });
    bool TakesFile = mentions(Needed) && !makesObjects(Needed);
    if (TakesFile || TakesAnyFile)
      Targets.insert(Current.begin(), Current.end());
    // A name that is computed from the file's may be that of a copy.
    return !(names(Made) || matches(Made) || holds(Made)) &&
           (!TakesFile || Needed.find_first_of(",:=") == StringRef::npos);
  }

  /// Whether \p Text reads the prerequisites of a rule that has the file.
  bool getsFromRule(StringRef Text) const {
    auto Reads = [&](char Sign) {
      return llvm::any_of(ArrayRef<StringRef>({"$", "$(", "${"}),
                          [&](StringRef Open) {
                            return Text.contains((Open + Twine(Sign)).str());
                          });
    };
    return Build->language() == Language::Make &&
           llvm::any_of(StringRef("<^+?|"), Reads) &&
           llvm::any_of(Current,
                        [&](StringRef Each) { return Targets.contains(Each); });
  }

  bool hasCompiler(ArrayRef<Layout::Item> Words,
                   const Layout::Statement &Line) const {
    return llvm::any_of(Words, [&](const Layout::Item &Word) {
      // Further on, a variable that holds a compiler may be an argument.
      bool IsProgram = &Word == Words.begin() ||
                       isLauncher(Build->text((&Word - 1)->Text).ltrim("@-+"));
      return isCompiler(*Build, *Places, Build->text(Word.Text).ltrim("@-+"),
                        IsProgram ? Line.Range.Begin : 0);
    });
  }

  bool understandsCommands(const Layout::Statement &Line) {
    auto Gets = [&](StringRef Text) {
      return mentions(Text) || getsFromRule(Text);
    };
    if (!Gets(Build->text(Line.Range)))
      return true;
    bool IsUnderstood = true;
    for (ArrayRef<Layout::Item> Rest = Places->wordsOf(Line); !Rest.empty();) {
      size_t Count = 1 + Rest.drop_back()
                             .take_until([&](const Layout::Item &Each) {
                               StringRef Text = Build->text(Each.Whole);
                               return Text.ends_with(";") ||
                                      isOneOf(Text, {"&&", "||", "|"});
                             })
                             .size();
      ArrayRef<Layout::Item> Words = Rest.take_front(Count);
      Rest = Rest.drop_front(Count);
      StringRef Text =
          Build->text({Words[0].Whole.Begin,
                       Rest.empty() ? Line.Range.End : Words.back().Whole.End});
      StringRef Program =
          path::filename(Build->text(Words[0].Text).ltrim("@-+"));
      if (!Gets(Text) || catalog::ruleLists("leaves-files", Program) ||
          (hasCompiler(Words, Line) && !hasName(Text, "-") &&
           !Text.contains("/dev/stdin")))
        continue;
      bool IsDirectory = !names(Text) && !matches(Text) && !getsFromRule(Text);
      if (IsDirectory && !holds(Text) &&
          catalog::ruleLists("takes-directory", Program))
        continue;
      IsUnderstood = false;
      noteReader(Build->text(Words[0].Text).ltrim("@-+"), Text);
    }
    return IsUnderstood;
  }

  const SourceFile &File;
  StringRef Name;
  bool IsHeader;
  ArrayRef<StringRef> Directories;
  ArrayRef<const SourceFile *> Builds;
  std::map<const SourceFile *, Program> Programs;
  Handling Result;

  /// The build file that mentions the file, and the one that is being searched.
  const SourceFile *Start = nullptr, *Build = nullptr;
  const Layout *Places = nullptr;
  /// The variables that hold the file, each with whether something reads it.
  std::map<std::string, bool> Holders;
  /// The targets that have it as a prerequisite; those of the last rule.
  llvm::StringSet<> Targets;
  SmallVector<StringRef> Current;
};
} // namespace

Handling handlingOf(const SourceFile &File, ArrayRef<StringRef> Directories,
                    ArrayRef<const SourceFile *> Builds) {
  return ListingFollower(File, Directories, Builds).follow();
}

} // namespace cudamigrate::build
