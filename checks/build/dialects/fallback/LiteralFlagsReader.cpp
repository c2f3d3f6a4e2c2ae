// The reader of every format that has none of its own. It knows only what most
// languages share: words, quotes, NAME=value and $NAME. It follows no
// condition, so a variable has every value that the file gives it.

#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/fallback/Comments.h"
#include "checks/build/dialects/fallback/PlainText.h"
#include "checks/build/eval/Prefilter.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Architectures.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

/// Whether it is sm_61 or compute_61.
static bool isTargetName(StringRef Text) {
  return (Text.consume_front("sm_") || Text.consume_front("compute_")) &&
         catalog::Architecture::parse(Text);
}

/// Whether a tool takes architectures under that name.
static bool isKnownList(StringRef Name) {
  using enum catalog::Content;
  return llvm::is_contained({Architectures, ArchitecturePairs,
                             CMakeArchitectures, TorchArchitectures},
                            catalog::contentOf(Name));
}

/// Whether to give \p Held to \p Name is to set up a compiler of CUDA.
static bool isCudaSetting(StringRef Name, StringRef Held) {
  if (catalog::ruleLists("architecture-switch", Name))
    return true;
  if (isKnownList(Name) || suggests(Name, Convention::ArchitectureList) ||
      (suggests(Name, Convention::CapabilityList) &&
       suggests(Name, Convention::Toolkit)))
    return llvm::any_of(Held, llvm::isDigit);
  return suggests(Name, Convention::NvccOptions) && Held.contains('-');
}

/// Whether it is an option, a variable or a file, and so no word of a sentence.
static bool isArgument(StringRef Word) {
  Word = Word.trim("\"'\\.");
  return Word.find_first_of("-$%@") == 0 || Word.contains('.');
}

/// Batch files and PowerShell ignore the letter case of a name.
static std::string folded(StringRef Name) { return Name.lower(); }

/// The functions that \p Text defines after a keyword.
static llvm::StringSet<> functionsDefinedIn(StringRef Text) {
  llvm::StringSet<> Names;
  for (StringRef Keyword :
       {"def", "fn", "fun", "func", "function", "proc", "sub"})
    hasName(Text, Keyword, [&](StringRef After) {
      Names.insert(folded(After.ltrim(' ').take_while(isIdentifierByte)));
      return false;
    });
  return Names;
}

namespace {
class LiteralFlagsReader : TextCursor {
public:
  LiteralFlagsReader(const Value &Source, StringRef Extension, StringRef Format)
      : TextCursor(codeOf(Source, Extension)),
        Plain(withoutComments(Text, Format)), Format(Format) {
    Text = Plain;
    OwnFunctions = functionsDefinedIn(Text);
  }

  Program read() {
    for (StringRef Line : llvm::split(Text, '\n')) {
      size_t Begin = Line.ltrim(" \t@").data() - Text.data();
      if (!isProseAt(Begin))
        line({Begin, size_t(Line.end() - Text.data())});
    }
    Node Body;
    if (!SetsUpCuda && !(HasArchitectureFlag && HasTarget))
      return finish(std::move(Body));
    // Only the variables that lead to a flag are worth the work.
    llvm::StringSet<> Needed;
    auto Need = [&](const Node &Code) {
      walk(Code, [&](const Node &Each) {
        if (Each.Does == Op::Variable)
          Needed.insert(Each.Args[0].spelling());
      });
    };
    llvm::for_each(Uses, Need);
    std::vector<Node> Kept;
    llvm::StringMap<size_t> Counts;
    for (auto &[Name, Code] : llvm::reverse(Assignments)) {
      if (!Needed.contains(Name))
        continue;
      if (++Counts[Name] > limits::LiteralValues.Most)
        Result.Problem = limits::LiteralValues.reason();
      else
        Need(Kept.emplace_back(std::move(Code)));
    }
    for (Node &Each : llvm::reverse(Kept))
      Body.add(std::move(Each));
    for (Node &Each : Uses)
      Body.add(std::move(Each));
    return finish(std::move(Body));
  }

private:
  struct LooseWord {
    Span Whole;
    Node Code;
  };

