#include "checks/build/dialects/script/PythonGuards.h"
#include "checks/build/ir/OneOf.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

PythonGuards::PythonGuards(const SourceFile &File,
                           const catalog::LibraryVersion &Target)
    : PythonTypes(File, Target) {
  catalog::forEachEndedEntity([&](const catalog::Entity &Each) {
    if (Each.isPython() && Each.Library == &Target.library())
      if (auto Lost = Target.lossOf(Each.scope(), Each.word()))
        LostSomewhere.try_emplace(Each.word(), *Lost);
  });
  catalog::forEachEntity(
      (Target.library().Key + ".").str(), [&](const catalog::Entity &Each) {
        bool IsThere = isUsable(Each.statusIn(Target.measured()));
        HasWord[Each.word()] |= IsThere;
      });
  for (size_t Line = 0; Line < Lines.size(); ++Line)
    readTests(Line);
  readBranches();
}

/// Whether \p Words read the library's version, or a variable made from it.
bool PythonGuards::readsVersion(size_t Line, Run Words) const {
  bool Reads = false;
  for (size_t Start = 0; Start < Words.size(); ++Start)
    if (size_t At = Start; Words[At].Is == ScriptToken::Name) {
      Reads |= Versions.contains(word(Words[At])) &&
               (startsName(Words, At) || Members.contains(word(Words[At])));
      if (startsName(Words, At))
        follow(Line, Words, At, [&](Type Owner, size_t Name) {
          Reads |= Owner.Name == Target.library().Key &&
                   is(Words, Name, "__version__");
        });
    }
  return Reads;
}

/// Whether \p Words ask for the version, or for an attribute that tells it.
bool PythonGuards::mayTestVersion(size_t Line, Run Words) const {
  bool AsksAttribute = false;
  for (size_t At = 0; At < Words.size(); ++At) {
    StringRef Word = word(Words[At]);
    AsksAttribute |= isOneOf(Word, {"hasattr", "getattr", "dir"});
    if (Words[At].Is == ScriptToken::String
            ? AsksAttribute && HasWord.contains(Word)
            : Flags.contains(Word) ||
                  suggests(Word, Convention::LibraryVersion))
      return true;
  }
  return readsVersion(Line, Words);
}

/// Notes the variables that hold the version or a test of it, and whether some
/// test has no answer.
void PythonGuards::readTests(size_t Line) {
  Run Words = Lines[Line];
  auto MayTest = [&](Run Test) {
    if (!mayTestVersion(Line, Test))
      return false;
    for (const ScriptToken &Each : Test)
      if (GuessedTest.empty() && Each.Is == ScriptToken::Name &&
          !Flags.contains(word(Each)) && !readsVersion(Line, Test))
        GuessedTest = guessFrom(word(Each), Convention::LibraryVersion);
    return true;
  };
  if (size_t Sign = findOutside(Words, "="); Sign > 0 && Sign < Words.size()) {
    Run Assigned = Words.drop_front(Sign + 1);
    if (is(Words, Sign - 2, ".") || enclosing(Line, "class") != NoLine)
      Members.insert(word(Words[Sign - 1]));
    if (Answer Holds = answer(Line, Assigned)) {
      auto [Entry, IsFirst] = Flags.try_emplace(word(Words[Sign - 1]), Holds);
      if (Entry->second != Holds)
        Entry->second.reset();
    } else if (readsVersion(Line, Assigned) && isVersionItself(Assigned)) {
      Versions.insert(
          word(Words[findOutside(Words, ",") < Sign ? 0 : Sign - 1]));
    } else if (MayTest(Assigned)) {
      Flags[word(Words[Sign - 1])].reset();
    }
  }
  auto IsOpen = [&](Run Test) {
    return MayTest(Test) && !fails(Line, Test) && !holds(Line, Test);
  };
  if (isOneOf(keyword(Line), {"if", "elif"}))
    HasOpenTest |= IsOpen(conditionOf(Line));
  else if (keyword(Line) == "return" && choicesIn(Words).empty())
    HasOpenTest |= MayTest(Words);
  for (const Choice &Each : choicesIn(Words))
    HasOpenTest |= IsOpen(Each.Test);
}

/// Whether \p Words, which read the version, keep its major number first.
bool PythonGuards::isVersionItself(Run Words) const {
  for (size_t At = 0; At < Words.size(); ++At)
    if ((Words[At].Is == ScriptToken::Sign &&
         !StringRef("()[].,:").contains(word(Words[At]))) ||
        (Words[At].Is == ScriptToken::Number && word(Words[At]) != "0" &&
         !is(Words, At - 1, ":")) ||
        isOneOf(word(Words[At]), {"minor", "startswith", "if"}) ||
        (is(Words, At, "__version__") && is(Words, At + 1, "[")))
      return false;
  return true;
}

