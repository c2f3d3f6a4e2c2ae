#include "checks/build/dialects/cmake/CMakeGuardEditor.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

namespace {
/// Adds directories, options and libraries to the commands that take them.
class CMakeEditor final : public CMakeGuardEditor {
public:
  using CMakeGuardEditor::CMakeGuardEditor;

  /// CMake rejects an imported target whose directory does not exist.
  Proposal addSubdirectory(const Subdirectory &Added) const override {
    const Statement *Around = Places.statementAt(Added.At);
    if (!Around)
      return {};
    if (!Added.Option.empty())
      return addOption(Added);
    ArrayRef<Layout::Item> Words = Places.wordsOf(*Around);
    size_t Own = llvm::find_if(Words,
                               [&](const Layout::Item &Each) {
                                 return Each.Whole.contains(Added.At);
                               }) -
                 Words.begin();
    std::string Head = Own < Words.size() ? headBefore(*Around, Own) : "";
    if (Head.empty() || !Around->EndsLine)
      return {};
    Proposal Made =
        repeatIfPresent(*Around, Head, File.text(Words[Own].Text), Added.Name);
    if (!Made.Edits.empty() && prependsSeveral(*Around))
      Made.Caveat =
          "check that it may come before the command's other directories";
    return Made;
  }

  Proposal addCompileOption(const Command &Rule, StringRef Option,
                            std::optional<Release> Since) const override {
    const Statement *Declares = Rule.Where.File == &File
                                    ? Places.statementAt(Rule.Where.Range.Begin)
                                    : nullptr;
    if (Rule.Shape != Form::Target || !Declares || !Declares->EndsLine ||
        !Declares->Words || !StringRef(Declares->Name).starts_with("add_"))
      return {};
    std::string Condition = "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>";
    if (Since)
      Condition = "$<AND:" + Condition +
                  ",$<VERSION_GREATER_EQUAL:$<CUDA_COMPILER_VERSION>," +
                  Since->str() + ">>";
    StringRef Margin = File.indentationAt(Declares->Range.Begin);
    return {{insertText(File, linesOf(Declares).End,
                        "\n" + Margin + "target_compile_options(" +
                            File.text(Places.wordsOf(*Declares)[0].Whole) +
                            " PRIVATE\n" + Margin + "  $<" + Condition + ":" +
                            Option + ">)")},
            ""};
  }

  Proposal addSearchSuffix(const Command &Search,
                           StringRef Suffix) const override {
    const Statement *Call = Places.statementAt(Search.Where.Range.Begin);
    if (!Call)
      return {};
    ArrayRef<Layout::Item> Words = Places.wordsOf(*Call);
    bool HasKeywords = false;
    for (const Layout::Item &Each : Words) {
      StringRef Text = File.text(Each.Whole);
      if (Text == "PATH_SUFFIXES")
        return {{insertText(File, Each.Whole.End, " " + Suffix)}, ""};
      HasKeywords |= Text == "HINTS" || Text == "PATHS";
    }
    // A keyword would turn the directories of the short form into names.
    if (!HasKeywords)
      return {};
    return {
        {insertText(File, Words.back().Whole.End, " PATH_SUFFIXES " + Suffix)},
        ""};
  }

  std::optional<Edit> settleSearch(const Command &Search,
                                   StringRef Result) const override {
    const Statement *Call = Places.statementAt(Search.Where.Range.Begin);
    if (!Call || Places.wordsOf(*Call).size() < 2)
      return std::nullopt;
    return replaceText(File, Call->Range,
                       "set(" + File.text(Places.wordsOf(*Call)[0].Whole) +
                           " " + Result + ")");
  }

  StringRef loaderLibrary() const override { return "${CMAKE_DL_LIBS}"; }

  std::string eitherTarget(StringRef Preferred,
                           StringRef Other) const override {
    return ("$<IF:$<TARGET_EXISTS:" + Preferred + ">," + Preferred + "," +
            Other + ">")
        .str();
  }

private:
  /// Repeats -I or -isystem among flags.
  Proposal addOption(const Subdirectory &Added) const {
    std::optional<Run> Option = itemAround(Added.At);
    if (!Option || Added.MustExist)
      return Proposal::refusal(
          "the build rejects a directory that does not exist");
    ArrayRef<Layout::Item> Items =
        ArrayRef(Option->List->Items).drop_front(Option->First);
    StringRef Directory = File.text(Items[0].Text);
    if (!Directory.consume_front(Added.Option) ||
        Option->List->Is == Layout::List::Fixed)
      return {};
    if (Directory.empty() && Items.size() > 1)
      Directory = File.text((Items = Items.drop_front())[0].Text);
    StringRef Quote = Items[0].Whole == Items[0].Text ? "" : "\"";
    return {{insertText(File, Items[0].Whole.End,
                        " " + Quote + Added.Option + Directory.rtrim('/') +
                            "/" + Added.Name + Quote)},
            ""};
  }

