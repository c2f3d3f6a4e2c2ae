#include "checks/build/dialects/script/PythonImports.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/build/dialects/script/PythonLines.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

namespace {
class ImportReader : PythonLines {
public:
  ImportReader(const SourceFile &File,
               ArrayRef<const catalog::MovedModule *> Moved)
      : PythonLines(File), Moved(Moved), Imported(Text, Tokens) {}

  std::vector<MovedImport> read() && {
    for (auto [Index, Line] : llvm::enumerate(Lines)) {
      size_t Before = Found.size();
      readLine(Line);
      if (Found.size() > Before && hasWayOut(Index))
        Found.resize(Before);
      for (MovedImport &Each : llvm::drop_begin(Found, Before))
        Each.Guess = guessAbout(Index);
    }
    return std::move(Found);
  }

private:
  /// The successor of \p Module, which \p Name spells, if it has moved.
  StringRef note(StringRef Module, Run Name) {
    for (const catalog::MovedModule *Each : Moved)
      if (Each->Name == Module) {
        Found.push_back({Each, rangeOf(Name), {}, ""});
        return Each->Successor;
      }
    return "";
  }

  void readLine(Run Line) {
    for (size_t I = 0; I < Line.size(); ++I) {
      StringRef Word = Line[I].Is == ScriptToken::Name ? word(Line[I]) : "";
      if (isOneOf(Word, {"from", "import"}) &&
          (I == 0 || isOneOf(word(Line[I - 1]), {":", ";"}))) {
        Run Statement = before(Line.drop_front(I), ";");
        readStatement(Statement, /*IsAlone=*/Statement.size() == Line.size());
        I += Statement.size();
      } else if (isOneOf(Word, {"import_module", "__import__"}) &&
                 I + 2 < Line.size() && Line[I + 2].Is == ScriptToken::String &&
                 !note(word(Line[I + 2]), Line[I + 2]).empty()) {
        Found.back().Fallback = Proposal::refusal("it is imported by a call");
      }
    }
  }

  void readStatement(Run Statement, bool IsAlone) {
    size_t First = Found.size();
    Run Head = before(Statement, "import");
    if (Head.size() == Statement.size())
      return;
    Run List = Statement.drop_front(Head.size() + 1);
    std::vector<std::string> New;
    std::string Caveat;
    std::string Package = Head.empty() ? "" : joined(Head.drop_front(), "");
    StringRef NewPackage = Head.empty() ? "" : note(Package, Head.drop_front());
    for (Run Item : itemsOf(List)) {
      Run Name = before(Item, "as");
      std::string Own = joined(Name, "");
      std::string Alias = joined(Item.drop_front(Name.size()), " ");
      Alias.insert(0, Alias.empty() ? "" : " ");
      StringRef Successor =
          note(Package.empty() ? Own : Package + "." + Own, Name);
      if (Package.empty()) {
        New.push_back("import " + (Successor.empty() ? Own : Successor.str()) +
                      Alias);
        if (!Successor.empty() && Alias.empty()) {
          New.push_back(Own + " = " + Successor.str());
          Caveat = "this also gives the old name to other modules";
        }
        continue;
      }
      StringRef Parent = NewPackage.empty() ? Package : NewPackage, Leaf = Own;
      if (!Successor.empty())
        std::tie(Parent, Leaf) = Successor.rsplit('.');
      if (Alias.empty() && Leaf != Own)
        Alias = " as " + Own;
      std::string Start = ("from " + Parent + " import ").str();
      if (!New.empty() && StringRef(New.back()).starts_with(Start))
        New.back() += (", " + Leaf + Alias).str();
      else
        New.push_back((Start + Leaf + Alias).str());
    }
    for (MovedImport &Each : llvm::drop_begin(Found, First))
      Each.Fallback = IsAlone
                          ? Proposal{{tryFirst(New, Statement.front())}, Caveat}
                          : Proposal::refusal("the import shares its line");
  }

  StringRef marginOf(const ScriptToken &First) const {
    return StringRef(Text).substr(First.OuterBegin - First.Column,
                                  First.Column);
  }

