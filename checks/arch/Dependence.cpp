#include "checks/arch/Dependence.h"
#include "checks/build/dialects/Keys.h"
#include "checks/build/dialects/Positions.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/cmake/CMakeParameters.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace cudamigrate::arch {

static StringRef numberOf(const Entry &Each) {
  return Each.file().text(Each.Mentions[0].Number.Range);
}

/// Whether \p File has \p Name other than to set it. In a tree of samples,
/// hundreds of files each set a list of the same name.
static bool mayRead(const build::BuildModel &Build, const SourceFile &File,
                    StringRef Name) {
  const build::Program *Code = Build.readingOf(File).Read;
  auto SetsIt = [&](const build::Layout::Statement &Each) {
    return Each.Is == build::Layout::Statement::Sets && Each.Name == Name &&
           File.text(Each.Range).count(Name) == 1;
  };
  return Code && build::hasName(File.text(), Name) &&
         File.text().count(Name) > static_cast<size_t>(llvm::count_if(
                                       Code->Places.Statements, SetsIt));
}

/// Whether \p Test holds in the file of \p Going, or in another of its builds.
static bool
anyReader(const build::BuildModel &Build, cxx::SourceIndex &Index,
          const Entry &Going,
          function_ref<bool(const SourceFile &, const build::Program &,
                            build::ListOfItem)>
              Test) {
  build::ListOfItem List{"", Going.Mentions[0].Number};
  if (Going.Statement && Going.Statement->assigns() &&
      Going.Statement->Is != build::Layout::Statement::Loops)
    List.Name = Going.Statement->Name;
  llvm::SetVector<const SourceFile *> Files;
  Files.insert(&Going.file());
  llvm::SmallPtrSet<const SourceFile *, 2> Roots;
  for (const Mention &One : Going.Mentions) {
    if (!One.Reaches)
      continue;
    if (One.Reaches->Where)
      Files.insert(One.Reaches->Where.File);
    if (const SourceFile *Root = One.Reaches->Root;
        Root && !List.Name.empty() && Roots.insert(Root).second) {
      Files.insert(Root);
      const auto &Readers = Index.rememberAs<std::vector<const SourceFile *>>(
          "readers of " + List.Name + " from " + Root->path(), [&] {
            std::vector<const SourceFile *> All = Build.filesReadFrom(*Root);
            llvm::erase_if(All, [&](const SourceFile *Each) {
              return !mayRead(Build, *Each, List.Name);
            });
            return All;
          });
      Files.insert(Readers.begin(), Readers.end());
    }
  }
  return llvm::any_of(Files, [&](const SourceFile *File) {
    const build::Program *Code = Build.readingOf(*File).Read;
    return Code && Test(*File, *Code, List);
  });
}

bool holdsPosition(const build::BuildModel &Build, cxx::SourceIndex &Index,
                   const Entry &Going, bool LeavesOne) {
  if (Going.Statement && Going.Items &&
      Going.Items->List->Is == build::Layout::List::Words &&
      Build.languageOf(Going.file()) == Language::CMake &&
      build::isBoundByPosition(*Going.Statement, Going.Items->First, Build))
    return true;
  // A subscript of a dictionary is a key.
  if (Going.Statement &&
      Going.file()
          .text({Going.Statement->Range.Begin, Going.offset()})
          .contains("= {"))
    return false;
  // The items of a list all go the same way.
  unsigned Start =
      Going.Items ? Going.Items->List->range().Begin : Going.offset();
  return anyReader(
      Build, Index, Going,
      [&](const SourceFile &File, const build::Program &Code,
          build::ListOfItem List) {
        return Index.remember(
            File.path() + " reads by position " + Going.file().path() + ":" +
                Twine(Start) + (LeavesOne ? " to one" : ""),
            [&] { return build::isReadByPosition(Code, List, LeavesOne); });
      });
}

