#include "checks/build/dialects/shell/HereDocuments.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace {
/// One command of a pipeline, as it is spelled.
struct SpelledCommand {
  explicit SpelledCommand(StringRef Text) {
    SmallVector<StringRef> All;
    llvm::SplitString(Text, All, " \t\r\n\\");
    for (size_t At = 0; At < All.size(); ++At) {
      StringRef Word = All[At];
      size_t Sign = Word.find_first_of("<>");
      StringRef Plain = Word.take_front(Sign).trim("\"'()");
      bool IsChannel = Sign == 1 && llvm::isDigit(Word[0]);
      bool Launches =
          Words.empty() &&
          (Plain.contains('=') || Plain.starts_with("-") || isLauncher(Plain));
      if (!Plain.empty() && !IsChannel && !Launches)
        Words.push_back(Plain);
      if (Sign == StringRef::npos)
        continue;
      StringRef Target = Word.substr(Sign).ltrim("<>-");
      if (Target.empty() && At + 1 < All.size())
        Target = All[++At];
      if (Word[Sign] == '>' && !IsChannel)
        Output = Target.trim("\"'");
    }
  }

  StringRef program() const {
    return Words.empty() ? "" : programCalled(Words[0]);
  }

  /// From the program on, without redirections.
  SmallVector<StringRef> Words;
  StringRef Output;
};
} // namespace

static bool isShellProgram(StringRef Word) {
  return languageRunBy(Word) == Language::Shell;
}

static bool submitsJob(StringRef Program) {
  return isOneOf(Program, {"sbatch", "qsub", "bsub"});
}

static bool hasShortOption(ArrayRef<StringRef> Words, char Letter) {
  return llvm::any_of(Words, [&](StringRef Each) {
    return Each.starts_with("-") && !Each.starts_with("--") &&
           Each.contains(Letter);
  });
}

/// \p Arguments from the first on that is neither an option nor the value of
/// one that ends in one of the letters \p TakeValue.
static ArrayRef<StringRef> fromOperand(ArrayRef<StringRef> Arguments,
                                       StringRef TakeValue) {
  while (!Arguments.empty() && Arguments[0].starts_with("-")) {
    bool HasValue = Arguments.size() > 1 && !Arguments[0].starts_with("--") &&
                    TakeValue.contains(Arguments[0].back());
    Arguments = Arguments.drop_front(HasValue ? 2 : 1);
  }
  return Arguments;
}

static bool shellReadsInput(ArrayRef<StringRef> Arguments) {
  ArrayRef<StringRef> Operands = fromOperand(Arguments, "oO");
  ArrayRef<StringRef> Options = Arguments.drop_back(Operands.size());
  return !hasShortOption(Options, 'c') && !hasShortOption(Options, 'n') &&
         (Operands.empty() || Operands[0] == "/dev/stdin" ||
          hasShortOption(Options, 's'));
}

/// What \p Taker does with \p Document on its standard input.
static DocumentUse useAsInput(const SpelledCommand &Taker, StringRef Document) {
  StringRef Program = Taker.program();
  ArrayRef<StringRef> Words = Taker.Words;
  if (submitsJob(Program) ||
      (Program == "ssh" &&
       fromOperand(Words.drop_front(), "BbcDEeFIiJLlmOopQRSWw").size() == 1))
    return {Language::Shell, true};
  if (languageRunBy(Program) == Language::Make &&
      (llvm::is_contained(Words, "-") || llvm::is_contained(Words, "-f-")))
    return {Language::Make, true};
  ArrayRef<StringRef> Shell = Words.drop_until(isShellProgram);
  if (Shell.empty())
    return {Program.starts_with("$") && hasName(Document, "nvcc")
                ? Language::Shell
                : Language::Other};
  if (!shellReadsInput(Shell.drop_front()))
    return {};
  // A container gets the input only if it is told to.
  ArrayRef<StringRef> Before = Words.drop_back(Shell.size());
  return {Language::Shell,
          Before.empty() ||
              isOneOf(Program,
                      {"ssh", "srun", "chroot", "singularity", "apptainer"}) ||
              (isOneOf(Program, {"docker", "podman", "kubectl"}) &&
               (hasShortOption(Before, 'i') ||
                llvm::is_contained(Before, "--interactive")))};
}

static bool isDefaultMakefile(StringRef Path) {
  return isOneOf(Path, {"Makefile", "makefile", "GNUmakefile"});
}

static bool runsWrittenFile(const SpelledCommand &Later, StringRef Path,
                            Language Lang) {
  auto IsPath = [&](StringRef Word) {
    Word.consume_front("./");
    return Word == Path;
  };
  StringRef Program = Later.program();
  bool IsNamed = llvm::any_of(Later.Words, IsPath);
  if (Lang == Language::Make)
    return languageRunBy(Program) == Language::Make &&
           (IsNamed ||
            (isDefaultMakefile(Path) && !hasShortOption(Later.Words, 'C') &&
             !hasShortOption(Later.Words, 'f')));
  return IsNamed &&
         (IsPath(Later.Words[0]) || submitsJob(Program) ||
          isOneOf(Program, {"source", "."}) ||
          (isShellProgram(Program) && !hasShortOption(Later.Words, 'n')));
}

/// What becomes of \p Document once it is written to \p Path.
static DocumentUse useAsFile(StringRef Path, StringRef Document,
                             StringRef After) {
  Path.consume_front("./");
  // A line with a margin may be under a test of the toolkit.
  auto IsRunAs = [&](Language Lang) {
    return llvm::any_of(llvm::split(After, '\n'), [&](StringRef Line) {
      return !Line.empty() && !llvm::isSpace(Line[0]) &&
             runsWrittenFile(SpelledCommand(Line), Path, Lang);
    });
  };
  if (isDefaultMakefile(llvm::sys::path::filename(Path)) ||
      Path.ends_with(".mk"))
    return {Language::Make, IsRunAs(Language::Make)};
  if (Document.ltrim().starts_with("#!") &&
      languageOfScript("", Document.ltrim()) != Language::Shell)
    return {};
  if (IsRunAs(Language::Shell))
    return {Language::Shell, true};
  if (Document.ltrim().starts_with("#!") ||
      isOneOf(llvm::sys::path::extension(Path),
              {".sh", ".bash", ".sbatch", ".slurm", ".pbs"}))
    return {Language::Shell};
  return {};
}

DocumentUse useOfDocument(StringRef Line, StringRef Document, StringRef After) {
  for (StringRef End : {";", "&&", "||", " #"})
    Line = Line.split(End).first;
  for (StringRef Text : llvm::split(Line, '|')) {
    SpelledCommand Taker(Text);
    StringRef Program = Taker.program();
    if (Program.empty())
      break;
    if (Program == "tee" && Taker.Words.size() > 1)
      Taker.Output = Taker.Words.back();
    // As in `ssh host 'cat > job.sh'`, another program may run the one that
    // copies.
    bool Copies = isOneOf(Program, {"cat", "tee", "envsubst"}) ||
                  Taker.Words.back() == "cat";
    if (!Copies)
      return useAsInput(Taker, Document);
    if (DocumentUse Written = Taker.Output.empty()
                                  ? DocumentUse()
                                  : useAsFile(Taker.Output, Document, After);
        Written.Lang != Language::Other)
      return Written;
  }
  return {};
}

} // namespace cudamigrate::build
