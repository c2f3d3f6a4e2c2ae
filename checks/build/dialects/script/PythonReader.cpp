#include "checks/build/dialects/Readers.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/Assertions.h"
#include "checks/build/dialects/script/PythonHandlers.h"
#include "checks/build/dialects/script/Receiver.h"
#include "checks/build/dialects/script/ScriptExpressions.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"
#include "checks/build/ir/VersionLogic.h"
#include "checks/catalog/Installation.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

namespace {
/// Also reads Starlark, which is a subset.
class PythonReader final : ScriptExpressions {
public:
  explicit PythonReader(const Value &Source)
      : ScriptExpressions(Source, ScriptSyntax::Python) {
    llvm::StringSet<> Classes;
    for (size_t I = 0; token(I).Is != ScriptToken::End; ++I)
      if (word(I) == "class")
        Classes.insert(word(I + 1));
    for (size_t I = 0; !Classes.empty() && token(I).Is != ScriptToken::End; ++I)
      if (word(I + 1) == "." && Classes.contains(word(I)))
        ClassAttributes.insert((word(I) + "." + word(I + 2)).str());
  }

  Program read() { return finish(block(0)); }

private:
  Node block(unsigned Column) {
    Nesting Level(*this);
    Node Body;
    while (!isDone() && token().Column >= Column)
      Body.add(statement());
    return Body;
  }

  /// What follows the head of a statement that starts at \p Column.
  Node suite(unsigned Column, Layout::Block::Kind Is = Layout::Block::Branch) {
    while (!endsLine() && !accept(":"))
      skipToken();
    auto Inside = Record.enter(Is, Construct);
    llvm::SaveAndRestore Outer(Construct);
    if (!endsLine())
      return line();
    ++Next;
    return block(Column + 1);
  }

  bool continues(StringRef Keyword, unsigned Column) {
    return token().Column == Column && accept(Keyword);
  }

  Node conditional(unsigned Column) {
    std::vector<std::pair<Node, Node>> Branches;
    do {
      Node Condition = condition();
      Branches.emplace_back(std::move(Condition), suite(Column));
    } while (continues("elif", Column));
    return chain(std::move(Branches),
                 continues("else", Column) ? suite(Column) : Node());
  }

  /// As suite(), and adds the words in it to \p Names.
  Node suiteSpelling(llvm::StringSet<> &Names, unsigned Column) {
    size_t First = Next;
    Node Body = suite(Column);
    for (size_t End = std::exchange(Next, First); Next < End; ++Next)
      if (token().Is == ScriptToken::Name)
        Names.insert(word());
    return Body;
  }

  ExceptBlock handler(unsigned Column) {
    bool CatchesImportError = false;
    for (size_t I = 0; !isOneOf(word(I), {":", ""}); ++I)
      CatchesImportError |=
          isOneOf(word(I), {"ImportError", "ModuleNotFoundError"});
    return {suite(Column), CatchesImportError};
  }

  Node attempt(unsigned Column) {
    llvm::StringSet<> Names;
    Node Body = suiteSpelling(Names, Column);
    if (token().Column == Column && word() == "except")
      Body = node(Op::Block, assign(CatchesErrors, number(1)), std::move(Body),
                  assign(CatchesErrors, number(0)));
    std::vector<ExceptBlock> Handlers;
    while (continues("except", Column))
      Handlers.push_back(handler(Column));
    if (continues("else", Column))
      Body.add(suiteSpelling(Names, Column));
    if (!Handlers.empty())
      Body = lowerAttempt(std::move(Body), Names, std::move(Handlers));
    if (continues("finally", Column))
      Body.add(suite(Column));
    return Body;
  }