PythonGuards::Run PythonGuards::conditionOf(size_t Line) const {
  return Lines[Line].take_front(findOutside(Lines[Line], ":")).drop_front();
}

std::vector<PythonGuards::Choice> PythonGuards::choicesIn(Run Words) const {
  auto Until = [this](Run Rest, StringRef Stop) {
    for (StringRef End : {Stop, {")"}, {"]"}, {"}"}, {","}, {":"}})
      Rest = Rest.take_front(findOutside(Rest, End));
    return Rest;
  };
  std::vector<Choice> All;
  // Where the expression at each depth of brackets began.
  SmallVector<size_t> Starts{0};
  for (size_t At = 0; At < Words.size(); ++At) {
    StringRef Word = Words[At].Is == ScriptToken::String ? "" : word(Words[At]);
    if (isOneOf(Word, {"(", "[", "{"})) {
      Starts.push_back(At + 1);
    } else if (isOneOf(Word, {")", "]", "}"}) && Starts.size() > 1) {
      Starts.pop_back();
    } else if (isOneOf(Word, {",", "=", ":", ";", "else"})) {
      Starts.back() = At + 1;
    } else if (Word == "if" && At > 0) {
      Run Test = Until(Words.drop_front(At + 1), "else");
      size_t Else = At + 1 + Test.size();
      All.push_back({Words.slice(Starts.back(), At - Starts.back()), Test,
                     is(Words, Else, "else")
                         ? Until(Words.drop_front(Else + 1), ";")
                         : Run()});
    }
  }
  return All;
}

/// The value of a test that the version alone decides.
PythonGuards::Answer PythonGuards::answer(size_t Line, Run Test) const {
  bool IsNegated = false;
  for (; !Test.empty(); Test = Test.drop_front())
    if (is(Test, 0, "not"))
      IsNegated = !IsNegated;
    else if (is(Test, 0, "(") && Test.size() > 1 &&
             pastBrackets(Test, 0) == Test.size())
      Test = Test.drop_back();
    else
      break;
  if (Test.empty() || findOutside(Test, "and") < Test.size() ||
      findOutside(Test, "or") < Test.size())
    return std::nullopt;
  Answer Holds;
  if (Test.size() == 1 || (Test.size() == 3 && is(Test, 1, ".") &&
                           Members.contains(word(Test[2])))) {
    Holds = Flags.lookup(word(Test.back()));
  } else if (is(Test, 0, "hasattr") && Test.size() > 5 &&
             pastBrackets(Test, 1) == Test.size()) {
    StringRef Word = word(Test[Test.size() - 2]);
    size_t At = 2;
    Type Owner = follow(Line, Test, At);
    if (!Owner.Name.empty() && HasWord.contains(Word))
      Holds = !Target.find(Owner.Name, Word).empty();
    else if (LostSomewhere.contains(Word) && !HasWord.lookup(Word))
      Holds = false;
  } else {
    Holds = compareVersion(Line, Test);
  }
  return Holds ? Answer(*Holds != IsNegated) : Holds;
}

PythonGuards::Answer PythonGuards::compareVersion(size_t Line, Run Test) const {
  for (StringRef Sign : {"<", "<=", ">", ">=", "==", "!="}) {
    size_t At = findOutside(Test, Sign);
    if (At == Test.size())
      continue;
    Run Left = Test.take_front(At), Right = Test.drop_front(At + 1);
    const ScriptToken *Literal =
        llvm::find_if(Right, [](const ScriptToken &Each) {
          return Each.Is == ScriptToken::Number ||
                 Each.Is == ScriptToken::String;
        });
    if (Literal == Right.end() || !readsVersion(Line, Left) ||
        !isVersionItself(Left))
      return std::nullopt;
    std::optional<int> Order = orderAgainst(Right, *Literal);
    if (!Order)
      return std::nullopt;
    return Sign == "!=" ? *Order != 0
                        : Sign.contains(*Order < 0   ? '<'
                                        : *Order > 0 ? '>'
                                                     : '=');
  }
  return std::nullopt;
}