  bool isProseAt(size_t Offset) const {
    StringRef Name = Text.substr(Offset).take_while(
        [](char Byte) { return isIdentifierByte(Byte) || Byte == '-'; });
    StringRef Formats = catalog::ruleValue("prints-text", Name.lower());
    StringRef After = Text.substr(Offset + Name.size());
    // It may start the name of a file or a member. `echo.` is cmd's command.
    bool GoesOn =
        After.find_first_of("./") == 0 && !isOneOf(Format, {"bat", "cmd"});
    return !Formats.empty() && !GoesOn &&
           (Formats == "any" ||
            llvm::is_contained(llvm::split(Formats, ' '), Format)) &&
           !OwnFunctions.contains(folded(Name)) && !startsAssignment(After);
  }

  /// Takes $NAME, ${NAME}, $(NAME), $env:NAME, %NAME%, !NAME!, %%n or @NAME@.
  StringRef reference() {
    if (!StringRef("$#%!@{").contains(peek()))
      return "";
    size_t Begin = At;
    for (auto [Open, Close] : {std::pair<StringRef, StringRef>("$env:", ""),
                               {"${env:", "}"},
                               {"${env.", "}"},
                               {"${", "}"},
                               {"$(", ")"},
                               {"#{", "}"},
                               {"$", ""},
                               {"%%", ""},
                               {"%", "%"},
                               {"!", "!"},
                               {"@", "@"},
                               {"{", "}"}}) {
      if (!rest().starts_with_insensitive(Open))
        continue;
      At += Open.size();
      if (StringRef Name = takeIdentifier(); !Name.empty() && consume(Close))
        return Name;
      At = Begin;
    }
    return "";
  }

  /// After a closing quote, takes the `+ name` or `.. name` that adds to it.
  StringRef operand(size_t End) {
    size_t Begin = At;
    skip(" ");
    if (consume("+") || consume(".."))
      if (skip(" $"); At < End && isIdentifierByte(peek()))
        return takeIdentifier();
    At = Begin;
    return "";
  }

  bool endsWord() const {
    if (peek() != ',' && peek() != ';')
      return StringRef(" \t\r\n()[]{}<>|&").contains(peek());
    // These two also stand inside arch=compute_61,code=sm_61 and 61;80.
    return StringRef(" \t\r\n\"'").contains(peek(1)) ||
           (At > 0 && StringRef("\"'").contains(Text[At - 1]));
  }

  /// The words of \p Part, without quotes. \p Own is a variable to leave out.
  std::vector<LooseWord> words(Span Part, StringRef Own = "") {
    std::vector<LooseWord> Words;
    for (At = Part.Begin; At < Part.End; ++At) {
      Parts Next(*this);
      size_t Begin = At;
      while (At < Part.End) {
        bool IsQuote = consume("\"") || consume("'") || consume("\\\"");
        StringRef Name = IsQuote ? operand(Part.End) : reference();
        if (!Name.empty() && Name != Own)
          Next.add(variable(folded(Name)));
        if (IsQuote || !Name.empty())
          continue;
        if (endsWord())
          break;
        Next.keep(At++);
      }
      if (At > Begin)
        Words.push_back({{Begin, At}, Next.take()});
    }
    return Words;
  }

  static Node joined(ArrayRef<LooseWord> Words) {
    std::vector<Node> Codes;
    for (const LooseWord &Each : Words)
      Codes.push_back(Each.Code);
    return concat(std::move(Codes), " ");
  }

  /// The end of the quote or bracket that opens at \p Begin; else \p Otherwise.
  size_t closerOf(size_t Begin, size_t Otherwise) const {
    StringRef Rest = Text.substr(Begin, limits::LiteralValueBytes);
    size_t Kind = StringRef("\"'([{").find(Rest.empty() ? ' ' : Rest[0]);
    if (Kind == StringRef::npos)
      return Otherwise;
    unsigned Open = 1;
    for (size_t I = 1; I < Rest.size(); ++I) {
      if (Rest[I] == '\\')
        ++I;
      else if (Rest[I] == "\"')]}"[Kind] && --Open == 0)
        return Begin + I + 1;
      else if (Rest[I] == Rest[0])
        ++Open;
    }
    return Otherwise;
  }

