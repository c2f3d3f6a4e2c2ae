#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

/// What precedes the gcc, g++ or clang++ that ends \p Name, if one does.
static std::optional<StringRef> beforeHostCompiler(StringRef Name) {
  Name = Name.rtrim("0123456789.-");
  size_t Last = Name.find_last_of("-})\\\"'") + 1;
  if (!isOneOf(Name.substr(Last), {"gcc", "g++", "clang++"}))
    return std::nullopt;
  return Name.take_front(Last);
}

/// As aarch64-linux-gnu is.
static bool isTriplet(StringRef Text) {
  return catalog::ruleLists("target-machine", Text.split('-').first) &&
         llvm::any_of(llvm::split(Text, '-'), [](StringRef Part) {
           return catalog::ruleLists("target-system", Part);
         });
}

Tool compilerCalled(StringRef Path) {
  StringRef Name = Path.substr(Path.rfind('/') + 1);
  if (isOneOf(Name, {"nvcc", "nvcc.exe"}))
    return Tool::Nvcc;
  // A cross compiler has its target before its name, or a variable for that.
  std::optional<StringRef> Before = beforeHostCompiler(Name);
  // Of the others, only clang has a version without a dash before it.
  StringRef Bare = Name.rtrim("0123456789.");
  if (!Bare.consume_back("-") && Bare != "clang")
    Bare = Name;
  bool IsHost =
      (Before &&
       (!Before->ends_with("-") || Before->ends_with("}-") ||
        Before->ends_with(")-") || *Before == "-" || isTriplet(*Before))) ||
      isOneOf(Bare, {"c++", "cc", "clang", "cl", "cl.exe", "mpicxx", "mpic++",
                     "mpicc", "icpx"});
  return IsHost ? Tool::HostCompiler : Tool::Unknown;
}

std::optional<std::string> guessAboutCompiler(StringRef Path, size_t Begin) {
  size_t Start = Path.take_front(Begin).find_last_of("/\\ =;\"'") + 1;
  StringRef Name = Path.substr(Start);
  if (Start == Begin || compilerCalled(Name) == Tool::HostCompiler)
    return "";
  if (llvm::isAlnum(Path[Begin - 1]))
    return std::nullopt;
  return describeGuess(Name, Convention::CompilerWrapper);
}

Tool compilerInVariable(StringRef Reference) {
  StringRef Holds =
      Reference.starts_with("$")
          ? catalog::ruleValue("compiler-variable", Reference.trim("$(){}"))
          : "";
  return Holds.empty()     ? Tool::Unknown
         : Holds == "nvcc" ? Tool::Nvcc
                           : Tool::HostCompiler;
}

void noteStandIns(const Value &Script, llvm::StringSet<> &HoldNvcc) {
  for (const Piece &Each : Script.Pieces) {
    if (Each.Is != Piece::Choice)
      continue;
    bool OffersNvcc = llvm::any_of(*Each.Nested, [](const Value &Option) {
      return compilerCalled(StringRef(Option.text()).split(' ').first) ==
             Tool::Nvcc;
    });
    for (const Value &Option : *Each.Nested)
      if (OffersNvcc &&
          (Option.is(Piece::Unknown) || Option.is(Piece::Given)) &&
          compilerInVariable(Option.describe()) == Tool::Unknown)
        HoldNvcc.insert(Option.describe());
      else
        noteStandIns(Option, HoldNvcc);
  }
}

static void identifyByName(StringRef Name, Command &Line) {
  if (Line.Program = compilerInVariable(Name); Line.Program != Tool::Unknown)
    return;
  if (Line.guess(Name, Convention::NvccProgram)) {
    Line.GuessedProgram = Tool::Nvcc;
  } else if (Name.starts_with("${") &&
             Line.guess(Name, Convention::HostCompiler)) {
    Line.GuessedProgram = Tool::HostCompiler;
  } else if (beforeHostCompiler(Name)) {
    Line.Guesses.push_back(describeGuess(Name, Convention::CompilerWrapper));
    Line.GuessedProgram = Tool::HostCompiler;
  } else {
    return;
  }
  Line.ProgramGuess = Line.Guesses.back();
}