/// How the version compares with \p Right, whose first \p Literal gives a
/// major.
std::optional<int>
PythonGuards::orderAgainst(Run Right, const ScriptToken &Literal) const {
  StringRef Spelled = word(Literal);
  Release Own = Target.number();
  if (Right.size() == 1 && Literal.Is == ScriptToken::String)
    // Python compares two strings by their letters, so "10" comes before "8".
    return Spelled.contains('.') || Spelled != std::to_string(Own.Major)
               ? std::optional(StringRef(Own.str()).compare(Spelled))
               : std::nullopt;
  unsigned Major = 0, Minor = 0;
  if (Spelled.consumeInteger(10, Major))
    return std::nullopt;
  if (Major != Own.Major)
    return Own.Major < Major ? -1 : 1;
  if (Right.size() == 1 && Spelled.empty())
    return 0;
  if (&Literal + 2 < Right.end() && word((&Literal)[1]) == ",")
    Spelled = word((&Literal)[2]);
  if (Spelled.ltrim('.').consumeInteger(10, Minor))
    Minor = 0;
  return Own.Minor == Minor ? std::nullopt
                            : std::optional(Own.Minor < Minor ? -1 : 1);
}

/// Whether some operand of \p Joint in \p Test has the answer \p Wanted.
bool PythonGuards::hasOperand(size_t Line, Run Test, StringRef Joint,
                              bool Wanted) const {
  StringRef Other = Joint == "and" ? "or" : "and";
  return findOutside(Test, Other) == Test.size() &&
         llvm::any_of(split(Test, Joint),
                      [&](Run Each) { return answer(Line, Each) == Wanted; });
}

bool PythonGuards::fails(size_t Line, Run Test) const {
  return hasOperand(Line, Test, "and", false);
}

bool PythonGuards::holds(size_t Line, Run Test) const {
  return hasOperand(Line, Test, "or", true);
}

bool PythonGuards::catches(size_t Clause, StringRef Error) const {
  return before(Lines[Clause], ":").size() == 1 || headHas(Clause, Error);
}

/// Whether the clause that \p Head begins is not run, or recovers from \p
/// Error.
bool PythonGuards::isSpared(size_t Head, StringRef Error) const {
  StringRef Keyword = keyword(Head);
  if (Keyword == "except")
    return headHas(Head, Error);
  if (!isOneOf(Keyword, {"try", "if", "elif", "else"}))
    return false;
  return llvm::any_of(clausesAround(Head), [&](size_t Other) {
    if (keyword(Other) == "except")
      return Keyword == "try" && catches(Other, Error);
    return isOneOf(keyword(Other), {"if", "elif"}) && Other <= Head &&
           (Other == Head ? fails(Other, conditionOf(Other))
                          : holds(Other, conditionOf(Other)));
  });
}

/// Whether an earlier `if` of the block of \p Line always leaves it.
bool PythonGuards::followsExit(size_t Line) const {
  return llvm::any_of(Exits, [&](size_t Test) {
    return Parents[Test] == Parents[Line] && Test < Line;
  });
}

bool PythonGuards::isAvoided(size_t Line, size_t At, StringRef Error) const {
  Run Words = Lines[Line];
  auto IsIn = [Word = &Words[At]](Run Part) {
    return !Part.empty() && Part.begin() <= Word && Word < Part.end();
  };
  for (const Choice &Each : choicesIn(Words))
    if ((IsIn(Each.Then) && fails(Line, Each.Test)) ||
        (IsIn(Each.Otherwise) && holds(Line, Each.Test)))
      return true;
  for (; Line != NoLine; Line = Parents[Line])
    if (isSpared(Line, Error) || followsExit(Line))
      return true;
  return false;
}

bool PythonGuards::mayBeGuarded(size_t Line) const {
  if (HasOpenTest)
    return true;
  size_t Function = enclosing(Line, "def");
  if (Function == NoLine || Lines[Function].size() < 2)
    return false;
  StringRef Name = word(Lines[Function][1]);
  size_t Class = enclosing(Function, "class");
  return NamedUnderTest.contains(Name) ||
         (Class != NoLine && Lines[Class].size() > 1 &&
          NamedUnderTest.contains(word(Lines[Class][1])));
}

/// Notes what the tests that have an answer keep from running.
void PythonGuards::readBranches() {
  for (size_t Line = 0; Line < Lines.size(); ++Line) {
    size_t Head =
        statementOf(Line).size() < Lines[Line].size() ? Line : Parents[Line];
    Run Statement = statementOf(Line);
    if (Head != NoLine && keyword(Head) == "if" && !Statement.empty() &&
        isOneOf(word(Statement[0]), {"return", "raise", "continue"}) &&
        holds(Head, conditionOf(Head)))
      Exits.push_back(Head);
  }
  for (size_t Line = 0; Line < Lines.size(); ++Line)
    if (bool IsChoice = !choicesIn(Lines[Line]).empty() &&
                        mayTestVersion(Line, Lines[Line]);
        IsChoice || isAvoided(Line, 0, "AttributeError"))
      for (const ScriptToken &Each : Lines[Line])
        NamedUnderTest.insert(word(Each));
}

} // namespace cudamigrate::build
