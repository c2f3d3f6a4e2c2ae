#include "checks/rewrite/Occurrences.h"

namespace cudamigrate::rewrite {

bool anyOccurrence(cxx::SourceIndex &Index, StringRef Word,
                   function_ref<bool(const TokenStream &, TokenIndex)> Test) {
  for (const SourceFile *File : Index.filesMentioning(Word)) {
    const TokenStream &Tokens = Index.tokens(*File);
    for (size_t Offset = cxx::findWord(File->text(), Word);
         Offset != StringRef::npos;
         Offset = cxx::findWord(File->text(), Word, Offset + Word.size())) {
      TokenIndex At = Tokens.tokenAt(Offset);
      if (Tokens.text(At) == Word && Test(Tokens, At))
        return true;
    }
  }
  return false;
}

} // namespace cudamigrate::rewrite
