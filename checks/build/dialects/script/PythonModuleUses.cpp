#include "checks/build/dialects/script/PythonModuleUses.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/PythonLines.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

namespace {
class PythonUses : PythonLines {
public:
  explicit PythonUses(const SourceFile &File) : PythonLines(File) {
    for (Run Line : Lines)
      readImport(Line);
  }

  ModuleUser of(StringRef Module) const {
    ModuleUser Found;
    auto [Package, Leaf] = Module.rsplit('.');
    bool IsLoaded = Imported.lookup(Module) == Module;
    for (Run Line : Code)
      for (size_t At = 0; At < Line.size(); ++At) {
        StringRef Word = word(Line[At]);
        if (Line[At].Is == ScriptToken::String) {
          // Prose has blanks, and an import by a call has its own finding.
          if (hasName(Word, Module) && !Word.contains(' ') &&
              !is(Line, At - 2, "import_module") &&
              !is(Line, At - 2, "__import__"))
            Found.File = &File;
        } else if (is(Line, At - 1, ".")) {
          continue;
        } else if (Word == Package && is(Line, At + 1, ".") &&
                   is(Line, At + 2, Leaf) && !IsLoaded) {
          return {&File, true};
        } else if (Imported.lookup(Word) == Module &&
                   !readsAttribute(Line, At) && !isKeyword(Line, At)) {
          Found.File = &File;
        }
      }
    return Found;
  }

  bool onlyReads(StringRef Attribute) const {
    for (Run Line : Code)
      for (size_t At = 0; At < Line.size(); ++At)
        if (word(Line[At]) == Attribute && !is(Line, At - 1, "."))
          return false;
    return true;
  }

  bool leavesEnvironmentAlone() const {
    for (const auto &Each : Imported)
      if (!catalog::ruleLists("inert-module",
                              StringRef(Each.second).split('.').first))
        return false;
    for (Run Line : Code)
      for (size_t At = 0; At < Line.size(); ++At) {
        if (Line[At].Is != ScriptToken::Name)
          continue;
        StringRef Word = word(Line[At]);
        bool IsRead = is(Line, At + 2, "get") || is(Line, At - 3, "in") ||
                      (is(Line, At + 1, "[") && is(Line, At + 3, "]") &&
                       !assignsAt(Line, At + 4) && !is(Line, 0, "del"));
        if (Word.starts_with("environ")
                ? !IsRead
                : isOneOf(Word, {"env", "executable", "putenv", "unsetenv",
                                 "exec", "eval", "__import__", "symlink"}))
          return false;
      }
    return true;
  }

private:
  void readImport(Run Line) {
    Run Head = before(Line, "import");
    if (Head.size() == Line.size())
      return Code.push_back(Line);
    Run From = Head.drop_until(
        [&](const ScriptToken &Each) { return word(Each) == "from"; });
    Run List = before(Line.drop_front(Head.size() + 1), ";");
    for (Run Item : itemsOf(List)) {
      std::string Name = joined(before(Item, "as"), "");
      Imported[is(Item, Item.size() - 2, "as") ? word(Item.back()) : Name] =
          From.empty() ? Name : joined(From.drop_front(), "") + "." + Name;
    }
    if (List.end() != Line.end())
      readImport(Run(List.end() + 1, Line.end()));
  }

  bool assignsAt(Run Line, size_t At) const {
    return At < Line.size() && Line[At].Is == ScriptToken::Sign &&
           word(Line[At]).ends_with("=") &&
           !isOneOf(word(Line[At]), {"==", "!=", "<=", ">="});
  }
  bool readsAttribute(Run Line, size_t At) const {
    return is(Line, At + 1, ".") && At + 2 < Line.size() &&
           !word(Line[At + 2]).starts_with("_") && !assignsAt(Line, At + 3);
  }
  /// The name of an argument, or the fallback where the import failed.
  bool isKeyword(Run Line, size_t At) const {
    return is(Line, At + 1, "=") || is(Line, At + 1, "is");
  }

  /// The dotted names that imports bind, by the name that the code uses.
  llvm::StringMap<std::string> Imported;
  /// The other lines.
  std::vector<Run> Code;
};
} // namespace

ModuleUser otherUserOfModule(StringRef Module, const BuildModel &Model) {
  ModuleUser Worst;
  for (const SourceFile *File : Model.filesIn(Language::Python))
    if (File->text().contains(Module) ||
        (hasName(File->text(), Module.rsplit('.').second) &&
         File->text().contains(
             ("from " + Module.rsplit('.').first + " ").str())))
      if (ModuleUser Found = PythonUses(*File).of(Module);
          Found.NeedsItLoaded || !Worst.File)
        Worst = Found;
  return Worst;
}

const SourceFile *otherUserOfAttribute(StringRef Attribute,
                                       const BuildModel &Model) {
  for (const SourceFile *File : Model.filesIn(Language::Python))
    if (hasName(File->text(), Attribute) &&
        !PythonUses(*File).onlyReads(Attribute))
      return File;
  return nullptr;
}

bool leavesEnvironmentAlone(const SourceFile &File) {
  return PythonUses(File).leavesEnvironmentAlone();
}

} // namespace cudamigrate::build
