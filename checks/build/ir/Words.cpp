#include "checks/build/ir/Value.h"

namespace cudamigrate::build {

static void fillWord(Word &Made, const Value &Element) {
  Made.Parts.reserve(Element.Pieces.size());
  for (const Piece &Each : Element.Pieces) {
    Made.Marks |=
        Each.Marks | (Each.Marks & (Switched | Doubtful) ? Optional : 0);
    unsigned Begin = Made.Text.size();
    if (Each.isText())
      Made.Text.append(Each.Spelling);
    else
      Made.Text.append("${").append(Each.Spelling).append("}");
    if (Made.Text.size() > Begin)
      Made.Parts.push_back(
          {{Begin, unsigned(Made.Text.size())}, Each.From, Each.isText()});
  }
}

void addWords(Command &To, const Value &Words, StringRef Key,
              StringRef Separators, Traits Marks) {
  Words.forEachField(Separators, [&](Value &&Field) {
    if (Field.is(Piece::Item)) {
      const Piece &Item = Field.Pieces[0];
      std::string Inner = Key.str();
      if (!Item.Spelling.empty())
        Inner.append(Key.empty() ? "" : ".").append(Item.Spelling);
      addWords(To, Item.nested(0), Inner, Separators, Marks);
    } else if (!Field.isEmpty()) {
      Word &Made = To.Words.emplace_back();
      Made.Key = Key;
      Made.Marks = Marks;
      fillWord(Made, Field);
    }
  });
}

} // namespace cudamigrate::build
