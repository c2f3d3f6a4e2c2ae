#include "checks/build/eval/Narrator.h"
#include "checks/build/eval/Platforms.h"
#include "checks/build/ir/Operations.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate::build {

using Topic = Trace::Topic;

/// The first place at which something of \p Code is spelled.
static Origin placeOf(const Node &Code) {
  Origin First;
  walk(Code, [&](const Node &Each) {
    if (!First)
      First = Each.Where ? Each.Where : Each.Constant.origin();
  });
  return First;
}

bool Narrator::isOnLine(Origin At) const {
  return At && Traced->covers(*At.File, At.Range);
}

bool Narrator::isOnLine(const Value &Text) const {
  return llvm::any_of(Text.Pieces, [&](const Piece &Each) {
    return isOnLine(Each.From) ||
           (Each.Nested && llvm::any_of(*Each.Nested, [&](const Value &Inner) {
              return isOnLine(Inner);
            }));
  });
}

bool Narrator::holdsLine(const Node &Code) {
  auto [Known, IsNew] = HoldsLine.try_emplace(&Code, false);
  if (IsNew)
    walk(Code, [&Holds = Known->second, this](const Node &Each) {
      Holds = Holds || isOnLine(Each.Where) || isOnLine(Each.Constant);
    });
  return Known->second;
}

std::string Narrator::describe(const Node &Condition) const {
  SmallVector<StringRef> Words;
  std::vector<std::string> Names;
  std::string Text = "the condition";
  if (Condition.Where) {
    llvm::SplitString(Condition.Where.File->text(Condition.Where.Range), Words);
    Text += " `" + llvm::join(Words, " ") + "`";
  } else {
    walk(Condition, [&](const Node &Each) {
      if (Each.Does != Op::Variable && Each.Does != Op::Defined)
        return;
      std::string Name = plainName(Each.Args[0].spelling()).str();
      if (!Name.empty() && !isMadeUp(Name) && !llvm::is_contained(Names, Name))
        Names.push_back(Name);
    });
    Text += Names.empty() ? "" : " on " + llvm::join(Names, ", ");
  }
  if (Origin At = placeOf(Condition))
    Text += " at " + Traced->describe(*At.File, At.Range.Begin);
  return Text;
}

Narrator::Within Narrator::enter(Context Entered) {
  Around.push_back(std::move(Entered));
  return Within(this);
}

Narrator::Within Narrator::file(const SourceFile &File) {
  return Traced ? enter({&File, "", 0}) : Within(nullptr);
}

Narrator::Within Narrator::branch(const Node &Condition, bool Side,
                                  bool BothAreTaken, Traits Marks) {
  if (!Traced)
    return Within(nullptr);
  std::string Truth = Side ? "true" : "false", Text = describe(Condition);
  // Only such a name keeps a comparison with 12 or 70 from being in doubt.
  std::string Guess;
  if (BothAreTaken && !(Marks & Doubtful))
    walk(Condition, [&](const Node &Each) {
      if (Each.Function == ops::compare)
        for (const Node &Operand : Each.Args)
          if (Operand.Does == Op::Variable &&
              cudamigrate::suggests(Operand.Args[0].spelling(),
                                    Convention::OtherVersion))
            Guess = "; " + describeGuess(Operand.Args[0].spelling(),
                                         Convention::OtherVersion);
    });
  if (Marks & Pinned)
    Text += " is " + Truth + " for an older toolkit that the build pins";
  else if ((Marks & Doubtful) && (Marks & Guessed))
    Text += " is " + Truth + " only if a guess is wrong, so a finding here " +
            "is a warning";
  else if (Marks & Doubtful)
    Text += " seems to depend on the toolkit or the GPU and could not be "
            "evaluated, so a finding here is a warning";
  else if (BothAreTaken && !((Marks & Guessed) && (Marks & VersionGuarded)))
    Text += " depends on a switch, so the side on which it is " + Truth +
            " is checked too" + Guess;
  else if (Marks & VersionGuarded)
    Text +=
        " is " + Truth + " under CUDA " + Toolkit.str() + ", which leads here";
  else
    Text += " is always " + Truth + ", which leads here";
  if (Marks & SeemsOtherPlatform)
    if (std::string Platform = guessAboutPlatform(Condition); !Platform.empty())
      Text += "; " + Platform;
  return enter({nullptr, Text, Marks});
}