  /// Lists of flags that take in each other would multiply their values. Each
  /// flag is checked on its own line, so they can do without the others.
  Node worthKeeping(std::vector<LooseWord> Words) const {
    auto IsReference = [](const LooseWord &Each) {
      return Each.Code.Does == Op::Variable;
    };
    if (llvm::count_if(Words, IsReference) > 1 ||
        llvm::any_of(Words, [&](const LooseWord &Each) {
          return textOf(Each.Whole).ltrim("\"'").starts_with("-");
        }))
      llvm::erase_if(Words, IsReference);
    return joined(Words);
  }

  /// Whether it has a number or a flag, as all that the checks look for do.
  bool mayDecide(const Node &Held) const {
    bool Decides = false;
    walk(Held, [&](const Node &Each) {
      Decides |= Each.Does == Op::Variable &&
                 Deciding.contains(Each.Args[0].spelling());
      std::string Spelled = Each.spelling();
      Decides |= StringRef(Spelled).starts_with("-") ||
                 llvm::any_of(Spelled, llvm::isDigit);
    });
    return Decides;
  }

  void assigned(StringRef Name, Span Held) {
    std::vector<LooseWord> Words = words(Held, Name);
    if (Words.empty())
      return;
    if (Node Kept = worthKeeping(Words); mayDecide(Kept)) {
      Deciding.insert(folded(Name));
      Assignments.emplace_back(
          folded(Name),
          node(Op::If, unknown(), assign(folded(Name), std::move(Kept))));
    }
    bool Matters = isCudaSetting(Name, textOf(Held));
    SetsUpCuda |= Matters;
    Matters |= hasTrigger(Name);
    // A target's name can only be meant for the compiler.
    for (LooseWord &Each : Words)
      if (isTargetName(Each.Code.spelling())) {
        Each.Code = node(Op::Concat, text("-arch="), std::move(Each.Code));
        Matters = true;
      }
    if (Matters)
      Uses.push_back(node(Op::Setting, text(Name), joined(Words)));
  }

  /// Reads what \p Name, which ends at At, is set to, if it is.
  void assignment(StringRef Name, bool StartsLine, size_t LineEnd) {
    size_t NameEnd = At;
    char Before = Name.data() == Text.data() ? ' ' : Name.data()[-1];
    skip(" \t");
    bool IsSet =
        consume("+=") || consume(":=") || consume("?=") || consume("=");
    // A comparison, or an option and its parts.
    StringRef Held = rest().take_until(llvm::isSpace);
    bool IsOfPair = Name == "arch" &&
                    (Held.starts_with("compute_") || Held.contains("code="));
    if (IsSet && (peek() == '=' || StringRef("-,=/").contains(Before) ||
                  IsOfPair || (Before == '$' && !StartsLine)))
      return;
    if (!IsSet && (Before == '$' || !(isKnownList(Name) ||
                                      suggests(Name, Convention::NvccOptions))))
      return;
    // As in "CUDAARCHS": "61", define("CUDAARCHS", "61") and setenv.
    if (!IsSet && At == NameEnd &&
        (consume("\"") || consume("'") || consume("]")))
      skip(":, ");
    skip(" \t@");
    StringRef Rest =
        Text.slice(At, LineEnd).take_front(limits::LiteralValueBytes);
    size_t Bare = StartsLine || !IsSet
                      ? Rest.split("; ").first.size()
                      : std::min(Rest.find_first_of(" \t)]}\""), Rest.size());
    size_t End = closerOf(At, At + Bare);
    assigned(Name, {At, StartsLine && IsSet && End < LineEnd &&
                                Text.substr(End).ltrim(' ').starts_with("+")
                            ? LineEnd
                            : End});
  }

  void assignments(Span Line) {
    bool StartsLine = true;
    for (size_t Next = Line.Begin; Next < Line.End;) {
      At = Next;
      StringRef Name = takeIdentifier();
      Next = std::max(At, Next + 1);
      if (Name.empty())
        continue;
      if (isProseAt(Next - Name.size()) && peek() == '(') {
        Next = closerOf(At, Line.End);
      } else if (startsAssignment(rest()) ||
                 !isOneOf(Name.lower(), {"set", "export", "local", "env", "def",
                                         "let", "var", "val", "const"})) {
        assignment(Name, std::exchange(StartsLine, false), Line.End);
        // A list of architectures has no assignments in it.
        if (isKnownList(Name))
          Next = std::max(Next, At);
      }
    }
  }