  Node function(unsigned Column) {
    size_t First = Next;
    Node Defined = node(Op::Function, Node()).named(takeName());
    // A method's first parameter is its object, whatever it is called.
    bool IsObject = InClass && !std::exchange(IsStatic, false);
    llvm::SaveAndRestore Inside(InClass, false);
    llvm::SaveAndRestore OuterReceiver(Receiver);
    accept("(");
    while (!isDone() && !accept(")")) {
      bool TakesRest = accept("*");
      StringRef Name = takeName();
      if (IsObject && !TakesRest)
        Receiver = Name;
      else if (Name == Receiver)
        Receiver = StringRef();
      Node Default = unknown(Name);
      while (!isDone() && word() != ")" && !accept(","))
        if (accept("="))
          Default = expression();
        else
          skipToken();
      if ((!std::exchange(IsObject, false) || TakesRest) && !Name.empty()) {
        Defined.Names.push_back((TakesRest ? "*" : "") + Name.str());
        Defined.add(std::move(Default));
      }
    }
    Record.statement(Layout::Statement::Other, spanFrom(First));
    std::vector<std::string> Outer = std::exchange(Locals, {});
    size_t OuterGlobals = Globals.size();
    Node Body = node(Op::Block, suite(Column, Layout::Block::Function),
                     node(Op::Return));
    Defined.Height = std::max(Defined.Height, Body.Height + 1);
    Defined.Args[0] = std::move(Body);
    llvm::erase_if(Locals, [&](const std::string &Name) {
      return llvm::is_contained(Globals, Name) || StringRef(Name).contains('.');
    });
    Defined.Locals = std::exchange(Locals, std::move(Outer));
    Globals.resize(OuterGlobals);
    return Defined;
  }

  /// Records `from nvidia import cublas` as nvidia.cublas, and so on.
  Node wheelImport(Span Whole) const {
    Node Path = literalAt(Whole.Begin, Whole.End);
    Path = compute(ops::replace, std::move(Path), text(" import "), text("."));
    return node(Op::Setting, text("import"), std::move(Path));
  }

  /// Methods reach the strings that a class holds through their first
  /// parameter or its name. Its name reaches every attribute, whatever a
  /// subclass holds.
  Node classBody(unsigned Column) {
    std::string Class = takeName().str();
    llvm::SaveAndRestore Inside(InClass, true);
    Node Body = suite(Column), Shared;
    for (const Node &Line : Body.Args)
      for (const Node &Each : Line.Args)
        if (Line.Does == Op::Block && Each.Does == Op::Assign &&
            isSourceText(Each.Args[1]))
          for (StringRef Owner : {StringRef(Self), StringRef(Class)})
            Shared.add(assign(Owner + "." + Each.Args[0].spelling(),
                              variable(Each.Args[0].spelling())));
    shareByName(Class, Body, Shared);
    return node(Op::Block, std::move(Body), std::move(Shared));
  }

  void shareByName(StringRef Class, const Node &Code, Node &Shared) const {
    if (Code.Does == Op::Assign) {
      std::string Name = Code.Args[0].spelling();
      if (ClassAttributes.contains((Class + "." + Name).str()))
        Shared.add(assign(Class + "." + Name, variable(Name)));
    } else if (Code.Does != Op::Function) {
      for (const Node &Each : Code.Args)
        shareByName(Class, Each, Shared);
    }
  }

  /// Subclasses often replace a list of flags, but hardly a kernel.
  static bool isSourceText(const Node &Code) {
    bool HasDeviceCode = false;
    walk(Code, [&](const Node &Each) {
      std::string Text = Each.spelling();
      HasDeviceCode |=
          hasName(Text, "__global__") || hasName(Text, "__device__");
    });
    return HasDeviceCode;
  }

  /// `from helpers import flags` runs helpers.py, if it is the project's.
  Node import() {
    size_t First = Next++;
    std::string Module;
    for (; !endsLine() && !isOneOf(word(), {"import", "as", ",", ";"}); ++Next)
      Module += word();
    while (!endsLine() && word() != ";")
      ++Next;
    Span Whole = spanFrom(First);
    Record.statement(Layout::Statement::Imports, Whole, Module);
    if (StringRef(Module).split('.').first == catalog::WheelPackage)
      return wheelImport(Whole);
    if (!textOf(Whole).starts_with("from"))
      return Node();
    std::replace(Module.begin(), Module.end(), '.', '/');
    return node(Op::Include, text(StringRef(Module).ltrim('/') + ".py"));
  }