bool lacksEntryFor(const build::BuildModel &Build, cxx::SourceIndex &Index,
                   const Entry &Going, StringRef New) {
  return anyReader(Build, Index, Going,
                   [&](const SourceFile &, const build::Program &Code,
                       build::ListOfItem List) {
                     return build::hasEntryFor(Code, List, numberOf(Going)) &&
                            !build::hasEntryFor(Code, List, New);
                   });
}

static bool isNameByte(char Each) {
  return llvm::isAlnum(Each) || StringRef("_.-").contains(Each);
}

/// The name around \p Number in \p Whole, if other text is joined to it there.
static StringRef nameAround(const build::Word &Whole, build::Origin Number) {
  static const llvm::Regex OnlyTarget(
      "^((sm|compute|lto)_?)?[0-9.]+[af]?(-real|-virtual)?$");
  StringRef Text = Whole.Text;
  for (const build::Word::Part &Each : Whole.Parts) {
    if (Each.Spelled.File != Number.File ||
        !build::covers(Each.Spelled.Range, Number.Range) ||
        Each.Spelled.Range.size() != Each.InText.size())
      continue;
    size_t Begin =
        Each.InText.Begin + Number.Range.Begin - Each.Spelled.Range.Begin;
    size_t End = Begin;
    while (Begin > 0 && isNameByte(Text[Begin - 1]))
      --Begin;
    while (End < Text.size() && (isNameByte(Text[End]) || Text[End] == '/'))
      ++End;
    StringRef Name = Text.slice(Begin, End);
    Name.consume_front("-D");
    if (!Whole.isVerbatim(Begin, End) && !OnlyTarget.match(Name))
      return Name;
  }
  return "";
}

std::string nameFormedOf(const build::BuildModel &Build, const Entry &Going,
                         bool IsReplaced) {
  std::set<StringRef> Names;
  build::Origin Number = Going.Mentions[0].Number;
  Build.forEachLiveWordFrom(
      *Number.File, [&](const build::Command &, const build::Word &Each) {
        Names.insert(nameAround(Each, Number));
      });
  Names.erase("");
  for (StringRef Name : Names)
    for (Language Lang :
         {Language::C, Language::Cxx, Language::Cuda, Language::Header,
          Language::CMake, Language::Make, Language::Python, Language::Shell,
          Language::Dockerfile, Language::Meson})
      for (const SourceFile *File : Build.filesIn(Lang))
        if (build::hasName(File->text(), Name) ||
            (IsReplaced && build::hasName(File->path(), Name)))
          return Name.str();
  return "";
}

/// A variable such as `TILE_70` that \p Text reads by a computed name, as
/// `$(TILE_$(SM))`, and that has no like for \p New; or empty.
static std::string variableOnlyFor(StringRef Text, StringRef Variable,
                                   StringRef Old, StringRef New) {
  std::string Found;
  build::hasName(Text, Variable, [&](StringRef Rest) {
    StringRef Before = Text.drop_back(Rest.size() + Variable.size());
    if (!Before.consume_back("$(") && !Before.consume_back("${"))
      return false;
    StringRef Stem = Before.substr(Before.find_last_of("({") + 1);
    if (!Stem.empty() && llvm::all_of(Stem, isNameByte) &&
        build::hasName(Text, (Stem + Old).str(), build::startsAssignment) &&
        !build::hasName(Text, (Stem + New).str()))
      Found = (Stem + Old).str();
    return !Found.empty();
  });
  return Found;
}

