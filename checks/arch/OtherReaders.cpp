#include "checks/arch/OtherReaders.h"
#include "checks/arch/Support.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/model/BuildModel.h"
#include "checks/build/model/FlowInBuild.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/cxx/prefilter/Words.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::arch {

static StringRef baseName(const SourceFile &File) {
  return llvm::sys::path::filename(File.path());
}

static build::TextChange changeFor(const build::BuildModel &Build) {
  return {/*HasOtherLetters=*/false, oldestTarget(Build.options().To).str()};
}

static bool onlyPrints(const build::Command &Line) {
  return Line.Shape == build::Form::Run &&
         (Line.Name == "echo" || Line.Name == "printf");
}

/// Whether the number at \p At of \p Whole is a target: by itself in a list, or
/// in the value of an option for targets.
static bool isTargetAt(const build::Command &In, const build::Word &Whole,
                       size_t At) {
  static const llvm::Regex Target("^((sm|compute|lto)_)?[0-9.]+[af]?(-real|-"
                                  "virtual|\\+PTX)?$|^[A-Z][a-z]+");
  constexpr StringLiteral Separators = " \t;,=:[]()\"'\\>";
  StringRef Text = Whole.Text;
  StringRef Before = Text.take_front(Text.find_last_of(Separators, At) + 1);
  StringRef Name =
      Text.slice(Before.size(), Text.find_first_of(Separators, At));
  StringRef Field = Before.substr(Before.find_last_of(" \t;:") + 1);
  StringRef Option = Field.split('=').first.ltrim("\"'");
  if (!Target.match(Name) || Whole.Holds == catalog::Content::Definitions ||
      suggests(Whole.Key, Convention::Definitions))
    return false;
  if (Field.contains('='))
    return (In.Shape == build::Form::Run &&
            In.Program == build::Tool::Unknown) ||
           Option == "arch" || Option == "code" ||
           catalog::ruleLists("architecture-flag", Option);
  return In.Shape != build::Form::Run || !llvm::isDigit(Name[0]);
}

std::string
OtherReaders::doubtAboutWords(ArrayRef<const Entry *> Changing) const {
  std::string Doubt;
  auto Judge = [&](const build::Command &In, const build::Word &Each,
                   const build::Word::Part &Part, const Entry &Listed) {
    bool Takes =
        In.Shape == build::Form::Target || In.Shape == build::Form::Setting ||
        In.Program == build::Tool::Nvcc ||
        llvm::any_of(Listed.Mentions,
                     [&](const Mention &One) { return One.Reaches == &In; });
    size_t At = Part.InText.Begin;
    if (Part.Spelled.Range.size() == Part.InText.size())
      At += Listed.offset() - Part.Spelled.Range.Begin;
    if (!Takes || !isTargetAt(In, Each, At))
      Doubt = "the number also goes into '" + Each.Text + "' for '" + In.Name +
              "', so check what becomes of that";
  };
  const SourceFile &File = Changing[0]->file();
  Build.forEachLiveWordFrom(
      File, [&](const build::Command &In, const build::Word &Each) {
        if (!Doubt.empty() || onlyPrints(In))
          return;
        for (const build::Word::Part &Part : Each.Parts)
          for (const Entry *Listed : Changing)
            if (Part.Spelled.File == &File &&
                Part.Spelled.Range.contains(Listed->offset()))
              Judge(In, Each, Part, *Listed);
      });
  return Doubt;
}

/// Whether \p File has \p Variable other than to give it a value.
static bool readsVariable(const SourceFile &File, StringRef Variable) {
  return build::hasName(File.text(), Variable,
                        std::not_fn(build::startsAssignment));
}

static bool mayExport(const SourceFile &File, StringRef Variable) {
  return llvm::any_of(llvm::split(File.text(), '\n'), [&](StringRef Line) {
    return Line.trim() == "export" || Line.contains("EXPORT_ALL") ||
           Line.contains("set -a") ||
           (build::hasName(Line, Variable) &&
            (Line.contains("ENV{") || Line.contains("declare -x") ||
             suggests(Line, Convention::Exports)));
  });
}

