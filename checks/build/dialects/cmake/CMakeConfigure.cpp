#include "checks/build/dialects/cmake/CMakeConfigure.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/eval/Evaluator.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

namespace {
class Configurer {
public:
  Configurer(Evaluator &Run, GeneratedHeader &Header)
      : Run(Run), Header(Header) {}

  /// What CMake writes for \p Line; nothing if that is not known.
  std::string configure(StringRef Line);

private:
  bool mayBeSetUnseen(StringRef Name);
  Value read(StringRef Name);
  std::optional<std::string> substitute(StringRef Text);
  std::optional<bool> isOn(StringRef Name);

  Evaluator &Run;
  GeneratedHeader &Header;
  llvm::StringSet<> PassedOn;
  /// Of the values that the line in hand has read.
  Traits Marks = 0;
};
} // namespace

/// Whether a command that we do not know was given the variable's name.
bool Configurer::mayBeSetUnseen(StringRef Name) {
  if (PassedOn.empty())
    for (const Command &Call : Run.Found.commands())
      for (const Word &Each : Call.Words)
        if (Call.Shape == Form::Call && Call.Name != "mark_as_advanced")
          PassedOn.insert(Each.Text);
  return PassedOn.contains(Name);
}

Value Configurer::read(StringRef Name) {
  Value Held = Run.read(Name);
  Traits Has = Held.allMarks();
  Marks |= Has & Doubtful;
  if ((Has & FromToolkit) && !Held.isKnown())
    Marks |= Doubtful;
  // A guess rules nothing out.
  return (Has & Guessed) || mayBeSetUnseen(Name) ? Value::unknown(Name) : Held;
}

/// Replaces each @NAME@ and ${NAME}.
std::optional<std::string> Configurer::substitute(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Rest = Text;
    StringRef Close = Rest.consume_front("@")    ? "@"
                      : Rest.consume_front("${") ? "}"
                                                 : "";
    StringRef Name = Rest.take_while(isIdentifierByte);
    Rest = Rest.drop_front(Name.size());
    if (Close.empty() || Name.empty() || !Rest.consume_front(Close)) {
      Result += Text.front();
      Text = Text.drop_front();
      continue;
    }
    Value Held = read(Name);
    if (!Held.isKnown() || Held.is(Piece::Unset))
      return std::nullopt;
    Result += Held.text();
    Text = Rest;
  }
  return Result;
}

std::optional<bool> Configurer::isOn(StringRef Name) {
  auto Options = read(Name).alternatives(limits::WordCombinations);
  std::optional<bool> Common;
  for (const Value &Option : Options.value_or(std::vector<Value>())) {
    std::optional<bool> Holds = ops::truthOf(ops::cmakeTruth(Option));
    if (!Holds || (Common && Common != Holds))
      return std::nullopt;
    Common = Holds;
  }
  return Common;
}

std::string Configurer::configure(StringRef Line) {
  Marks = 0;
  StringRef Rest = Line.ltrim();
  Rest.consume_front("#");
  auto [Keyword, Operands] = llvm::getToken(Rest);
  StringRef Macro = Operands.ltrim().take_while(isIdentifierByte);
  std::optional<std::string> Written;
  bool IsSwitch = isOneOf(Keyword, {"cmakedefine", "cmakedefine01"});
  if (!IsSwitch)
    Written = substitute(Line);
  else if (std::optional<bool> On = isOn(Macro); On && Keyword.ends_with("01"))
    Written = ("#define " + Macro + (*On ? " 1" : " 0")).str();
  else if (On)
    Written =
        substitute((*On ? "#define" + Operands : "#undef " + Macro).str());
  if (Written)
    return *Written;
  if (IsSwitch || Keyword == "define")
    Header.Undecided.emplace_back(Macro.str(), Marks);
  // A condition must keep its place, and becomes unknown.
  return Keyword.starts_with("if") || Keyword == "elif" ? Line.str() : "";
}

void configureFile(Evaluator &Run, const Node &Call) {
  std::string Output = Run.evaluate(Call.Args[1]).describe();
  StringRef Name = llvm::sys::path::filename(Output);
  if (!Name.contains('.') || languageOf(Name) != Language::Header)
    return;
  const SourceFile *Template = Run.Files.tree().Paths.find(
      Run.evaluate(Call.Args[0]), Run.Files.directory());
  if (!Template)
    return;
  GeneratedHeader Header{Output, "", Run.Files.directory().str(), {}, {}};
  Configurer Writer(Run, Header);
  std::string Text;
  for (StringRef Line : llvm::split(Template->text(), '\n'))
    Text += Writer.configure(Line) + "\n";
  // Its tokens are kept by its path, which must therefore tell its text.
  std::string Path =
      (Template->path() + "." + llvm::utohexstr(llvm::hash_value(Text))).str();
  Header.File = std::make_shared<SourceFile>(std::move(Path), std::move(Text),
                                             Language::Header);
  Run.Found.header(std::move(Header));
}

} // namespace cudamigrate::build
