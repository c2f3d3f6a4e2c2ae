#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <bitset>
#include <vector>

namespace cudamigrate {

namespace {

struct Row {
  StringRef Words, Unless, Reason;
};

constexpr Row Rows[] = {
#define CONVENTION(Name, Words, Unless, Reason) {Words, Unless, Reason},
#include "checks/conventions/Conventions.def"
};

/// A row, ready to be matched.
class Matcher {
public:
  explicit Matcher(const Row &Spelled) {
    unsigned Bit = 1;
    for (StringRef Group : llvm::split(Spelled.Words, '+')) {
      add(Group, Bit);
      Needed |= Bit;
      Bit *= 2;
    }
    add(Spelled.Unless, Forbidden);
  }

  bool matches(ArrayRef<std::string> Words) const {
    unsigned Met = 0;
    for (size_t First = 0; First < Words.size(); ++First) {
      Met |= groupsOfCompound(Words[First]);
      std::string Phrase = Words[First];
      for (const std::string &Next :
           Words.drop_front(First + 1).take_front(MostJoints))
        Met |= Groups.lookup(Phrase += "_" + Next);
    }
    return Met == Needed;
  }

private:
  static constexpr unsigned Forbidden = 1U << 31;

  void add(StringRef Words, unsigned Group) {
    for (StringRef Word : llvm::split(Words, ' '))
      if (!Word.empty()) {
        Groups[Word] |= Group;
        MostJoints = std::max(MostJoints, Word.count('_'));
      }
  }

  /// The groups of the words that make up all of \p Compound; none if a part
  /// of it is left over.
  unsigned groupsOfCompound(StringRef Compound) const {
    if (unsigned Whole = Groups.lookup(Compound))
      return Whole;
    // By length: the groups of the words that make up that much of it.
    SmallVector<unsigned, 32> Prefix(Compound.size() + 1);
    for (size_t Begin = 0; Begin < Compound.size(); ++Begin)
      if (Begin == 0 || Prefix[Begin])
        for (size_t End = Begin + 2; End <= Compound.size(); ++End)
          if (unsigned Last = Groups.lookup(Compound.slice(Begin, End)))
            Prefix[End] |= Prefix[Begin] | Last;
    return Prefix.back();
  }

  /// A bit for each group that has the word.
  llvm::StringMap<unsigned> Groups;
  unsigned Needed = 0;
  /// The underscores in its longest phrase.
  size_t MostJoints = 0;
};

} // namespace

bool suggests(StringRef Name, Convention Guess) {
  static const std::vector<Matcher> Matchers(std::begin(Rows), std::end(Rows));
  // An evaluation asks about the same few names very many times.
  struct Answers {
    std::bitset<std::size(Rows)> Asked, Holds;
  };
  thread_local llvm::StringMap<Answers> Known;
  Answers &About = Known[Name];
  auto Index = static_cast<size_t>(Guess);
  if (!About.Asked[Index]) {
    SmallVector<std::string, 8> Words;
    for (StringRef Word : wordsOf(Name))
      Words.push_back(Word.lower());
    About.Asked[Index] = true;
    About.Holds[Index] = Matchers[Index].matches(Words);
  }
  return About.Holds[Index];
}

bool isWholly(StringRef Name, Convention Guess) {
  return suggests(Name, Guess) &&
         llvm::is_contained(wordsOf(Guess),
                            StringRef(llvm::join(wordsOf(Name), "_")).lower());
}

SmallVector<StringRef, 4> wordsOf(Convention Guess) {
  return llvm::to_vector<4>(
      llvm::split(Rows[static_cast<size_t>(Guess)].Words, ' '));
}

std::string describeGuess(StringRef Name, Convention Guess) {
  return ("going by its name, '" + Name + "' " +
          Rows[static_cast<size_t>(Guess)].Reason)
      .str();
}

std::string describeGuess(Convention Guess) {
  return ("going by a name, which --trace tells, " +
          Rows[static_cast<size_t>(Guess)].Reason)
      .str();
}

std::string guessFrom(StringRef Name, Convention Guess) {
  return suggests(Name, Guess) ? describeGuess(Name, Guess) : "";
}

} // namespace cudamigrate