  /// Changes no variable, but shows a fix which lists are cut by position.
  Node deletion() {
    Node Cuts;
    do {
      Node Target = expression();
      if (Target.Function == ops::index || Target.Function == ops::slice)
        Cuts.add(compute(ops::removeAt, std::move(Target.Args[0]),
                         node(Op::Item, std::move(Target.Args[1]))));
    } while (accept(",") && !endsLine());
    return Cuts;
  }

  Node smallStatement() {
    if (size_t First = Next; accept("return")) {
      Node Returned = endsLine() ? concat({}) : expressionList();
      Record.statement(Layout::Statement::Other, spanFrom(First));
      return node(Op::Return, std::move(Returned));
    }
    if (accept("break"))
      return node(Op::Break);
    if (accept("continue"))
      return node(Op::Continue);
    if (isOneOf(word(), {"from", "import"}))
      return import();
    if (accept("del"))
      return deletion();
    if (StringRef Keyword = word();
        isOneOf(Keyword, {"raise", "global", "nonlocal", "assert"})) {
      Origin Where = originOf(token().Begin, token().Finish);
      Node Result = Keyword == "raise" ? node(Op::Abort).at(Where)
                    : accept("assert") ? lowerAssertion(expression(), Where)
                                       : Node();
      for (; !endsLine(); ++Next)
        if (Keyword == "global" || Keyword == "nonlocal")
          Globals.push_back(word().str());
      return Result;
    }
    for (size_t I = 0; token(I).Is == ScriptToken::Name; I += 2) {
      if (!isOneOf(word(I + 1), {"=", ",", ":"}))
        break;
      Locals.push_back(word(I).str());
      if (word(I + 1) != ",")
        break;
    }
    return recordedStatement();
  }

  Node line() {
    Node Body;
    do
      Body.add(smallStatement());
    while (accept(";"));
    skipLine();
    return Body;
  }

  /// `case` is a keyword only before a pattern and its colon.
  bool startsCase() {
    if (word() != "case" || isOneOf(word(1), {"=", ".", ",", ":"}))
      return false;
    llvm::SaveAndRestore Back(Next);
    while (!endsLine() && word() != ":")
      skipToken();
    return !endsLine();
  }

  Node statement() {
    unsigned Column = token().Column;
    size_t First = Next;
    Construct = token().OuterBegin;
    if (!std::exchange(IsDecorated, word() == "@"))
      Record.anchor(Construct);
    IsStatic |= InClass && word() == "@" && word(1) == "staticmethod";
    accept("async");
    if (accept("if"))
      return conditional(Column);
    if (accept("try"))
      return attempt(Column);
    if (accept("def"))
      return function(Column);
    if (accept("for")) {
      std::vector<std::string> Names = loopVariables();
      Node List = expressionList();
      Record.statement(Layout::Statement::Loops, spanFrom(First));
      return forEach(std::move(Names), std::move(List),
                     suite(Column, Layout::Block::Loop));
    }
    if (accept("while"))
      return forEach({" round"}, unknown(), suite(Column));
    if (accept("class"))
      return classBody(Column);
    if (accept("with") || accept("else"))
      return suite(Column);
    if (startsCase())
      return node(Op::If, marked(unknown(), Doubtful), suite(Column));
    return line();
  }

  std::vector<std::string> Locals, Globals;
  /// Each `Class.name` that the file spells, for a class of its own.
  llvm::StringSet<> ClassAttributes;
  /// Where the statement starts whose head is being read.
  size_t Construct = 0;
  bool IsDecorated = false;
  /// Whether a `def` here is a method, and whether the next one is static.
  bool InClass = false, IsStatic = false;
};
} // namespace

Program readPython(const Value &Source) { return PythonReader(Source).read(); }

} // namespace cudamigrate::build
