#include "checks/build/dialects/script/PythonLines.h"
#include "checks/build/ir/OneOf.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

PythonLines::PythonLines(const SourceFile &File)
    : File(File), Source(contentsOf(File)), Text(Source.text()),
      Tokens(tokenize(Text, ScriptSyntax::Python)) {
  for (Run Rest = Tokens; Rest.size() > 1;) {
    Lines.push_back(Rest.take_while([](const ScriptToken &Each) {
      return Each.Is < ScriptToken::Newline;
    }));
    Rest = Rest.drop_front(Lines.back().size() + 1);
  }
  for (size_t Line = 0; Line < Lines.size(); ++Line) {
    size_t Head = Line - 1;
    while (Head != NoLine && columnOf(Head) >= columnOf(Line))
      Head = Parents[Head];
    Parents.push_back(Head);
  }
}

size_t PythonLines::pastBrackets(Run Words, size_t Open) const {
  int Depth = 0;
  do {
    if (Words[Open].Is == ScriptToken::Sign)
      Depth += StringRef("([{").contains(word(Words[Open])) -
               StringRef(")]}").contains(word(Words[Open]));
  } while (++Open < Words.size() && Depth > 0);
  return Open;
}

size_t PythonLines::findOutside(Run Words, StringRef Word) const {
  size_t At = 0;
  while (At < Words.size() && !is(Words, At, Word))
    At = pastBrackets(Words, At);
  return At;
}

std::vector<PythonLines::Run> PythonLines::split(Run Words,
                                                 StringRef Separator) const {
  std::vector<Run> Parts;
  for (size_t End; !Words.empty();
       Words = Words.drop_front(std::min(Words.size(), End + 1)))
    if (End = findOutside(Words, Separator); End > 0)
      Parts.push_back(Words.take_front(End));
  return Parts;
}

bool PythonLines::assignsAt(Run Line, size_t At) const {
  return At < Line.size() && Line[At].Is == ScriptToken::Sign &&
         word(Line[At]).ends_with("=") &&
         !isOneOf(word(Line[At]), {"==", "!=", "<=", ">="});
}

std::vector<PythonLines::Run> PythonLines::code() const {
  std::vector<Run> Code;
  for (Run Line : Lines)
    for (Run Statement : split(Line, ";"))
      if (findOutside(Statement, "import") == Statement.size())
        Code.push_back(Statement);
  return Code;
}

PythonLines::Run PythonLines::before(Run Words, StringRef Stop) const {
  return Words.take_until([&](const ScriptToken &Each) {
    return Each.Is != ScriptToken::String && word(Each) == Stop;
  });
}

std::string PythonLines::joined(Run Words, StringRef Between) const {
  return llvm::join(
      llvm::map_range(Words,
                      [&](const ScriptToken &Each) { return word(Each); }),
      Between);
}

bool PythonLines::headHas(size_t Line, StringRef Name) const {
  Run Head = before(Lines[Line], ":");
  return before(Head, Name).size() < Head.size();
}

unsigned PythonLines::offsetOf(unsigned InText) const {
  return Source.slice(InText, InText + 1).origin().Range.Begin;
}

ByteRange PythonLines::rangeOf(Run Words) const {
  return {offsetOf(Words.front().Begin), offsetOf(Words.back().Finish - 1) + 1};
}

std::vector<PythonLines::Run> PythonLines::itemsOf(Run List) const {
  if (!List.empty() && word(List.front()) == "(")
    List = before(List.drop_front(), ")");
  return split(List, ",");
}

std::vector<size_t> PythonLines::clausesAround(size_t Clause) const {
  auto Continues = [&](size_t Line) {
    return isOneOf(keyword(Line), {"elif", "else", "except", "finally"});
  };
  size_t Line = Clause;
  while (Line > 0 && (columnOf(Line) > columnOf(Clause) || Continues(Line)))
    --Line;
  std::vector<size_t> Clauses{Line};
  while (++Line < Lines.size() && columnOf(Line) >= columnOf(Clause)) {
    if (columnOf(Line) > columnOf(Clause))
      continue;
    if (!Continues(Line))
      break;
    Clauses.push_back(Line);
  }
  return Clauses;
}

} // namespace cudamigrate::build
