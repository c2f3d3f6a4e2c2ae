#include "checks/build/dialects/shell/CompilerCall.h"
#include "checks/build/dialects/shell/Programs.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

using Step = RunOrder::Step;

static bool spellsNvcc(StringRef Text) {
  Text = Text.rtrim("\"'`)}");
  Text.consume_back(".exe");
  if (!Text.consume_back("nvcc"))
    return false;
  // ${NVCC:-nvcc} has it, but run-nvcc is another program.
  Text = Text.rtrim("-.");
  return Text.empty() || (!llvm::isAlnum(Text.back()) && Text.back() != '_');
}

/// Whether a word is nvcc, or ends in a variable that is seen to hold it.
static bool namesNvcc(const RunOrder &Order, const Step &Line,
                      const Layout::Item &Word, llvm::StringSet<> &Visited) {
  if (spellsNvcc(Line.File->text(Word.Text)))
    return true;
  ArrayRef<ByteRange> Read = Line.Places->referencesIn(Word.Text);
  if (Read.empty() ||
      Line.File->text({Read.back().End, Word.Text.End}).contains('/'))
    return false;
  StringRef Name = Line.File->text(Read.back());
  return Visited.insert(Name).second &&
         llvm::any_of(Order.assignmentsOf(Name), [&](size_t At) {
           const Step &Value = Order.steps()[At];
           return llvm::any_of(
               Value.Places->wordsOf(*Value.Does),
               [&](const Layout::Item &Each) {
                 StringRef Text = Value.File->text(Each.Text);
                 return !Text.starts_with("-") &&
                        (llvm::any_of(llvm::split(Text, ' '), spellsNvcc) ||
                         namesNvcc(Order, Value, Each, Visited));
               });
         });
}

/// Whether the word before a command leaves its choice of program as it is.
static bool isTransparent(const RunOrder &Order, const Step &Line,
                          const Layout::Item &Word) {
  auto IsHarmless = [](StringRef Text) {
    Text = Text.ltrim("@+-\"'");
    return Text.empty() || Text.starts_with("$") ||
           (!isOutsideSystem(Text) &&
            isOneOf(Text.substr(Text.rfind('/') + 1).rtrim("\"'"),
                    {"ccache", "sccache", "time", "env", "exec", "command",
                     "nice", "echo", "printf", "true", "if", "then", "else",
                     "do", "!", "{", "("}));
  };
  llvm::StringSet<> Sources = Order.sourcesOf(Line.reads(Word.Whole));
  return IsHarmless(Line.File->text(Word.Whole)) &&
         llvm::all_of(Sources.keys(), [&](StringRef Name) {
           ArrayRef<size_t> Values = Order.assignmentsOf(Name);
           // What only the user sets may be any launcher.
           return !Values.empty() && llvm::all_of(Values, [&](size_t At) {
             const Step &Value = Order.steps()[At];
             ArrayRef<Layout::Item> Words = Value.Places->wordsOf(*Value.Does);
             return Words.empty() ||
                    IsHarmless(
                        Value.File->text(Words[0].Text).split(' ').first);
           });
         });
}

bool leavesShellAsItIs(StringRef Program) {
  Program = Program.ltrim("@-+");
  return catalog::ruleLists("inert-command", Program) ||
         (compilerCalled(Program) != Tool::Unknown &&
          !programCalled(Program).contains('/')) ||
         compilerInVariable(Program.trim('"')) != Tool::Unknown;
}

/// Whether \p Value, of a variable that a compiler is spelled with, is no more
/// than a program and whole options, so that `--version` may follow it
/// anywhere.
static bool isPlainValue(const Step &Value) {
  static const llvm::Regex WholeOption(
      "^-(O.|[wgGc]|m64|lineinfo|[DILUW].+|.*=.*|.*fast.math)$");
  // A query for the toolkit's place has run before the value is used.
  static const llvm::Regex Query(
      "\\$\\((shell|which|command|dirname|readlink) .*\\)|`.*`");
  ArrayRef<Layout::Item> Words = Value.Places->wordsOf(*Value.Does);
  if (Words.empty())
    return true;
  StringRef Spelled =
      Value.File->text({Words[0].Whole.Begin, Words.back().Whole.End});
  std::string Bare = Spelled.contains(' ') || Spelled.contains('`')
                         ? Query.sub("", Spelled)
                         : Spelled.str();
  StringRef Text = StringRef(Bare).trim("\"' ");
  StringRef Last = Text.substr(Text.find_last_of(" \t") + 1);
  return Text.find_first_of(";&|<>") == StringRef::npos &&
         !Text.contains("$@") && !Text.contains("$*") && !Text.contains("$^") &&
         !Text.contains("$$") &&
         (!Last.starts_with("-") || WholeOption.match(Last));
}

/// Whether \p Call means a program that any shell of the build can ask.
static bool canBeAsked(const RunOrder &Order, const CompilerCall &Call) {
  llvm::StringSet<> Sources = Order.sourcesOf(Call.Reads);
  return llvm::all_of(Sources.keys(),
                      [&](StringRef Name) {
                        return !Name.contains('$') &&
                               llvm::all_of(
                                   Order.assignmentsOf(Name), [&](size_t At) {
                                     return isPlainValue(Order.steps()[At]);
                                   });
                      }) &&
         llvm::none_of(Order.steps(), [](const Step &Each) {
           return Each.Does->Name == "alias" ||
                  Each.Places->Blocks[Each.Places->functionOf(Each.Does->Block)]
                          .Name == "nvcc";
         });
}

