#include "checks/core/NameWords.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

static bool startsWord(StringRef Name, size_t At) {
  char Before = Name[At - 1], Here = Name[At];
  if (llvm::isDigit(Before) != llvm::isDigit(Here))
    return true;
  bool LowerFollows = At + 1 < Name.size() && llvm::isLower(Name[At + 1]);
  return llvm::isUpper(Here) && (llvm::isLower(Before) || LowerFollows);
}

SmallVector<StringRef, 8> wordsOf(StringRef Name) {
  SmallVector<StringRef, 8> Words;
  while (!(Name = Name.drop_until(llvm::isAlnum)).empty()) {
    size_t End = 1;
    while (End < Name.size() && llvm::isAlnum(Name[End]) &&
           !startsWord(Name, End))
      ++End;
    Words.push_back(Name.take_front(End));
    Name = Name.drop_front(End);
  }
  return Words;
}

bool hasWords(StringRef Name, StringRef Phrase) {
  SmallVector<StringRef, 8> Words = wordsOf(Name);
  for (StringRef First : Words)
    for (StringRef Last : Words)
      if (Name.slice(First.begin() - Name.begin(), Last.end() - Name.begin())
              .equals_insensitive(Phrase))
        return true;
  return false;
}

} // namespace cudamigrate
