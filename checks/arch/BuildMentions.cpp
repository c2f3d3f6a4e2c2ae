#include "checks/arch/Spellings.h"
#include "checks/build/model/BuildModel.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::arch {

using build::Word;

/// The guess by which a compiler gets \p Argument of an opaque call; or empty.
static std::string passesFlagsOn(const build::Command &Call,
                                 const Word &Argument) {
  std::string Guess = guessFrom(Argument.Key, Convention::Options);
  return Guess.empty() ? guessFrom(Call.Name, Convention::CompilingCall)
                       : Guess;
}

/// Whether a build tool defines \p Call, or the keyword of its \p Argument.
static bool isOfBuildTool(const build::Command &Call, const Word &Argument) {
  return isToolFunction(Call) ||
         (!isBorrowed(Call, Argument.Key) &&
          (catalog::ruleLists("options-for", Argument.Key) ||
           catalog::findBuildName(Argument.Key)));
}

static bool comesBefore(const Mention &A, const Mention &B) {
  if (A.Number.File != B.Number.File)
    return A.Number.File->path() < B.Number.File->path();
  if (A.Number.Range.Begin != B.Number.Range.Begin)
    return A.Number.Range.Begin < B.Number.Range.Begin;
  return std::tie(A.Target, A.Reaches, A.In, A.Marks, A.GivesPtx, A.Doubt) <
         std::tie(B.Target, B.Reaches, B.In, B.Marks, B.GivesPtx, B.Doubt);
}

std::vector<Mention> mentionsIn(const build::BuildModel &Build) {
  std::vector<Mention> Found;
  Collector Arguments(Found, Build.options());
  for (const build::Command &Each : Build.commands()) {
    Arguments.startCommand(Each);
    std::optional<ListKind> Takes;
    if (Each.Shape == build::Form::Call)
      Takes = listHolding(catalog::contentOf(functionOf(Each)));
    if (Takes && isBorrowed(Each, functionOf(Each)))
      Takes->Guess = describeGuess(Each.Name, Convention::ArchitectureList);
    // Without a list, such a function takes one of its own.
    if (StringRef Usual = catalog::ruleValue("has-own-lists", Each.Name);
        Takes && !Usual.empty() && Each.Words.size() == 1 &&
        Each.Words[0].isLive())
      Arguments.addList({Usual.str(),
                         "",
                         Each.Marks,
                         {{{0, unsigned(Usual.size())}, Each.Where}}},
                        *Takes);
    for (const Word &Argument : Each.Words) {
      if (!Argument.isLive())
        continue;
      size_t Before = Found.size();
      // Such a function takes the compiler, or a variable to set, first.
      if (Takes && &Argument != Each.Words.data())
        Arguments.addList(Argument, *Takes);
      else
        Arguments.add(Argument);
      Arguments.restOn(Before, Each.ProgramGuess);
      if (Found.size() == Before || !Each.IsOpaque)
        continue;
      std::string Guess = passesFlagsOn(Each, Argument);
      if (!isOfBuildTool(Each, Argument))
        Arguments.restOn(Before, Guess);
      if (Guess.empty())
        Arguments.doubt(Before,
                        "'" + Each.Name + "' may not pass this to a compiler");
    }
  }
  llvm::sort(Found, comesBefore);
  return Found;
}

static bool choosesArchitecture(const Word &Each) {
  StringRef Flag = StringRef(Each.Text).split('=').first;
  // A host compiler has -march and -mcpu too.
  return listHolding(Each.Holds) ||
         (Flag.starts_with("-") && !Flag.starts_with("-m") &&
          catalog::ruleLists("architecture-flag", Flag));
}

bool asksForAnyGpu(const Word &Each) {
  StringRef Value = StringRef(Each.Text).substr(Each.Text.rfind('=') + 1);
  return Each.isLive() &&
         llvm::is_contained({"native", "all", "all-major", "auto"},
                            Value.lower()) &&
         choosesArchitecture(Each);
}

bool namesArchitectures(const build::BuildModel &Build) {
  return llvm::any_of(Build.commands(),
                      [](const build::Command &Each) {
                        return llvm::any_of(Each.Words, choosesArchitecture);
                      }) ||
         !mentionsIn(Build).empty();
}

} // namespace cudamigrate::arch
