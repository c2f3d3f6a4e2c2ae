#include "checks/build/dialects/shell/NestedBuilds.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace {
/// How a build tool is told its entry and its variables. Lists are parted by
/// blanks.
struct BuildTool {
  StringLiteral Programs;
  Language Lang;
  StringLiteral Entries;
  StringLiteral DirectoryOptions, FileOptions;
  /// What stands before NAME=value, in that word or as the one before.
  StringLiteral SetOption;
  /// The scope of the variables that it sets so, and of the environment's.
  StringLiteral Scope;
  /// Whether a bare NAME=value sets one, and wins over the entry's own.
  bool Overrides = false;
};
} // namespace

static constexpr BuildTool BuildTools[] = {
    {"cmake ccmake cmake3 cmake_command", Language::CMake, "CMakeLists.txt",
     "-S", "", "-D", GlobalPrefix},
    {"make gmake", Language::Make, "GNUmakefile makefile Makefile",
     "-C --directory", "-f --file", "", "", /*Overrides=*/true},
    {"meson", Language::Meson, "meson.build", "", "", "-D", GlobalPrefix},
    {"docker podman", Language::Dockerfile, "Dockerfile Containerfile", "",
     "-f --file", "--build-arg", ""},
    {"pip pip3 uv", Language::Python, "setup.py", "", "", "", GlobalPrefix},
};

static bool isListed(StringRef List, StringRef Wanted) {
  return !Wanted.empty() && llvm::is_contained(llvm::split(List, ' '), Wanted);
}

static Value valueOf(const Word &Spelled) {
  Value Whole;
  for (const Word::Part &Each : Spelled.Parts) {
    StringRef Text =
        StringRef(Spelled.Text).slice(Each.InText.Begin, Each.InText.End);
    Whole += Each.IsKnown ? Value::of(Text, Each.Spelled)
                          : Value::unknown(Text.trim("${}"));
  }
  return std::move(Whole).marked(
      Spelled.Marks & (Switched | VersionGuarded | Doubtful | Guessed));
}

/// Adds a variable. One that is set again behind a switch has both values.
static void give(Launch &To, Launch::Variable New) {
  auto Old = llvm::find_if(To.Variables, [&](const Launch::Variable &Each) {
    return Each.Name == New.Name;
  });
  if (Old == To.Variables.end())
    To.Variables.push_back(std::move(New));
  else if (New.Held.marks() & Switched)
    Old->Held = Value::choice({Old->Held, New.Held});
  else
    *Old = std::move(New);
}

/// Adds the variable of NAME=value or NAME:TYPE=value, if \p Set is that.
static void giveAssigned(Launch &To, const Word &Set, StringRef Scope,
                         bool IsFixed = false) {
  size_t Equals = Set.Text.find('=');
  StringRef Name = StringRef(Set.Text).substr(0, Equals).split(':').first;
  if (Equals != std::string::npos && !Name.empty() && Name[0] != '-')
    give(To, {(Scope + Name).str(),
              valueOf(Set.slice(Equals + 1)).trimmed("\"'"), IsFixed});
}

static Value valueOfSetting(const Command &Setting) {
  std::vector<Value> Words;
  for (const Word &Each : Setting.Words)
    Words.push_back(valueOf(Each));
  return join(Words, Value::of(" "));
}

/// The words of \p Line from its program on.
static ArrayRef<Word> fromProgram(const Command &Line) {
  return ArrayRef(Line.Words).drop_while([](const Word &Each) {
    return StringRef(Each.Text).contains('=') || isLauncher(Each.Text);
  });
}