/// Whether one command of \p Reader has both the name of \p Read and \p Word. A
/// module of Python may get the text in another statement.
static bool namesTogether(const SourceFile &Reader, const SourceFile &Read,
                          StringRef Word) {
  StringRef Text = Reader.text(), Name = baseName(Read);
  if (Reader.language() == Language::Python)
    return Text.contains(Word) &&
           (Text.contains(Name) ||
            (Name.consume_back(".py") &&
             build::hasName(Text, ("import " + Name).str())));
  bool IsNumber = Word.size() > 1 && Word[0] == '_' && llvm::isDigit(Word[1]);
  for (size_t Begin = 0, End = 0; End != StringRef::npos; Begin = End + 1) {
    for (End = Text.find('\n', Begin);
         End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\");)
      End = Text.find('\n', End + 1);
    StringRef Line = Text.slice(Begin, End);
    if (Line.contains(Word) && build::hasName(Line, Name) &&
        !Line.ltrim().starts_with("#"))
      return true;
    // A file that includes it has a variable everywhere. "_60" is none.
    if (build::hasName(Line, Name) && !IsNumber &&
        llvm::is_contained({"include", "source", "."},
                           Line.ltrim(" \t-").take_until([](char Each) {
                             return Each == ' ' || Each == '(';
                           })))
      return readsVariable(Reader, Word);
  }
  return false;
}

using Files = std::vector<const SourceFile *>;

static const SourceFile *templateWith(cxx::SourceIndex &Index,
                                      StringRef Variable) {
  auto Fills = [&](const SourceFile &File) {
    return File.text().contains(("@" + Variable + "@").str()) ||
           ((File.path().ends_with(".in") || !isBuildFile(File.language())) &&
            File.text().contains(("${" + Variable + "}").str()));
  };
  return Index.rememberAs<const SourceFile *>("template with " + Variable, [&] {
    Files All = Index.filesMentioning(Index.save(Variable));
    llvm::append_range(All, cxx::otherTextsWith(Index, Variable));
    auto Found = llvm::find_if(
        All, [&](const SourceFile *Each) { return Fills(*Each); });
    return Found == All.end() ? nullptr : *Found;
  });
}

/// A build file that one of \p Inside fills in with \p Variable; or null.
static const SourceFile *configuredWith(const build::BuildModel &Build,
                                        cxx::SourceIndex &Index,
                                        ArrayRef<const SourceFile *> Inside,
                                        StringRef Variable) {
  for (const SourceFile *File : Inside) {
    if (Build.languageOf(*File) != Language::CMake ||
        !File->text().contains_insensitive("configure_file"))
      continue;
    const build::Program *Code = Build.readingOf(*File).Read;
    if (!Code)
      continue;
    for (const build::Layout::Statement &Each : Code->Places.Statements)
      if (File->text(Each.Range).starts_with_insensitive("configure_file"))
        for (const SourceFile *Other : cxx::otherTextsWith(Index, Variable))
          if (!llvm::is_contained(Inside, Other) &&
              build::hasName(File->text(Each.Range), baseName(*Other)) &&
              Other->text().contains(("${" + Variable + "}").str()))
            return Other;
  }
  return nullptr;
}

/// Whether \p Reader has a path that may lead to its namesake \p Read.
static bool hasPathTo(const SourceFile &Reader, const SourceFile &Read) {
  StringRef Text = Reader.text(), Name = baseName(Read);
  return &Reader != &Read && build::hasName(Text, Name, [&](StringRef Rest) {
    StringRef Way = Text.drop_back(Rest.size() + Name.size());
    Way = Way.substr(Way.find_last_of(" \t\n\"'()}<=") + 1);
    // Only what follows a variable is known.
    Way = Way.starts_with("$") ? Way.substr(Way.find('/')) : Way;
    StringRef Below = Way.ltrim("./");
    return !Way.empty() && !Rest.starts_with(".") &&
           (Below.empty()
                ? Reader.path().starts_with(Read.path().drop_back(Name.size()))
                : Read.path().ends_with(("/" + Below + Name).str()));
  });
}

/// The build files for which namesTogether() holds. One of the same name as
/// \p Read means itself, unless a directory comes before the name.
static Files filesNaming(cxx::SourceIndex &Index, const SourceFile &Read,
                         StringRef Word) {
  StringRef Name = baseName(Read);
  Files Naming = Index.rememberAs<Files>("naming " + Name + " " + Word, [&] {
    Files Found = cxx::otherTextsNaming(Index, Name.split('.').first);
    llvm::erase_if(Found, [&](const SourceFile *Each) {
      return !isBuildFile(Each->language()) ||
             (baseName(*Each) == Name &&
              !Each->text().contains(("/" + Name).str())) ||
             !namesTogether(*Each, Read, Word);
    });
    return Found;
  });
  llvm::erase_if(Naming, [&](const SourceFile *Each) {
    return baseName(*Each) == Name && !hasPathTo(*Each, Read);
  });
  return Naming;
}

/// A file that spells a name which the toolkit makes of \p Target, as
/// `k.compute_70.ptx` for a file that it keeps or extracts; or null.
static const SourceFile *fileWithProductOf(cxx::SourceIndex &Index,
                                           const std::string &Target) {
  return Index.rememberAs<const SourceFile *>(
      "product of " + Target, [&]() -> const SourceFile * {
        for (StringRef Prefix : {"compute_", "sm_"}) {
          StringRef Word = Index.save((Prefix + Target).str());
          Files All = Index.filesMentioning(Word);
          llvm::append_range(All, cxx::otherTextsWith(Index, Word));
          for (const SourceFile *Each : All)
            if (Each->text().contains(("." + Word + ".").str()))
              return Each;
        }
        return nullptr;
      });
}

/// Whether \p Each hands the target \p Name to a program that is not known to
/// compile or to start a build, and may look for its code in what was built.
static bool asksForTarget(const build::Command &In, const build::Word &Each,
                          StringRef Name) {
  StringRef Text = Each.Text;
  return Each.isLive() && build::hasName(Text, Name) &&
         (!Text.contains('=') ||
          (Text.starts_with("-") && !Text.starts_with("-D") &&
           !Text.contains("code="))) &&
         !onlyPrints(In);
}

/// A file that looks for the code of \p Target with any tool; or null.
static const SourceFile *fileThatInspects(const build::BuildModel &Build,
                                          cxx::SourceIndex &Index,
                                          const std::string &Target) {
  return Index.rememberAs<const SourceFile *>(
      "inspects " + Target, [&]() -> const SourceFile * {
        for (StringRef Prefix : {"compute_", "sm_"}) {
          StringRef Name = Index.save((Prefix + Target).str());
          for (const SourceFile *Each : cxx::otherTextsWith(Index, Name))
            if (build::grepsFor(Each->text(), Name))
              return Each;
          for (const build::Command &In : Build.commands())
            if (In.Shape == build::Form::Run &&
                In.presumedProgram() == build::Tool::Unknown)
              for (const build::Word &Each : In.Words)
                if (Each.origin().File && asksForTarget(In, Each, Name))
                  return Each.origin().File;
        }
        return nullptr;
      });
}

/// A variable leaves its build through a template, through the environment, or
/// to a file that names one of the build's.
const SourceFile *
OtherReaders::readerOutside(ArrayRef<const SourceFile *> Inside,
                            StringRef Variable) const {
  if (const SourceFile *Template = templateWith(Index, Variable))
    return Template;
  if (const SourceFile *Template =
          configuredWith(Build, Index, Inside, Variable))
    return Template;
  bool IsExported = false;
  for (const SourceFile *Setter : Inside) {
    if (!build::hasName(Setter->text(), Variable))
      continue;
    IsExported |= mayExport(*Setter, Variable);
    // What another build includes is followed with that build.
    for (const SourceFile *Each : filesNaming(Index, *Setter, Variable))
      if (!llvm::is_contained(Inside, Each) &&
          !llvm::is_contained(Build.filesReadFrom(*Each), Setter))
        return Each;
  }
  if (!IsExported)
    return nullptr;
  for (const SourceFile *Each : Index.filesMentioning(Index.save(Variable)))
    if (Each->text().contains(("\"" + Variable + "\"").str()))
      return Each;
  for (const SourceFile *Each : cxx::otherTextsWith(Index, Variable))
    if (!llvm::is_contained(Inside, Each) && readsVariable(*Each, Variable))
      return Each;
  return nullptr;
}

const SourceFile *OtherReaders::readerInBuild(const SourceFile &Root,
                                              build::Carriers Known) const {
  std::vector<const SourceFile *> Files = Build.filesReadFrom(Root);
  Files.push_back(&Root);
  if (const SourceFile *Reader =
          build::followFlowThrough(Files, Build, {}, Known, changeFor(Build)))
    return Reader;
  for (StringRef Carrier : Known)
    if (const SourceFile *Reader = build::spellingOfCarrier(Carrier) == Carrier
                                       ? readerOutside(Files, Carrier)
                                       : nullptr)
      return Reader;
  return nullptr;
}

std::string OtherReaders::doubtAbout(ArrayRef<const Entry *> Changing) const {
  if (Changing.empty())
    return "";
  if (std::string Doubt = doubtAboutWords(Changing); !Doubt.empty())
    return Doubt;
  auto Blame = [](const SourceFile &File) {
    return ("'" + baseName(File) +
            "' does more with this list than pass it to a compiler, so check "
            "what it does with the new one")
        .str();
  };
  if (Files Users = Index.filesMentioning("__CUDA_ARCH_LIST__"); !Users.empty())
    return Blame(*Users[0]);
  for (const Entry *Each : Changing)
    if (const SourceFile *User =
            fileWithProductOf(Index, Each->Mentions[0].Target.str()))
      return ("'" + baseName(*User) +
              "' names a file after this target, so check that it is still "
              "made")
          .str();
  for (const Entry *Each : Changing)
    if (const SourceFile *User =
            fileThatInspects(Build, Index, Each->Mentions[0].Target.str()))
      return ("'" + baseName(*User) +
              "' gives this target to another tool, so check that it needs no "
              "code for it")
          .str();
  const SourceFile &Home = Changing[0]->file();
  std::vector<build::Origin> Numbers;
  llvm::SetVector<const SourceFile *> Roots;
  for (const Entry *Each : Changing)
    for (const Mention &One : Each->Mentions) {
      if (!llvm::is_contained(Numbers, One.Number))
        Numbers.push_back(One.Number);
      Roots.insert(One.Reaches->Root);
    }
  build::Carriers Known;
  auto [Lang, Code] = Build.readingOf(Home);
  if (!Code ||
      !build::followFlow(*Code, Home, Lang, Numbers, Known, changeFor(Build)))
    return Blame(Home);
  for (const Entry *Each : Changing)
    for (const SourceFile *Other :
         filesNaming(Index, Home, "_" + Each->Mentions[0].Target.str()))
      if (!llvm::is_contained(Build.filesReadFrom(*Other), &Home))
        return Blame(*Other);
  // A build that includes the file may test the list and compile nothing.
  for (StringRef Carrier : Known)
    for (const SourceFile *Other : filesNaming(Index, Home, Carrier))
      if (llvm::is_contained(Build.filesReadFrom(*Other), &Home))
        Roots.insert(Other);
  // In a tree of samples, hundreds of files set a list of the same name.
  for (const SourceFile *Root : Roots)
    if (const auto *Reader = Index.rememberAs<const SourceFile *>(
            "reader of " + llvm::join(Known, "\n") + " from " + Root->path(),
            [&] { return readerInBuild(*Root, Known); }))
      return Blame(*Reader);
  return "";
}

} // namespace cudamigrate::arch
