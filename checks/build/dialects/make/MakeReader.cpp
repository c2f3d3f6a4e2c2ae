#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/TextCursor.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/make/MakeFunctions.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/catalog/Installation.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

namespace {
class MakeReader : TextCursor {
public:
  using TextCursor::TextCursor;

  Program read() {
    Node Body;
    while (!atEnd())
      Body.add(block());
    return finish(std::move(Body));
  }

private:
  Span trimmed(Span Part) const {
    StringRef Inner = textOf(Part).ltrim(Blanks);
    while (Inner.consume_front("\\\n"))
      Inner = Inner.ltrim(Blanks);
    Inner = Inner.rtrim(Blanks);
    size_t Begin = Inner.data() - Text.data();
    return {Begin, Begin + Inner.size()};
  }

  /// The first of \p Bytes outside brackets, or the end of \p Part.
  size_t findOutside(Span Part, StringRef Bytes) const {
    unsigned Open = 0;
    for (size_t I = Part.Begin; I < Part.End; ++I) {
      if (Open == 0 && Bytes.contains(Text[I]) &&
          (I == 0 || Text[I - 1] != '\\'))
        return I;
      if (Text[I] == '(' || Text[I] == '{')
        ++Open;
      else if ((Text[I] == ')' || Text[I] == '}') && Open)
        --Open;
    }
    return Part.End;
  }

  Node reference(Span Inner) {
    size_t Blank = findOutside(Inner, " \t\\");
    StringRef Name = textOf({Inner.Begin, Blank});
    if (size_t Arity = arityOf(Name); Arity && Blank < Inner.End) {
      std::vector<Node> Args;
      for (size_t Begin = trimmed({Blank, Inner.End}).Begin;
           Begin <= Inner.End;) {
        size_t End = Args.size() + 1 == Arity
                         ? Inner.End
                         : findOutside({Begin, Inner.End}, ",");
        Args.push_back(expand({Begin, End}));
        Begin = End + 1;
      }
      // A function counts as a variable, and so does what `call` expands.
      Record.reference(Name == "call"
                           ? trimmed({Blank, findOutside(Inner, ",")})
                           : Span{Inner.Begin, Blank});
      Node Call = lowerFunction(Name, std::move(Args));
      // It has no text of its own by which to tell where it is.
      if (Name == "error")
        return node(Op::Block, located(std::move(Call), {Inner.Begin, Blank}));
      return Call;
    }
    size_t Colon = findOutside(Inner, ":");
    size_t Equals = findOutside({Colon, Inner.End}, "=");
    Record.reference({Inner.Begin, Colon});
    if (Equals == Inner.End)
      return named(expand(Inner))
          .named(llvm::is_contained(Assigned, textOf(Inner)) ? IsAssigned : "");
    Node Stem = text(textOf({Colon, Equals}).contains('%') ? "" : "%");
    return substituteWords(
        node(Op::Concat, Stem, expand({Colon + 1, Equals})),
        node(Op::Concat, Stem, expand({Equals + 1, Inner.End})),
        named(expand({Inner.Begin, Colon})));
  }

  /// '@' starts the name of a global, so $@ is kept under another.
  static Node named(Node Name) {
    return Name.spelling() == "@" ? variable(" target")
                                  : node(Op::Variable, std::move(Name));
  }

  Node expand(Span Part) {
    Nesting Level(*this);
    Parts Whole(*this);
    for (size_t I = Part.Begin; I < Part.End && Result.Problem.empty(); ++I) {
      char Next = I + 1 < Part.End ? Text[I + 1] : '\0';
      if (Text[I] == '\\' && Next == '\n') {
        Whole.add(text(" "));
        ++I;
        if (InRule && RecipePrefix != '\t' && I + 1 < Part.End &&
            Text[I + 1] == RecipePrefix)
          ++I;
      } else if (Text[I] != '$' || !Next) {
        Whole.keep(I);
      } else if (Next == '$') {
        Whole.keep(++I);
      } else if (Next == '(' || Next == '{') {
        size_t Close = findOutside({I + 2, Part.End}, ")}");
        Whole.add(reference({I + 2, Close}));
        I = Close;
      } else {
        ++I;
        Record.reference({I, I + 1});
        Whole.add(named(literalAt(I, I + 1)));
      }
    }
    return Whole.take();
  }

  Span nextLine() {
    size_t Begin = At;
    do
      skipPast("\n");
    while (!atEnd() && Text.take_front(At).ends_with("\\\n"));
    return {Begin, At - Text.slice(Begin, At).ends_with("\n")};
  }

  /// Takes the first word off \p Line if it is one of \p Keywords.
  StringRef takeKeyword(Span &Line, std::initializer_list<StringRef> Keywords) {
    StringRef Word = textOf(Line).take_until(
        [](char C) { return llvm::isSpace(C) || C == '('; });
    // A variable may have the name of a directive.
    if (!isOneOf(Word, Keywords) ||
        startsAssignment(textOf(Line).drop_front(Word.size())))
      return "";
    Line = trimmed({Line.Begin + Word.size(), Line.End});
    return Word;
  }