/// Whether a later command of \p Line runs nvcc in another way than \p First.
static bool runsAnotherLater(const RunOrder &Order, const Step &Line,
                             const Layout::Item &First) {
  bool IsSame = true, StartsCommand = false, IsLater = false;
  for (const Layout::Item *Word = &First + 1;
       Word != Line.Places->wordsOf(*Line.Does).end(); ++Word) {
    StringRef Text = Line.File->text(Word->Whole);
    llvm::StringSet<> Visited;
    if (IsLater && !Text.starts_with("-") &&
        namesNvcc(Order, Line, *Word, Visited)) {
      if (!IsSame || !StartsCommand ||
          Text != Line.File->text(First.Whole).ltrim("@-+"))
        return true;
    } else if (StartsCommand) {
      IsSame &= leavesShellAsItIs(Text);
    }
    StartsCommand = Text.ends_with(";") || isOneOf(Text, {"&&", "||", "|"});
    IsLater |= StartsCommand;
  }
  return false;
}

static std::optional<CompilerCall> findCall(const RunOrder &Order,
                                            const Step &Line,
                                            const llvm::StringSet<> &Avoided,
                                            llvm::StringSet<> &Entered) {
  CompilerCall Call;
  std::optional<CompilerCall> ByName;
  StringRef Program;
  bool InArguments = false, IsLaunched = false;
  for (const Layout::Item &Word : Line.Places->wordsOf(*Line.Does)) {
    StringRef Text = Line.File->text(Word.Whole);
    std::vector<StringRef> Read = Line.reads(Word.Whole);
    llvm::StringSet<> Visited;
    if (Text.ends_with(";") || isOneOf(Text, {"&&", "||"})) {
      Call = {"",
              {},
              0,
              Call.IsUncertain || Program.ltrim('@') == "cd" ||
                  !leavesShellAsItIs(Program)};
      Program = "";
      InArguments = IsLaunched = false;
    } else if (InArguments || Text.starts_with("-")) {
      InArguments = true;
    } else if (Text.take_until([](char Byte) { return Byte == '$'; })
                   .contains('=')) {
      Call.Text += (Text + " ").str();
      llvm::append_range(Call.Reads, Read);
    } else if (!namesNvcc(Order, Line, Word, Visited)) {
      if (!ByName && !Read.empty() && !readsAny(Read, Avoided) &&
          !Text.rsplit(Read.back()).second.contains('/') &&
          suggests(Read.back(), Convention::NvccProgram)) {
        ByName = {Call.Text + Text.str(), Call.Reads, Word.Whole.End, true,
                  Read.back()};
        llvm::append_range(ByName->Reads, Read);
      }
      IsLaunched |= !isTransparent(Order, Line, Word);
      Program = Program.empty() ? Text : Program;
      InArguments = isOneOf(Text, {"echo", "@echo", "printf", "@printf"});
    } else if (!readsAny(Read, Avoided)) {
      Call.Text += Text;
      llvm::append_range(Call.Reads, Read);
      Call.End = Word.Whole.End;
      Call.IsUncertain |= IsLaunched || !canBeAsked(Order, Call) ||
                          runsAnotherLater(Order, Line, Word);
      return Call;
    } else if (Entered.insert(Read.back()).second) {
      for (size_t At : Order.assignmentsOf(Read.back()))
        if (auto Inner = findCall(Order, Order.steps()[At], Avoided, Entered)) {
          Inner->IsUncertain |= Call.IsUncertain || IsLaunched;
          return Inner;
        }
    }
  }
  return ByName;
}

std::optional<CompilerCall> findCompiler(const RunOrder &Order,
                                         const Step &Line,
                                         const llvm::StringSet<> &Avoided) {
  llvm::StringSet<> Entered;
  return findCall(Order, Line, Avoided, Entered);
}

StringRef findCompilerVariable(const RunOrder &Order,
                               const llvm::StringSet<> &Avoided) {
  for (const Step &Each : Order.steps())
    if (Each.Does->assigns() && !Avoided.contains(Each.Does->Name) &&
        findCompiler(Order, Each))
      return Each.Does->Name;
  return "";
}

std::string obstacleIn(const RunOrder &Order, const CompilerCall &Call) {
  // A recipe's output is empty where a guard asks.
  for (StringRef Name : Call.Reads)
    for (size_t At : Order.assignmentsOf(Name))
      if (StringRef Text = Order.steps()[At].text().rtrim("\"' ");
          Text.rtrim("$@ ").ends_with(" -o"))
        return ("'" + Name +
                "' ends in the option for the output, so it cannot be asked "
                "for its version")
            .str();
  if (Call.Guessed.empty() ||
      llvm::none_of(Order.assignmentsOf(Call.Guessed), [&](size_t At) {
        return Order.steps()[At].reads().empty();
      }))
    return "";
  return ("'" + Call.Guessed +
          "' is set to a program that is not known to tell nvcc's version")
      .str();
}

} // namespace cudamigrate::build