  /// Makes the statement at \p First the handler of \p Statements.
  Edit tryFirst(ArrayRef<std::string> Statements,
                const ScriptToken &First) const {
    auto Indented =
        llvm::find_if(Lines, [](Run Each) { return Each.front().Column > 0; });
    std::string Outer = "\n" + marginOf(First).str();
    std::string Inner =
        Outer +
        (Indented == Lines.end() ? "    " : marginOf(Indented->front()).str());
    return insertText(File, offsetOf(First.Begin),
                      "try:" + Inner + llvm::join(Statements, Inner) + Outer +
                          "except ImportError:" + Inner);
  }

  StringRef successorsPackage() const {
    return Moved.front()->Successor.rsplit('.').first;
  }

  /// \p Code has a blank between its tokens, but not inside a string.
  static bool namesModule(StringRef Code, StringRef Dotted) {
    return hasName(Code, Dotted) ||
           hasName(Code, llvm::join(llvm::split(Dotted, '.'), " . "));
  }

  /// Whether \p Words end in the start of a call that looks a module or a
  /// package up by its name.
  bool opensLookUp(Run Words) const {
    if (Words.size() < 2 || !is(Words, Words.size() - 1, "("))
      return false;
    size_t First = Words.size() - 2;
    while (First > 1 && is(Words, First - 1, "."))
      First -= 2;
    std::string Origin =
        Imported.originOf(joined(Words.drop_front(First).drop_back(), ""));
    return isOneOf(StringRef(Origin).split('.').first,
                   {"__import__", "importlib", "importlib_metadata",
                    "pkg_resources", "pkgutil"});
  }

  /// \p Words, without the strings that are not looked up.
  std::string codeOf(Run Words) const {
    std::string Code;
    for (auto [At, Each] : llvm::enumerate(Words))
      if (Each.Is != ScriptToken::String || opensLookUp(Words.take_front(At)))
        Code += (word(Each) + " ").str();
    return Code;
  }

  /// Whether the clause that \p Head begins names the successors' package.
  bool usesSuccessor(size_t Head) const {
    size_t Line = Head;
    do {
      if (namesModule(codeOf(Lines[Line]), successorsPackage()))
        return true;
    } while (++Line < Lines.size() && columnOf(Line) > columnOf(Head));
    return false;
  }

  /// Empty unless \p Clause is an if or an elif.
  Run conditionOf(size_t Clause) const {
    return isOneOf(keyword(Clause), {"if", "elif"})
               ? before(Lines[Clause], ":").drop_front()
               : Run();
  }

  /// Whether \p Condition names the package itself, or looks up its version.
  bool asksPackage(StringRef Condition) const {
    return Condition.contains("( cuda-python )") ||
           namesModule(Condition, "cuda.__version__") ||
           namesModule(Condition, successorsPackage());
  }

  /// A handler alone is no guard: it only makes the loss of the module silent.
  bool isGuard(size_t Clause) const {
    if (!isOneOf(keyword(Clause), {"try", "except", "if", "elif", "else"}))
      return false;
    return llvm::any_of(clausesAround(Clause), [&](size_t Other) {
      return (Other <= Clause && asksPackage(codeOf(conditionOf(Other)))) ||
             (Other != Clause && usesSuccessor(Other));
    });
  }

  bool hasWayOut(size_t Line) const {
    return Line != NoLine && (isGuard(Line) || hasWayOut(Parents[Line]));
  }

  /// What suggests that a test of the package leads to \p Line.
  std::string guessAbout(size_t Line) const {
    for (size_t Clause = Line; Clause != NoLine; Clause = Parents[Clause])
      if (isOneOf(keyword(Clause), {"if", "elif", "else"}))
        for (size_t Other : clausesAround(Clause))
          if (std::string Guess = guessFrom(joined(conditionOf(Other), " "),
                                            Convention::PackageTest);
              Other <= Clause && !Guess.empty())
            return Guess;
    return "";
  }

  ArrayRef<const catalog::MovedModule *> Moved;
  ImportedNames Imported;
  std::vector<MovedImport> Found;
};
} // namespace

std::vector<MovedImport>
movedImports(const SourceFile &File,
             ArrayRef<const catalog::MovedModule *> Moved) {
  return ImportReader(File, Moved).read();
}

} // namespace cudamigrate::build