  void takeModifiers(Span &Line) {
    while (!takeKeyword(Line, {"override", "export", "private"}).empty())
      ;
  }

  StringRef takeIf(Span &Line) {
    return takeKeyword(Line, {"ifeq", "ifneq", "ifdef", "ifndef"});
  }

  Node condition(StringRef Keyword, Span Line) {
    Node Holds;
    Record.statement(Layout::Statement::Other, Line);
    if (Keyword.ends_with("def")) {
      Holds = compute(ops::isFilled, named(expand(Line)));
    } else {
      Span Inner{Line.Begin + 1, std::max(Line.Begin + 1, Line.End - 1)};
      size_t Middle = findOutside(Inner, ","), Second = Middle + 1;
      if (!textOf(Line).starts_with("(")) {
        Middle = findOutside(Inner, "\"'");
        Second = findOutside({Middle + 1, Inner.End}, "\"'") + 1;
      }
      Holds = compute(ops::equal, stripped(expand({Inner.Begin, Middle})),
                      stripped(expand({Second, Inner.End})));
    }
    return located(
        Keyword.starts_with("ifn") ? negation(std::move(Holds)) : Holds, Line);
  }

  Node conditional(StringRef Keyword, Span Line) {
    std::vector<std::pair<Node, Node>> Branches;
    size_t Begin = Line.Begin;
    auto Arm = [&] {
      auto Inside = Record.enter(Layout::Block::Branch, Begin);
      return block();
    };
    do {
      Node Holds = condition(Keyword, Line);
      Branches.emplace_back(std::move(Holds), Arm());
      if (!Else)
        return chain(std::move(Branches), Node());
      Line = *Else;
      Keyword = takeIf(Line);
    } while (!Keyword.empty());
    return chain(std::move(Branches), Arm());
  }

  Layout::Statement &recordText(Layout::Statement::Kind Is, Span Whole,
                                Span Words, StringRef Name = "") {
    Layout::Statement &Made = Record.statement(Is, Whole, Name);
    Made.Words = Record.arguments(Layout::List::Words, Record.split(Words));
    return Made;
  }

  Node definition(Span Head) {
    size_t Begin = At, End = At;
    for (unsigned Open = 1; Open && !atEnd();) {
      End = At;
      Span Line = trimmed(nextLine());
      StringRef Keyword = takeKeyword(Line, {"define", "endef"});
      Open += (Keyword == "define") - (Keyword == "endef");
    }
    StringRef Name = textOf(Head).rtrim(" :+?=");
    recordText(Layout::Statement::Sets, {Head.Begin, End}, {Begin, End}, Name)
        .IsLazy = !textOf(Head).contains(':');
    Node Body = expand(trimmed({Begin, End}));
    return assign(Name, textOf(Head).contains(':')
                            ? std::move(Body)
                            : node(Op::Lazy, std::move(Body)));
  }

  Node assignment(Span Line, size_t Equals) {
    StringRef Left = textOf({Line.Begin, Equals});
    StringRef Bare = Left.rtrim(":+?!");
    StringRef Sign = Left.substr(Bare.size());
    Node Name = expand(trimmed({Line.Begin, Line.Begin + Bare.size()}));
    Node Right = expand(trimmed({Equals + 1, Line.End}));
    Span Given = trimmed({Equals + 1, Line.End});
    Layout::Statement &Made = recordText(
        Sign == "?" ? Layout::Statement::Defaults : Layout::Statement::Sets,
        Line, Given, Bare.trim());
    Made.Sign = rangeOf({Line.Begin + Bare.size(), Equals + 1});
    Made.IsLazy = Sign != "!" && !Sign.starts_with(":");
    if (Sign == "+")
      Record.appends(Made, Given);
    else
      Record.appendsAfterItself(Made, Given);
    if (Sign == "!")
      Right = lowerFunction("shell", {std::move(Right)});
    else if (!Sign.starts_with(":"))
      Right = node(Op::Lazy, std::move(Right));
    Op Does = Sign == "+" ? Op::Append : Sign == "?" ? Op::Default : Op::Assign;
    return located(node(Does, std::move(Name), std::move(Right)).named(" "),
                   Line);
  }

  Node recipe(Span Line) {
    StringRef Script = textOf(Line).ltrim(" \t@-+");
    Line.Begin = Line.End - Script.size();
    recordText(Layout::Statement::Runs, Line, Line).IsLazy = true;
    if (isOneOf(Script.split(' ').first, {"echo", "rm", "mkdir", "cp"}) &&
        Script.find_first_of(";&|") == StringRef::npos &&
        !(Script.starts_with("cp") && catalog::hasSignOfMovedPath(Script)))
      return Node();
    return node(Op::AtEnd, node(Op::Block, RuleVariables,
                                node(Op::ShellText, expand(Line))));
  }

