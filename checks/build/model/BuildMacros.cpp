#include "checks/build/model/BuildMacros.h"
#include "checks/build/model/Defines.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Rules.h"
#include "checks/core/Sorting.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

static llvm::StringMap<Standing> macrosOf(ArrayRef<Command> Commands) {
  llvm::StringMap<Standing> Macros;
  for (const Command &Made : Commands)
    for (const Define &Each : definesOf(Made))
      raise(Macros, Each.name(), standingWith(Each.Marks));
  return Macros;
}

BuildMacros::BuildMacros(const BuildModel &Model)
    : Model(Model), Now(macrosOf(Model.commands())),
      Ever(macrosOf(Model.commandsOfAnyToolkit())) {
  for (const Command &Made : Model.commands())
    if (Made.Shape == Form::Target &&
        !Targets.try_emplace(Made.Name, &Made).second)
      Targets[Made.Name] = nullptr;
  for (const GeneratedHeader &Header : Model.generatedHeaders())
    for (const auto &[Name, Marks] : Header.Undecided)
      raise(Now, Name, standingWith(Marks | Switched));
  for (const auto &[Name, Has] : Now)
    if (Has == Standing::Doubtful)
      InDoubt.push_back(Name);
  sortAndDropRepeats(InDoubt);
}

Standing BuildMacros::standingOf(StringRef Macro) const {
  if (auto Found = Now.find(Macro); Found != Now.end())
    return Found->second;
  return Ever.contains(Macro) ? Standing::LeftOut : Standing::Unnamed;
}

static constexpr StringLiteral Offered = "INTERFACE_COMPILE_DEFINITIONS";

/// With the macros that a target gets from those that it always links.
std::vector<const Word *>
BuildMacros::wordsWithInherited(const Compilation &Job) const {
  std::vector<const Word *> Words;
  for (const Word *Each : Job.Words) {
    if (Each->Key != Offered)
      Words.push_back(Each);
    if (Each->Key != "LINK_LIBRARIES" || Each->has(Optional))
      continue;
    // Of several targets with one name, we cannot tell which is meant.
    if (auto Linked = Targets.find(Each->Text);
        Linked != Targets.end() && Linked->second)
      llvm::append_range(Words, Linked->second->words(Offered));
  }
  return Words;
}

static bool undefines(const Compilation &Job, StringRef Macro) {
  return llvm::any_of(Job.Words, [&](const Word *Each) {
    StringRef Text = Each->Text;
    return Text == "-U" || (Text.consume_front("-U") && Text == Macro);
  });
}

/// Why it is only a guess that the compiler of \p Job gets \p Macro; or empty.
static std::string guessAbout(const Compilation &Job, StringRef Macro) {
  const Command &Call = *Job.Command;
  if (Call.Shape != Form::Call || isToolFunction(Call))
    return Job.guess();
  // A function of Python's may give another tool's keyword any meaning.
  std::vector<const Word *> OfTool = Job.Words;
  llvm::erase_if(OfTool, [&](const Word *Each) {
    return isBorrowed(Call, Each->Key) ||
           (!catalog::ruleLists("options-for", Each->Key) &&
            (Call.IsOpaque || !catalog::findBuildName(Each->Key)));
  });
  return defines(OfTool, Macro)
             ? Job.guess()
             : "as it seems, '" + Call.Name + "' passes it to the compiler";
}

std::optional<BuildMacros::Definition>
BuildMacros::certainDefinition(StringRef Macro, StringRef Source) const {
  if (!Now.contains(Macro))
    return std::nullopt;
  std::optional<Definition> Common;
  bool HasKnownJob = false;
  for (const Compilation *Job : Model.compilationsOf(Source)) {
    if (Job->Command->Marks & (OtherPlatform | Pinned))
      continue;
    bool IsCertain = false;
    for (const Define &Each : definesIn(wordsWithInherited(*Job))) {
      if (Each.name() != Macro)
        continue;
      IsCertain |= !(Each.Marks & (Optional | Guessed));
      if (Common && Common->Value != Each.number())
        Common->Value.reset();
      else if (!Common)
        Common = {Each.number(), ""};
    }
    if (!IsCertain || Job->Command->HasUnseenVariants || undefines(*Job, Macro))
      return std::nullopt;
    // One known compiler is as much as the build would show without a guess.
    std::string Guess = guessAbout(*Job, Macro);
    HasKnownJob |= Guess.empty();
    Common->Guess = HasKnownJob ? "" : Guess;
  }
  return Common;
}

const SourceFile *BuildMacros::generatedHeader(StringRef Name,
                                               StringRef Includer) const {
  const SourceFile *Nearest = nullptr;
  size_t MostShared = 0;
  for (const GeneratedHeader &Each : Model.generatedHeaders()) {
    if (!("/" + Each.Path).ends_with(("/" + Name).str()) ||
        !Includer.starts_with(Each.Top))
      continue;
    StringRef Directory = Each.Directory;
    size_t Shared = Includer.starts_with(Directory) ? Directory.size() : 1;
    // Where two are as near and differ, neither is known to be the one.
    if (Shared == MostShared && Nearest && Nearest->text() != Each.File->text())
      Nearest = nullptr;
    else if (Shared > MostShared)
      std::tie(Nearest, MostShared) = std::pair(Each.File.get(), Shared);
  }
  return Nearest;
}

} // namespace cudamigrate::build