  /// Whether \p Around puts more than one directory before the others.
  bool prependsSeveral(const Statement &Around) const {
    size_t Directories = 0;
    bool Prepends = false;
    for (const Layout::Item &Each : Places.wordsOf(Around).drop_front(
             StringRef(Around.Name).starts_with("target_"))) {
      StringRef Text = File.text(Each.Text);
      Prepends |= Text == "BEFORE";
      Directories += !isOneOf(
          Text, {"SYSTEM", "BEFORE", "PRIVATE", "PUBLIC", "INTERFACE"});
    }
    return Prepends && Directories > 1;
  }

  /// \p Words as they are spelled, each followed by a blank.
  std::string spelled(ArrayRef<Layout::Item> Words) const {
    std::string Text;
    for (const Layout::Item &Each : Words)
      Text += (File.text(Each.Whole) + " ").str();
    return Text;
  }

  /// The start of a command that adds a directory as \p Around adds its
  /// argument \p Position. Empty if that is no item of a list of directories.
  std::string headBefore(const Statement &Around, size_t Position) const {
    ArrayRef<Layout::Item> Words = Places.wordsOf(Around);
    std::string Head, Scope;
    if (Around.Is == Statement::Runs &&
        isOneOf(Around.Name, {"include_directories", "cuda_include_directories",
                              "target_include_directories"}))
      Head = Around.Name + "(" +
             (StringRef(Around.Name).starts_with("target_")
                  ? File.text(Words[0].Whole).str() + " "
                  : "");
    else if (!Around.Name.empty() &&
             (Around.Is == Statement::Appends ||
              (Around.Is == Statement::Sets && Words.size() > 2)))
      Head = "list(APPEND " + Around.Name + " ";
    else if (Around.Name == "set_target_properties" && Position > 2 &&
             File.text(Words[1].Text) == "PROPERTIES")
      return ("set_property(TARGET " + File.text(Words[0].Whole) +
              " APPEND PROPERTY " + File.text(Words[Position - 1].Whole) + " ")
          .str();
    else if (Around.Name == "set_property" && Position > 3 &&
             File.text(Words[0].Text) == "TARGET" &&
             File.text(Around.Range).contains("INTERFACE_INCLUDE_DIRECTORIES"))
      return "set_property(" +
             spelled(Words.take_until([&](const Layout::Item &Each) {
               return isOneOf(File.text(Each.Text),
                              {"APPEND", "APPEND_STRING", "PROPERTY"});
             })) +
             "APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES ";
    else
      return "";
    for (const Layout::Item &Each : Words.take_front(Position)) {
      StringRef Text = File.text(Each.Text);
      if (isOneOf(Text, {"PRIVATE", "PUBLIC", "INTERFACE"}))
        Scope = (Text + " ").str();
      else if (isOneOf(Text, {"SYSTEM", "BEFORE", "AFTER"}))
        Head += (Text + " ").str();
    }
    // The scope is then in a variable, which may be any of the earlier words.
    if (Scope.empty() && Around.Is == Statement::Runs &&
        Around.Name == "target_include_directories")
      return Position < 2
                 ? ""
                 : Around.Name + "(" + spelled(Words.take_front(Position));
    return Head + Scope;
  }

  Proposal repeatIfPresent(const Statement &Around, const std::string &Head,
                           StringRef Text, StringRef Name) const {
    if (Text.contains("$<") || Text.contains("::") || Text.contains(';'))
      return {};
    std::string Margin = "\n" + File.indentationAt(Around.Range.Begin).str();
    // A variable may hold several directories.
    bool IsList = Text.ends_with("}");
    std::string Item = freshName("TOOLKIT_DIRECTORY");
    std::string Above = IsList ? "${" + Item + "}" : Text.rtrim('/').str();
    std::string Below = ("\"" + Above + "/" + Name + "\"").str();
    std::string Inner = IsList ? Margin + indentationStep() : Margin;
    std::string Lines = Inner + "if(IS_DIRECTORY " + Below + ")" + Inner +
                        indentationStep() + Head + Below + ")" + Inner +
                        "endif()";
    if (IsList)
      Lines = Margin + "foreach(" + Item + " " + Text.str() + ")" + Lines +
              Margin + "endforeach()";
    return {{insertText(File, linesOf(&Around).End, Lines)}, ""};
  }
};
} // namespace

std::unique_ptr<Editor> makeCMakeEditor(const SourceFile &File,
                                        const Layout &Places,
                                        const BuildModel &Model) {
  return std::make_unique<CMakeEditor>(File, Places, Model);
}

} // namespace cudamigrate::build