  Node rule(Span Line, size_t Colon) {
    Span Rest{Colon + 1 + textOf({Colon, Line.End}).starts_with("::"),
              Line.End};
    size_t Semicolon = findOutside(Rest, ";");
    size_t Equals = findOutside({Rest.Begin, Semicolon}, "=");
    if (Equals < Semicolon) { // It holds for this target only.
      auto Inside = Record.enter(Layout::Block::Rule, Line.Begin);
      Rest = trimmed(Rest);
      takeModifiers(Rest);
      return node(Op::If, unknown(), assignment(Rest, Equals));
    }
    Record.statement(Layout::Statement::Other, {Line.Begin, Semicolon});
    // In a static pattern rule the prerequisites follow a second colon.
    if (size_t Second = findOutside({Rest.Begin, Semicolon}, ":");
        Second < Semicolon)
      Rest.Begin = Second + 1;
    Node Inputs =
        compute(ops::replace,
                expand({Rest.Begin, findOutside({Rest.Begin, Semicolon}, "|")}),
                text("%"), text("*"));
    RuleVariables =
        node(Op::Block, assign(" target", expand({Line.Begin, Colon})),
             assign("+", std::move(Inputs)), assign("^", variable("+")),
             assign("<", compute(ops::index, splitWords(variable("+")),
                                 number(0), text(""))));
    InRule = true;
    return Semicolon < Line.End ? recipe({Semicolon + 1, Line.End}) : Node();
  }

  Node statement(Span Line) {
    if (StringRef Keyword =
            takeKeyword(Line, {"include", "-include", "sinclude"});
        !Keyword.empty()) {
      for (const LayoutRecorder::Item &Path : Record.split(Line))
        Record.include(Path.Whole, Path.Text);
      return node(Op::IncludeEach, expand(Line))
          .named(Keyword == "include" ? "" : MayBeAbsent);
    }
    takeModifiers(Line);
    if (!takeKeyword(Line, {"undefine"}).empty())
      return node(Op::Assign, expand(Line),
                  literal(Value::special(Piece::Unset)));
    if (!takeKeyword(Line, {"define"}).empty())
      return definition(Line);
    size_t Equals = findOutside(Line, "="), Colon = findOutside(Line, ":");
    if (Colon < Equals &&
        (Equals == Line.End || !textOf({Colon, Equals}).ltrim(':').empty()))
      return rule(Line, Colon);
    if (Equals == Line.End) {
      recordText(Layout::Statement::Other, Line, Line);
      return expand(Line);
    }
    InRule = false;
    Node Made = assignment(Line, Equals);
    StringRef Name = textOf({Line.Begin, Equals}).rtrim(":+?! \t");
    StringRef Given = textOf(trimmed({Equals + 1, Line.End}));
    // Only a variable can give a blank.
    if (Name == ".RECIPEPREFIX")
      RecipePrefix = Given.starts_with("$") ? ' '
                     : Given.empty()        ? '\t'
                                            : Given[0];
    if (Given.contains("shell ") || Given.contains("$(if "))
      Assigned.push_back(Name);
    return Made;
  }

  /// Reads up to an else, whose rest is left in Else, or up to an endif.
  Node block() {
    Nesting Level(*this);
    auto Forget = llvm::make_scope_exit(
        [this, Outer = Assigned.size()] { Assigned.resize(Outer); });
    Node Body;
    while (!atEnd()) {
      Span Whole = nextLine();
      if (InRule && textOf(Whole).starts_with(RecipePrefix)) {
        Body.add(recipe({Whole.Begin + 1, Whole.End}));
        continue;
      }
      Span Line = trimmed({Whole.Begin, findOutside(Whole, "#")});
      if (Line.Begin == Line.End)
        continue;
      if (StringRef End = takeKeyword(Line, {"else", "endif"}); !End.empty()) {
        Else = End == "else" ? std::optional(Line) : std::nullopt;
        return Body;
      }
      StringRef Keyword = takeIf(Line);
      // After a rule, a conditional may be part of its recipe.
      if (Keyword.empty() || !InRule)
        Record.anchor(Whole.Begin);
      Body.add(Keyword.empty() ? statement(Line) : conditional(Keyword, Line));
    }
    Else.reset();
    return Body;
  }

  std::optional<Span> Else;
  bool InRule = false;
  char RecipePrefix = '\t';
  /// The computed variables that are set whenever Make reads the current line.
  std::vector<StringRef> Assigned;
  /// Sets the automatic variables of the latest rule.
  Node RuleVariables;
};
} // namespace

Program readMake(const Value &Source) { return MakeReader(Source).read(); }

} // namespace cudamigrate::build