std::string failureWithout(const Entry &Going, StringRef New) {
  StringRef Text = Going.file().text(), Old = numberOf(Going);
  std::string Target = Going.Mentions[0].Target.str();
  for (StringRef Prefix : {".compute_", ".sm_"})
    if (llvm::any_of(llvm::split(Text, '\n'),
                     [&](StringRef Line) {
                       return Line.contains((Prefix + Target + ".").str()) &&
                              !Line.ltrim().starts_with("#");
                     }) &&
        Text.contains("-keep"))
      return "the build uses a file that nvcc keeps for this target";
  if (!Going.Statement || !Going.Statement->assigns() ||
      Going.Statement->Name.empty())
    return "";
  StringRef List = Going.Statement->Name;
  // Python raises an error for an item that is not there.
  if (build::hasName(Text, List, [&](StringRef Rest) {
        return (Rest.consume_front(".remove(") ||
                Rest.consume_front(".index(")) &&
               Rest.split(')').first.trim("\"' ") == Old;
      }))
    return "the script looks this item up in the list";
  std::string Variable =
      New.empty() ? "" : variableOnlyFor(Text, List, Old, New);
  return Variable.empty()
             ? ""
             : "the build reads '" + Variable +
                   "' for this item, and has no such variable for " + New.str();
}

/// The macro that \p Each defines, if its value is made of \p Number.
static StringRef macroGiven(const build::Command &In, const build::Word &Each,
                            build::Origin Number) {
  StringRef Name = StringRef(Each.Text).split('=').first;
  bool Defines = Name.consume_front("-D")
                     ? In.Shape != build::Form::Run ||
                           In.presumedProgram() != build::Tool::Unknown
                     : Each.Holds == catalog::Content::Definitions ||
                           suggests(Each.Key, Convention::Definitions);
  bool HasNumber =
      Defines && llvm::any_of(Each.Parts, [&](const build::Word::Part &Part) {
        return Part.Spelled.File == Number.File &&
               build::covers(Part.Spelled.Range, Number.Range);
      });
  return HasNumber && StringRef(Each.Text).contains('=') ? Name : "";
}

/// Adds the macros that a template, or a line which writes a header, gives the
/// value of \p Variable, other than in a string.
static void addMacrosWrittenOf(StringRef Variable, const SourceFile &File,
                               std::set<StringRef> &Names) {
  if (!File.text().contains(Variable))
    return;
  for (StringRef Line : llvm::split(File.text(), '\n')) {
    auto [Before, Rest] = Line.split("define ");
    auto [Name, Value] = Rest.ltrim().split(' ');
    Value = Value.ltrim();
    if (Before.contains('#') &&
        (Value.starts_with("@") || Value.starts_with("$")) &&
        Value.ltrim("@$({").take_while([](char Each) {
          return llvm::isAlnum(Each) || Each == '_';
        }) == Variable)
      Names.insert(Name);
  }
}

std::optional<NumberMacro> macroMatchedBy(const build::BuildModel &Build,
                                          const Entry &Going) {
  std::set<StringRef> Names;
  build::Origin Number = Going.Mentions[0].Number;
  Build.forEachLiveWordFrom(
      *Number.File, [&](const build::Command &In, const build::Word &Each) {
        Names.insert(macroGiven(In, Each, Number));
      });
  if (Going.Statement && Going.Statement->assigns() &&
      !Going.Statement->Name.empty()) {
    addMacrosWrittenOf(Going.Statement->Name, Going.file(), Names);
    for (const SourceFile *File : Build.filesIn(Language::Header))
      if (File->path().ends_with(".in"))
        addMacrosWrittenOf(Going.Statement->Name, *File, Names);
  }
  Names.erase("");
  for (StringRef Name : Names)
    for (Language Lang :
         {Language::C, Language::Cxx, Language::Cuda, Language::Header})
      for (const SourceFile *File : Build.filesIn(Lang)) {
        if (!build::hasName(File->text(), Name))
          continue;
        if (llvm::any_of(llvm::split(File->text(), '\n'), [&](StringRef Line) {
              return Line.ltrim().starts_with("#") &&
                     build::hasName(Line, Name) &&
                     (Line.contains("==") || Line.contains("!="));
            }))
          return NumberMacro{Name, File};
      }
  return std::nullopt;
}

} // namespace cudamigrate::arch