/// Puts the environment of \p Line before the variables that \p To has.
static void giveEnvironment(Launch &To, const Command &Line,
                            ArrayRef<const Command *> Settings,
                            StringRef Scope) {
  std::vector<Launch::Variable> Stronger = std::exchange(To.Variables, {});
  // Each of a tree's directories may set the same variable.
  llvm::MapVector<StringRef, std::vector<Value>> Options;
  for (const Command *Each : Settings) {
    Value Held = valueOfSetting(*Each);
    if (!(Held.marks() & Switched))
      Options[Each->Name].clear();
    Options[Each->Name].push_back(std::move(Held));
  }
  for (const auto &[Name, Held] : Options)
    give(To, {(Scope + Name).str(), Value::choice(Held)});
  for (const Word &Each :
       ArrayRef(Line.Words).drop_back(fromProgram(Line).size()))
    giveAssigned(To, Each, Scope);
  for (Launch::Variable &Each : Stronger)
    give(To, std::move(Each));
}

/// Scripts are as often run from a directory above their own.
static const SourceFile *findUpwards(const Value &Path, const Command &Line,
                                     BuildTree &Tree) {
  std::string Text = Path.text();
  return Tree.Paths.find(Text[0] == '/' || Text[0] == UnknownByte
                             ? Path
                             : Value::unknown() + Value::of("/") + Path,
                         Line.Directory);
}

static std::optional<Launch> scriptWith(const Command &Line,
                                        ArrayRef<const Command *> Environment,
                                        BuildTree &Tree) {
  ArrayRef<Word> Words = fromProgram(Line);
  if (Words.empty())
    return std::nullopt;
  Language Lang = languageRunBy(Words[0].Text);
  auto IsScript = [&] {
    return Lang == Language::Shell || Lang == Language::Python;
  };
  // An unknown program, such as $(PYTHON), may be an interpreter too.
  if (IsScript() || (Words[0].Parts.size() == 1 && !Words[0].isKnown()))
    Words = Words.drop_front().drop_while([](const Word &Each) {
      return isOneOf(Each.Text, {"-e", "-x", "-u"});
    });
  else if (!StringRef(Words[0].Text).contains('/'))
    return std::nullopt;
  const SourceFile *File =
      Words.empty() ? nullptr : findUpwards(valueOf(Words[0]), Line, Tree);
  if (File && !IsScript())
    Lang = File->language();
  if (!File || !IsScript())
    return std::nullopt;

  Launch Made{File, Lang, {}};
  std::vector<Value> Arguments;
  for (const Word &Each : Words)
    Arguments.push_back(valueOf(Each));
  if (Lang == Language::Python) {
    give(Made, {"sys.argv", Value::list(Arguments)});
  } else {
    give(Made, {"*", Value::list(ArrayRef(Arguments).drop_front())});
    // Those that it lacks are empty, so that their defaults hold.
    Arguments.resize(10, Value::of(""));
    for (auto [I, Each] : llvm::enumerate(Arguments))
      give(Made, {std::to_string(I), Each});
  }
  giveEnvironment(Made, Line, Environment,
                  Lang == Language::Python ? GlobalPrefix : "");
  return Made;
}

std::optional<Launch> scriptRunBy(const Command &Line, BuildTree &Tree) {
  return scriptWith(Line, {}, Tree);
}

/// The options in CMAKE_ARGS="-DA=1 -DB=2" or pip's -Ccmake.args=-DA=1.
static std::vector<Word> optionsForCMake(const Word &Holder) {
  size_t Begin = Holder.Text.find("=-D");
  StringRef Name = StringRef(Holder.Text).take_front(Begin);
  Name.consume_front("-C");
  if (Begin == std::string::npos || Name.starts_with("-D") ||
      !suggests(Name, Convention::CMakeProgram))
    return {};
  return Holder.slice(Begin + 1).split(" ");
}