  /// for NAME in WORDS
  void loop(ArrayRef<LooseWord> Words) {
    if (Words.size() < 4 || textOf(Words[2].Whole) != "in" ||
        !isOneOf(textOf(Words[0].Whole).lower(), {"for", "foreach"}))
      return;
    StringRef Name = textOf(Words[1].Whole).ltrim("$%");
    ArrayRef<LooseWord> Items =
        Words.drop_front(3).take_until([&](const LooseWord &Each) {
          return textOf(Each.Whole).equals_insensitive("do");
        });
    if (!mayDecide(joined(Items)))
      return;
    Deciding.insert(folded(Name));
    Assignments.emplace_back(
        folded(Name), forEach({" item"}, joined(Items),
                              node(Op::If, unknown(),
                                   assign(folded(Name), variable(" item"))),
                              " ,;"));
  }

  void line(Span Line) {
    assignments(Line);
    StringRef Spelled = textOf(Line);
    HasTarget |= Spelled.contains("sm_") || Spelled.contains("compute_");
    if (!hasTrigger(Spelled) && !Spelled.starts_with_insensitive("for") &&
        !std::exchange(AwaitsValue, false))
      return;
    std::vector<LooseWord> Words = words(Line);
    loop(Words);
    ArrayRef<LooseWord> Call;
    for (auto [I, Each] : llvm::enumerate(Words)) {
      StringRef Word = textOf(Each.Whole).trim("\"'\\");
      auto [Name, Held] = Word.split('=');
      bool IsFlag = catalog::ruleLists("architecture-flag", Name) ||
                    Held.starts_with("compute_");
      HasArchitectureFlag |= IsFlag;
      AwaitsValue = IsFlag && Held.empty();
      SetsUpCuda |= (catalog::ruleLists("architecture-suboption", Word) &&
                     Held.contains("cc")) ||
                    (Name.consume_front("-D") &&
                     isCudaSetting(Name.split(':').first, Held));
      if (Call.empty() && I + 1 < Words.size() && !Word.contains('=') &&
          isOneOf(
              Word.substr(Word.find_last_of("/\\") + 1).trim("$%@{}()").lower(),
              {"nvcc", "nvcc.exe"}) &&
          isArgument(textOf(Words[I + 1].Whole)))
        Call = ArrayRef(Words).drop_front(I);
    }
    if (Call.empty())
      return Uses.push_back(node(Op::Setting, text(""), joined(Words)));
    SetsUpCuda = true;
    // A variable only seems to hold the program that it is named after.
    Node Called = Call[0].Code.Does == Op::Variable
                      ? unknown(textOf(Call[0].Whole).trim("\"'\\$%@{}()"))
                      : text("nvcc");
    Uses.push_back(node(Op::Run, std::move(Called),
                        node(Op::Fields, joined(Call.drop_front())))
                       .at(originOf(Call[0].Whole.Begin, Call[0].Whole.End)));
  }

  const std::string Plain;
  /// The extension, also that of a template; else the name of the file.
  const StringRef Format;
  std::vector<std::pair<std::string, Node>> Assignments;
  llvm::StringSet<> Deciding, OwnFunctions;
  /// The settings and commands that may hold a flag.
  std::vector<Node> Uses;
  bool SetsUpCuda = false, HasArchitectureFlag = false, HasTarget = false;
  /// Whether the last line ended in a flag without its value.
  bool AwaitsValue = false;
};
} // namespace

Program readLiteralFlags(const Value &Source) {
  const SourceFile *File = Source.origin().File;
  std::string Name =
      File ? llvm::sys::path::filename(File->path()).lower() : "";
  std::string Format = formatOfFile(Name);
  return LiteralFlagsReader(Source, StringRef(Name).rsplit('.').second, Format)
      .read();
}

} // namespace cudamigrate::build
