#include "checks/build/dialects/Editor.h"
#include "checks/build/dialects/SharedFiles.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/shell/CompilerCall.h"
#include "checks/build/dialects/shell/ShellProbe.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate::build {

namespace {
/// What a script shares with the commands in a Dockerfile.
class CommandEditor : public Editor {
public:
  using Editor::Editor;

  Proposal addSubdirectory(const Subdirectory &Added) const override {
    std::optional<Run> Option = itemAround(Added.At);
    if (!Option || Added.Option.empty())
      return {};
    ArrayRef<Layout::Item> Items =
        ArrayRef(Option->List->Items).drop_front(Option->First);
    StringRef Directory = File.text(Items[0].Text);
    if (!Directory.consume_front(Added.Option) ||
        isLoopVariable(Items[0].Whole))
      return {};
    if (Directory.empty() && Items.size() > 1)
      Directory = File.text((Items = Items.drop_front())[0].Whole);
    else if (Items[0].Whole != Items[0].Text)
      return {};
    std::string Below = (Directory.rtrim('/') + "/" + Added.Name).str();
    std::string Text = Added.Option.str() + Below;
    // In a string or with quotes, the output of a command would be cut up.
    if (Added.MustExist && Directory.find_first_of("\"'") != StringRef::npos)
      return Proposal::refusal(
          "the build rejects a directory that does not exist");
    if (Added.MustExist)
      Text = "$(test ! -d " + Below + " || echo " + Text + ")";
    return {{insertText(File, Items[0].Whole.End, " " + Text)}, ""};
  }

private:
  bool isLoopVariable(ByteRange Word) const {
    return llvm::any_of(Places.referencesIn(Word), [&](ByteRange Read) {
      return llvm::any_of(Places.Statements, [&](const Statement &Each) {
        return Each.Is == Statement::Loops && Each.Name == File.text(Read);
      });
    });
  }
};

/// Guards with `if`, on what ShellProbe finds.
class ShellEditor final : public CommandEditor {
public:
  using CommandEditor::CommandEditor;

  bool canGuard() const override { return !isRunBy({"csh", "tcsh", "fish"}); }

  Proposal guard(const GuardRequest &Request) const override {
    const OtherReading &Shared = otherReadingOf(File, Model);
    if (!Shared.Obstacle.empty())
      return Proposal::refusal(Shared.Obstacle);
    std::vector<const Statement *> Subjects = subjectsOf(Request);
    if (Subjects.empty() ? opensDocument({0, extentOf(Request).Begin})
                         : llvm::any_of(Subjects, [&](const Statement *Each) {
                             return !Each->GoesOn && opensDocument(Each->Range);
                           }))
      return Proposal::refusal("a here-document may run with another toolkit, "
                               "so ask for the version within it");
    if (Subjects.empty())
      return {};
    const RunOrder &Order = *ordersOf(Request).front();
    ShellProbe Probe(Order, Subjects, Request.Consumers);
    if (!Probe.Obstacle.empty())
      return Proposal::refusal(Probe.Obstacle);
    Proposal Made{{}, Probe.Caveat.empty() ? Shared.Caveat : Probe.Caveat};
    if (Made.Caveat.empty() && ordersOf(Request).size() > 1)
      Made.Caveat = "check that each script which sources this one has chosen "
                    "its compiler by then";
    std::optional<Edit> Question;
    std::string Answer = askOnce(Probe, Subjects, Request, Question);
    Chain Syntax{[&](unsigned Major, bool IsFirst) {
                   return (IsFirst ? "if " : "elif ") +
                          (Answer.empty() ? Probe.isBefore(Major)
                                          : "[ \"${" + Answer + ":-0}\" -lt " +
                                                std::to_string(Major) + " ]") +
                          "; then";
                 },
                 "else", "fi"};
    ByteRange Lines = linesOf(Subjects);
    if (Probe.MovesTo) {
      Made.Edits = {
          replaceText(
              File,
              {Lines.Begin, unsigned(Lines.End + File.lineEnding().size())},
              ""),
          insertText(File, *Probe.MovesTo,
                     wrapped(Syntax, Request, Subjects) + "\n")};
    } else if (std::optional<Hoisted> Part =
                   hoisted(Order, Request, Subjects)) {
      StringRef Margin = File.indentationAt(Subjects[0]->Range.Begin);
      for (std::string &Each : Part->Values)
        Each.insert(0, (Margin + variable() + "=").str());
      Made.Edits = {
          insertText(File, Lines.Begin,
                     ladder(Syntax, Request, Part->Values, Margin) + "\n"),
          replaceText(File, Part->Range, Part->Use)};
    } else if (Subjects.front()->ownsLines()) {
      Made.Edits = {
          replaceText(File, Lines, wrapped(Syntax, Request, Subjects))};
    } else if (!Subjects.front()->GoesOn &&
               Subjects.front()->Is != Statement::Loops) {
      Made.Edits = {inlined(Syntax, Request, *Subjects.front())};
    }
    if (Question && !Made.Edits.empty())
      Made.Edits.insert(Made.Edits.begin(), *Question);
    if (llvm::any_of(Made.Edits, [&](const Edit &Each) {
          return readsLastStatus(Each.Range);
        }))
      return Proposal::refusal("a guard would change the status that is read "
                               "here; keep that in a variable, and fix again");
    return Made;
  }

