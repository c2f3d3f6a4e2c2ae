#include "checks/build/dialects/script/PythonAttributes.h"
#include "checks/build/dialects/script/PythonGuards.h"

namespace cudamigrate::build {

namespace {

class AttributeReader : PythonGuards {
public:
  using PythonGuards::PythonGuards;

  std::vector<LostAttribute> read() && {
    if (!ImportsLibrary)
      return {};
    for (auto [Line, Name] : Imported)
      if (auto Lost = Target.lossOf(Target.library().Key, word(*Name));
          Lost && !isAvoided(Line, 0, "ImportError"))
        Found.push_back(
            {*Lost, rangeOf(*Name), true, mayBeGuarded(Line), true, true});
    for (size_t Line = 0; Line < Lines.size(); ++Line)
      for (size_t Start = 0; Start < Lines[Line].size(); ++Start)
        if (size_t At = Start; startsName(Lines[Line], At))
          follow(Line, Lines[Line], At,
                 [&](Type Owner, size_t Name) { check(Line, Owner, Name); });
    for (LostAttribute &Each : Found)
      Each.Guess = GuessedTest;
    return std::move(Found);
  }

private:
  void check(size_t Line, Type Owner, size_t At) {
    Run Words = Lines[Line];
    StringRef Word = word(Words[At]);
    auto Possible = LostSomewhere.find(Word);
    if (Possible == LostSomewhere.end())
      return;
    std::optional<catalog::Loss> Lost;
    if (!Owner.Name.empty())
      Lost = Target.lossOf(Owner.Name, Word);
    else if (!Owner.IsForeign && !HasWord.lookup(Word) &&
             !OwnAttributes.contains(Word) && Possible->second.Old.isMember() &&
             Possible->second.Old.scope() != Target.library().Key &&
             Possible->second.Old.Kind != catalog::EntityKind::Enumerator)
      Lost = Possible->second;
    if (Lost && !isAvoided(Line, At, "AttributeError"))
      Found.push_back({*Lost, rangeOf(Words[At]),
                       !Owner.Name.empty() && !Owner.IsDoubtful,
                       mayBeGuarded(Line),
                       !is(Words, At + 1, "(") && !is(Words, At + 1, "=")});
  }

  std::vector<LostAttribute> Found;
};

} // namespace

std::vector<LostAttribute>
lostAttributes(const SourceFile &File, const catalog::LibraryVersion &Target) {
  return AttributeReader(File, Target).read();
}

} // namespace cudamigrate::build