/// The tool whose arguments \p Line holds.
static const BuildTool *toolOf(const Command &Line) {
  if (llvm::any_of(Line.Words, [](const Word &Each) {
        return !optionsForCMake(Each).empty();
      }))
    return &BuildTools[0];
  StringRef Spelled = StringRef(Line.Name).trim("${}");
  std::string Program = Spelled == Line.Name ? Line.Name : Spelled.lower();
  if (Line.Shape == Form::Run &&
      (Spelled == Line.Name ||
       isWholly(Spelled, Convention::BuildToolVariable)))
    for (const BuildTool &Each : BuildTools)
      if (isListed(Each.Programs, Program))
        return &Each;
  // As in setup(cmake_args=...), CMAKE_ARGS and a preset.
  bool IsForCMake = Line.Root->language() == Language::CMakePresets ||
                    suggests(Line.Name, Convention::CMakeProgram) ||
                    llvm::any_of(Line.Words, [](const Word &Each) {
                      return suggests(Each.Key, Convention::CMakeProgram);
                    });
  return IsForCMake ? &BuildTools[0] : nullptr;
}

/// The value of one of \p Options at the start of \p Words, in any spelling.
static std::optional<Word> optionValue(StringRef Options,
                                       ArrayRef<Word> Words) {
  for (StringRef Option : llvm::split(Options, ' ')) {
    StringRef Rest = Words[0].Text;
    if (Option.empty() || !Rest.consume_front(Option))
      continue;
    if (Rest.empty() && Words.size() > 1)
      return Words[1];
    if (!Option.starts_with("--") || Rest.consume_front("="))
      return Words[0].slice(Words[0].Text.size() - Rest.size());
  }
  return std::nullopt;
}

static const SourceFile *entryOf(const BuildTool &Started, const Command &Line,
                                 const Word *Entered, BuildTree &Tree) {
  std::optional<Word> Directory, File;
  for (ArrayRef<Word> Rest = Line.Words; !Rest.empty();
       Rest = Rest.drop_front()) {
    if (auto Named = optionValue(Started.DirectoryOptions, Rest))
      Directory = Named;
    if (auto Named = optionValue(Started.FileOptions, Rest))
      File = Named;
  }
  // Where it runs is seldom known, so the likeliest places are tried in turn.
  std::vector<Value> Places;
  for (const Word *Each :
       {Directory ? &std::as_const(*Directory) : nullptr, Entered})
    if (Each)
      Places.push_back(valueOf(*Each) + Value::of("/"));
  if (!Directory || !Directory->isKnown())
    Places.emplace_back();
  for (const Value &Place : Places)
    for (StringRef Name : llvm::split(Started.Entries, ' '))
      if (const SourceFile *Found = findUpwards(
              Place + (File ? valueOf(*File) : Value::of(Name)), Line, Tree))
        return Found;
  return nullptr;
}

std::optional<Launch> buildStartedBy(const Command &Line,
                                     ArrayRef<const Command *> Environment,
                                     const Word *Entered, BuildTree &Tree) {
  if (Line.Shape == Form::Run)
    if (std::optional<Launch> Script = scriptWith(Line, Environment, Tree))
      return Script;
  const BuildTool *Started = toolOf(Line);
  const SourceFile *Entry =
      Started ? entryOf(*Started, Line, Entered, Tree) : nullptr;
  if (!Entry)
    return std::nullopt;

  Launch Made{Entry, Started->Lang, {}};
  if (Line.Root->language() == Language::CMakePresets)
    give(Made, {globalName(Line.Name), valueOfSetting(Line)});
  for (ArrayRef<Word> Rest = Line.Shape == Form::Run ? fromProgram(Line)
                                                     : ArrayRef(Line.Words);
       !Rest.empty(); Rest = Rest.drop_front())
    if (std::optional<Word> Set = Started->Overrides
                                      ? Rest[0]
                                      : optionValue(Started->SetOption, Rest))
      giveAssigned(Made, *Set, Started->Scope, Started->Overrides);
  for (const Word &Holder : Line.Words)
    for (const Word &Option : optionsForCMake(Holder))
      if (std::optional<Word> Set = optionValue(Started->SetOption, Option))
        giveAssigned(Made, *Set, Started->Scope);
  // A container does not inherit the environment.
  if (Line.Shape == Form::Run && Started->Lang != Language::Dockerfile)
    giveEnvironment(Made, Line, Environment, Started->Scope);
  return Made;
}

} // namespace cudamigrate::build
