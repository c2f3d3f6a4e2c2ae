#include "checks/build/dialects/script/PythonCode.h"
#include "checks/build/ir/OneOf.h"

namespace cudamigrate::build {

PythonCode::PythonCode(const SourceFile &File) : PythonLines(File) {
  for (Run Line : Lines)
    readImport(Line);
}

void PythonCode::readImport(Run Line) {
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

bool PythonCode::assignsAt(Run Line, size_t At) const {
  return At < Line.size() && Line[At].Is == ScriptToken::Sign &&
         word(Line[At]).ends_with("=") &&
         !isOneOf(word(Line[At]), {"==", "!=", "<=", ">="});
}

} // namespace cudamigrate::build
