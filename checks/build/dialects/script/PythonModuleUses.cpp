#include "checks/build/dialects/script/PythonModuleUses.h"
#include "checks/build/dialects/WordSearch.h"
#include "checks/build/dialects/script/ImportedNames.h"
#include "checks/build/dialects/script/PythonLines.h"
#include "checks/core/TextSearch.h"

namespace cudamigrate::build {

namespace {
class PythonUses : PythonLines {
public:
  using PythonLines::PythonLines;

  ModuleUser of(StringRef Module) const {
    ModuleUser Found;
    auto [Package, Leaf] = Module.rsplit('.');
    ImportedNames Imported(Text, Tokens);
    bool IsLoaded = Imported.binds(Module, Module);
    for (Run Line : code())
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
        } else if (Imported.binds(Word, Module) && !readsAttribute(Line, At) &&
                   !isKeyword(Line, At)) {
          Found.File = &File;
        }
      }
    return Found;
  }

  bool onlyReads(StringRef Attribute) const {
    for (Run Line : code())
      for (size_t At = 0; At < Line.size(); ++At)
        // Prose has blanks; any other string may be a path to the attribute.
        if (StringRef Word = word(Line[At]); hasName(Word, Attribute) &&
                                             !Word.contains(' ') &&
                                             !is(Line, At - 1, "."))
          return false;
    return true;
  }

private:
  bool readsAttribute(Run Line, size_t At) const {
    return is(Line, At + 1, ".") && At + 2 < Line.size() &&
           !word(Line[At + 2]).starts_with("_") && !assignsAt(Line, At + 3);
  }
  /// The name of an argument, or the fallback where the import failed.
  bool isKeyword(Run Line, size_t At) const {
    return is(Line, At + 1, "=") || is(Line, At + 1, "is");
  }
};
} // namespace

ModuleUser otherUserOfModule(StringRef Module, const BuildModel &Model) {
  ModuleUser Worst;
  for (const SourceFile *File : Model.filesIn(Language::Python))
    if (containsText(File->text(), Module) ||
        (hasName(File->text(), Module.rsplit('.').second) &&
         containsText(File->text(),
                      ("from " + Module.rsplit('.').first + " ").str())))
      if (ModuleUser Found = PythonUses(*File).of(Module);
          Found.NeedsItLoaded || !Worst.File)
        Worst = Found;
  return Worst;
}

const SourceFile *otherUserOfAttribute(StringRef Attribute,
                                       const BuildModel &Model) {
  return Model.memo().get<const SourceFile *>(
      "other user of " + Attribute, [&]() -> const SourceFile * {
        for (const SourceFile *File : Model.filesIn(Language::Python))
          if (hasName(File->text(), Attribute) &&
              !PythonUses(*File).onlyReads(Attribute))
            return File;
        return nullptr;
      });
}

} // namespace cudamigrate::build