  Proposal addCompileOption(const Command &Rule, StringRef Option,
                            std::optional<Release> Since) const override {
    const RunOrder &Order = orderFrom(*Rule.Root);
    const RunOrder::Step *Line = Order.commandAt(Rule.Where);
    std::optional<CompilerCall> Call =
        Line ? findCompiler(Order, *Line) : std::nullopt;
    if (Since || !Call || Line->File != &File)
      return {};
    return {{insertText(File, Call->End, " " + Option)}, ""};
  }

  /// Only where \p Old is spelled as some letters and one variable.
  Proposal replaceInResult(ByteRange At, StringRef Old,
                           StringRef New) const override {
    static const llvm::Regex Form(
        R"re(^([-_a-z]+)(\$[A-Za-z0-9_]+|\$\{[^"'`{}]+\})"?([][:space:]<>=~;)[]|$))re");
    SmallVector<StringRef, 4> Parts;
    StringRef Rest = File.text({At.Begin, File.lineAround(At.Begin).End});
    if (!New.empty() || !Form.match(Rest, &Parts) ||
        !Old.consume_front(Parts[1]) ||
        !otherReadingOf(File, Model).Obstacle.empty())
      return {};
    StringRef Spelled = Rest.take_front(Parts[1].size() + Parts[2].size());
    return {{replaceText(File, {At.Begin, unsigned(At.Begin + Spelled.size())},
                         "$([ \"" + Parts[2] + "\" = " + Old + " ] || echo \"" +
                             Spelled + "\")")},
            ""};
  }

private:
  StringRef emptyStatement() const override { return ":"; }

  bool opensDocument(ByteRange Range) const {
    static const llvm::Regex Opener("[^<]<<-? *[\"'\\A-Za-z_].*\n");
    return Opener.match(File.text(Range));
  }

  /// Whether the code in \p Range, or the line that starts there, reads what
  /// the command before it left.
  bool readsLastStatus(ByteRange Range) const {
    ByteRange Line = File.lineAround(Range.Begin);
    unsigned End = std::max(Range.End, Line.End);
    if (const Statement *First = Places.statementAt(
            Line.Begin + File.indentationAt(Line.Begin).size()))
      End = std::max(End, First->Range.End);
    StringRef Text = File.text({Range.Begin, End});
    // After a ';' or the like, it is the status of a command under the guard.
    for (StringRef Separator : {";", "&&", "||"})
      Text = Text.split(Separator).first;
    return Text.contains("$?") || Text.contains("${?}") ||
           Text.contains("PIPESTATUS") || Text.contains("${_}") ||
           hasName(Text, "$_");
  }

  /// Whether the script's first line names one of \p Shells.
  bool isRunBy(std::initializer_list<StringRef> Shells) const {
    StringRef Line = File.text(File.lineAround(File.contentBegin()));
    SmallVector<StringRef> Words;
    llvm::SplitString(Line, Words, " \t/");
    return Line.contains("#!") && llvm::any_of(Words, [&](StringRef Each) {
             return isOneOf(Each, Shells);
           });
  }

  /// The variable that holds the major release, if several tests need that.
  /// \p Question sets it, unless the file does so already.
  std::string askOnce(const ShellProbe &Probe,
                      ArrayRef<const Statement *> Subjects,
                      const GuardRequest &Request,
                      std::optional<Edit> &Question) const {
    auto ValueAt = [&](const Statement &At) {
      std::string Query = Probe.queryAt(At);
      return Query.empty() ? "" : "=$(" + Query + " || true)";
    };
    for (const Statement &Each :
         ArrayRef(Places.Statements.data(), Subjects[0]))
      if (Each.Is == Statement::Sets &&
          File.text(Each.Range).contains("release") &&
          File.text(Each.Range) == Each.Name + ValueAt(Each))
        return Each.Name;
    const Statement *First = Places.statementAt(Request.FirstUse);
    const Statement *Last = Places.statementAt(Request.LastUse);
    if (!First || !First->StartsLine || ValueAt(*First).empty())
      return "";
    if (First == Subjects[0] && Request.Variants.size() == 1 &&
        !(Last && Last > Subjects.back() && Places.precedes(*First, *Last)))
      return "";
    std::string Name = freshName("nvcc_major");
    Question = insertText(File, linesOf(First).Begin,
                          File.indentationAt(First->Range.Begin) + Name +
                              ValueAt(*First) + "\n");
    return Name;
  }

  /// A part of a statement that a variable takes over.
  struct Hoisted {
    ByteRange Range;
    std::string Use;
    std::vector<std::string> Values;
  };

  std::string variable() const { return freshName("toolkit_gpus"); }

  std::optional<Hoisted> hoisted(const RunOrder &Order,
                                 const GuardRequest &Request,
                                 ArrayRef<const Statement *> Subjects) const {
    const Statement &Subject = *Subjects[0];
    // Zsh does not split a variable into words.
    if (Subjects.size() > 1 || !Order.assignmentsOf("IFS").empty() ||
        isRunBy({"zsh"}))
      return std::nullopt;
    ArrayRef<Layout::Item> Words = worthHoisting(Subject, Request);
    if (!Words.empty() && Subject.Is != Statement::Sets &&
        isPlain(File.text({Words.front().Whole.Begin, Words.back().Whole.End})))
      return hoist({Words.front().Whole.Begin, Words.back().Whole.End},
                   "$" + variable(), Request);
    // Within a word or a string, unless single quotes keep a variable out.
    ByteRange Range = extentOf(Request);
    StringRef Before = File.text({Subject.Range.Begin, Range.Begin});
    if (!Subject.StartsLine || Before.contains('\'') || Before.contains("<<") ||
        (Subject.ownsLines() && !isTooLongToCopy(Subject, Request)) ||
        !isPlain(File.text(Range)))
      return std::nullopt;
    // Two numbers of one flag are better taken with all of it.
    if (size_t Start = Before.find_last_of(" \t\"(");
        File.text(Range).contains('=') && Start != StringRef::npos &&
        isPlain(Before.substr(Start + 1)))
      Range.Begin -= Before.size() - Start - 1;
    // Only between blanks is nothing as good as no item.
    if (versionsOf(Range, Request).back().empty() &&
        !(Before.ends_with(" ") &&
          File.text().substr(Range.End).find_first_of(" \r\n") == 0))
      return std::nullopt;
    return hoist(Range, "${" + variable() + "}", Request);
  }

  /// Whether a variable without quotes gives \p Text as it is.
  static bool isPlain(StringRef Text) {
    static const llvm::Regex Plain(
        "^([-[:alnum:][:space:]_=,.+/:;@%]|\\\\\r?\n)*$");
    return Plain.match(Text);
  }

  Hoisted hoist(ByteRange Range, const std::string &Use,
                const GuardRequest &Request) const {
    Hoisted Part{Range, Use, versionsOf(Range, Request)};
    for (std::string &Each : Part.Values)
      Each = ("\"" + StringRef(Each).trim(" \t\r\n\\") + "\"").str();
    return Part;
  }

  /// For a statement that shares its line.
  Edit inlined(const Chain &Syntax, const GuardRequest &Request,
               const Statement &Subject) const {
    std::string Text;
    for (auto [I, Body] : llvm::enumerate(versionsOf(Subject.Range, Request)))
      Text += (I < Request.Variants.size()
                   ? Syntax.Before(Request.Variants[I].Major, I == 0)
                   : "else") +
              " " + Body + "; ";
    return replaceText(File, Subject.Range, Text + "fi");
  }
};
} // namespace

std::unique_ptr<Editor> makeShellEditor(const SourceFile &File,
                                        const Layout &Places,
                                        const BuildModel &Model) {
  return std::make_unique<ShellEditor>(File, Places, Model);
}

std::unique_ptr<Editor> makeDockerfileEditor(const SourceFile &File,
                                             const Layout &Places,
                                             const BuildModel &Model) {
  return std::make_unique<CommandEditor>(File, Places, Model);
}

} // namespace cudamigrate::build