static Product productOf(const Command &Made) {
  for (const Word &Each : Made.Words) {
    if (isOneOf(Each.Text, {"-c", "-dc", "--compile", "--device-c", "-ptx",
                            "-cubin", "-fatbin", "-dlink", "-E", "-M"}))
      return Product::Object;
    if (isOneOf(Each.Text, {"-shared", "--shared"}))
      return Product::SharedLibrary;
    if (isOneOf(Each.Text, {"-lib", "--lib"}))
      return Product::StaticLibrary;
  }
  return Product::Executable;
}

bool isOutsideSystem(StringRef Path) {
  StringRef Directory = llvm::sys::path::parent_path(Path);
  return !Directory.empty() &&
         !(Directory.ends_with("/bin") && Directory.consume_front("/") &&
           isOneOf(Directory.split('/').first, {"bin", "usr", "opt", "nix"}));
}

StringRef programCalled(StringRef Path) {
  return Path.find_first_of("/$~\"'") == 0 || Path.contains('$')
             ? llvm::sys::path::filename(Path)
             : Path;
}

bool isLauncher(StringRef Program) {
  return isOneOf(Program,
                 {"sudo", "env", "time", "exec", "nice", "ccache", "sccache"});
}

/// A file of the project may do anything, so its name is no known program's.
static void takeForOwn(Command &Line) {
  Line.Name.insert(0, "./");
  if (Line.Program == Tool::Unknown)
    return;
  Line.GuessedProgram = std::exchange(Line.Program, Tool::Unknown);
  Line.ProgramGuess = describeGuess(Line.Name, Convention::ProgramVariable);
  Line.Guesses.push_back(Line.ProgramGuess);
}

static void findProgram(Command &Line, const llvm::StringSet<> &HoldNvcc,
                        function_ref<bool(StringRef)> IsOwn) {
  for (const Word &Each : Line.Words) {
    StringRef Text = StringRef(Each.Text).ltrim("@+");
    if (Text.starts_with("-") && !Line.Name.empty())
      return;
    StringRef Name = Text.substr(Text.rfind('/') + 1).ltrim('-');
    if (Text.contains('='))
      continue;
    if (isLauncher(Name)) {
      if (isOutsideSystem(Text.ltrim('-')))
        Line.Guesses.push_back(
            describeGuess(Text, Convention::ProgramVariable));
      continue;
    }
    Line.Program = HoldNvcc.contains(Name) ? Tool::Nvcc : compilerCalled(Name);
    // What comes before a compiler launches it, whatever its name suggests.
    bool Launches = &Each != &Line.Words.back() &&
                    compilerCalled(std::next(&Each)->Text) != Tool::Unknown;
    if (Line.Program == Tool::Unknown && !Launches)
      identifyByName(Name, Line);
    bool IsCompiler = Line.presumedProgram() != Tool::Unknown;
    if (Line.Name.empty() || IsCompiler) {
      Line.Name = Name.str();
      if (Each.isKnown() && Text.contains('/') && IsOwn(Text.ltrim('-')))
        takeForOwn(Line);
    }
    // A word that may be absent or empty leaves the next one to be the program.
    if (IsCompiler || (Each.isKnown() && !Each.has(Switched)))
      return;
  }
}

void identifyProgram(Command &Line, const llvm::StringSet<> &HoldNvcc,
                     function_ref<bool(StringRef)> IsOwn) {
  findProgram(Line, HoldNvcc, IsOwn);
  if (Line.presumedProgram() != Tool::Unknown)
    Line.Makes = productOf(Line);
}

bool startsBuild(StringRef Program) {
  return isOneOf(Program, {"pip", "pip3", "python", "python3", "cmake", "uv"});
}

} // namespace cudamigrate::build