Narrator::Within Narrator::deadBranch(const Node &Condition, bool Side,
                                      Traits Marks) {
  if (!Traced)
    return Within(nullptr);
  std::string When = Marks & Pinned ? " for the toolkit that the build pins"
                     : Marks & VersionGuarded ? " under CUDA " + Toolkit.str()
                                              : " here";
  return enter({nullptr,
                describe(Condition) + " is " + (Side ? "false" : "true") +
                    When + ", so the build does not get to this line",
                Marks});
}

Narrator::Within Narrator::uncalled(StringRef Function, bool IsHook) {
  if (!Traced)
    return Within(nullptr);
  return enter({nullptr,
                ("no build file calls '" + Function + "', so " +
                 (IsHook ? "it is taken for a hook that others call"
                         : "a finding in it is a warning"))
                    .str(),
                0});
}

void Narrator::say(Topic About, const Twine &Text) {
  Trace::Note New{About, Text.str()};
  if (!llvm::is_contained(Said, New))
    Said.push_back(std::move(New));
}

Narrator::Within Narrator::afterExit(Traits Marks) {
  if (!Traced || !(Marks & Guessed))
    return Within(nullptr);
  return enter(
      {nullptr,
       "whether an earlier statement leaves before it rests on a guess",
       Marks});
}

void Narrator::sayWhatIsAround() {
  std::vector<std::string> Includers;
  for (const Context &Each : Around) {
    GuessesApply |= (Each.Marks & (Doubtful | Guessed)) != 0;
    if (!Each.File)
      say(Topic::Condition, Each.Text);
    else if (Each.File->path() != Traced->path())
      Includers.push_back(Traced->describe(*Each.File));
  }
  if (!Includers.empty())
    say(Topic::Reading, "it is evaluated as part of " +
                            llvm::join(Includers, ", which includes "));
}

void Narrator::visit(const Node &Code) {
  bool IsLater = Code.Does == Op::Lazy || Code.Does == Op::AtEnd;
  if (IsLater ? holdsLine(Code)
              : isOnLine(Code.Where) || isOnLine(Code.Constant))
    sayWhatIsAround();
}

void Narrator::passOver(const Node &Dead) {
  if (Traced && holdsLine(Dead))
    sayWhatIsAround();
}

void Narrator::passOver(const SourceFile &File) {
  if (Traced && File.path() == Traced->path())
    sayWhatIsAround();
}

void Narrator::leftBefore(ArrayRef<Node> Statements) {
  if (Traced && llvm::any_of(Statements,
                             [&](const Node &Each) { return holdsLine(Each); }))
    say(Topic::Condition,
        "a return, break or error before this line leaves its block");
}

void Narrator::moved(const Value &Moved, const Twine &Step, const Node &By) {
  if (!Traced || !isOnLine(Moved))
    return;
  Origin At = placeOf(By);
  say(Topic::Flow,
      Step + (At ? " at " + Traced->describe(*At.File, At.Range.Begin) : ""));
}

void Narrator::assigned(const Value &New, StringRef Variable, const Node &By) {
  if (!isMadeUp(Variable))
    moved(New, "it goes into the variable '" + plainName(Variable) + "'", By);
}

void Narrator::guessed(const std::string &Text) {
  if (Traced && !Text.empty() && !llvm::is_contained(Guesses, Text))
    Guesses.push_back(Text);
}

void Narrator::guessed(StringRef Name, Convention Guess) {
  if (Traced)
    guessed(describeGuess(Name, Guess));
}

bool Narrator::suggests(StringRef Name, Convention Guess) {
  bool Matches = cudamigrate::suggests(Name, Guess);
  if (Matches)
    guessed(Name, Guess);
  return Matches;
}

std::vector<Trace::Note> Narrator::finish() {
  if (GuessesApply)
    for (const std::string &Each : Guesses)
      say(Topic::Guess, Each);
  return std::move(Said);
}

} // namespace cudamigrate::build
