#include "checks/build/model/Conditions.h"
#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/Links.h"
#include "checks/build/model/Searches.h"
#include "checks/build/model/ToolNames.h"
#include "checks/catalog/Libraries.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Stack.h"
#include "checks/conventions/Conventions.h"
#include "checks/core/Check.h"
#include "checks/core/TextSearch.h"
#include "checks/cxx/SourceIndex.h"
#include "checks/toolchain/Repairs.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

using namespace toolchain;
using build::Word;

namespace {

bool isDefinedByProject(StringRef Name, const build::BuildModel &Model) {
  return llvm::any_of(Model.commands(), [&](const build::Command &Command) {
    return Command.Shape == build::Form::Target && Command.Name == Name;
  });
}

bool links(const build::Command &Command, StringRef Library) {
  return llvm::any_of(Command.Words, [&](const Word &Each) {
    return linkFormOf(Library, Command, Each) != build::LinkForm::None ||
           linkFormOf((Library + "_static").str(), Command, Each) !=
               build::LinkForm::None;
  });
}

/// Whether \p Directory is where a tool or an installer says the toolkit is.
bool liesInToolkit(StringRef Directory) {
  StringRef Root = Directory.split("/lib").first.split("/targets/").first;
  return catalog::contentOf(build::variableIn(Root)) ==
             catalog::Content::ToolkitRoot ||
         catalog::isToolkitDirectory(Root);
}

/// Why the directory of \p Each seems to be the toolkit's, if it only seems so
/// and that decides whose \p Library is.
std::string guessAboutDirectory(StringRef Library, const Word &Each) {
  StringRef Directory = StringRef(Each.Text).rsplit('/').first;
  return catalog::ruleLists("everyday-library", Library) &&
                 Directory.size() < Each.Text.size() &&
                 !liesInToolkit(Directory) &&
                 suggests(Directory, Convention::ToolkitRoot)
             ? describeGuess(Directory, Convention::ToolkitRoot)
             : "";
}

/// For a name that other projects give their libraries too: how sure it is that
/// \p Each means the toolkit's. \p Guess gets the guess that says so, if one
/// does.
std::optional<Severity> weighName(StringRef Library, const Word &Each,
                                  const build::Command &Command,
                                  const build::BuildModel &Model,
                                  std::string &Guess) {
  StringRef Needing = catalog::ruleValue("everyday-library", Library);
  StringRef Directory = StringRef(Each.Text).rsplit('/').first;
  bool HasDirectory = Directory.size() < Each.Text.size();
  if (Needing.empty() ||
      (HasDirectory ? suggests(Directory, Convention::ToolkitRoot)
                    : links(Command, Needing)))
    return severityOf(Each);
  if (Command.Shape == build::Form::Call)
    for (const Word &Other : Command.Words)
      if (Guess = guessFrom(Other.Text, Convention::ToolkitRoot);
          !Guess.empty())
        return Severity::Warning;
  if (!HasDirectory &&
      (Command.presumedProgram() == build::Tool::Nvcc ||
       llvm::any_of(Model.commands(), [&](const build::Command &Other) {
         return Other.Root == Command.Root && links(Other, Needing);
       })))
    return Severity::Warning;
  for (const Word &Other : Command.Words)
    if (!HasDirectory && hasWords(build::variableIn(Other.Text), Needing)) {
      Guess = describeGuess(Other.Text, Convention::LibraryVariable);
      return Severity::Warning;
    }
  return std::nullopt;
}

/// The libraries that are gone, each with the clause that says since when.
std::vector<std::pair<catalog::RemovedLibrary, std::string>>
goneLibraries(cxx::SourceIndex &Index) {
  const Options &Opts = Index.options();
  std::vector<std::pair<catalog::RemovedLibrary, std::string>> Gone;
  for (const catalog::RemovedLibrary &Library : catalog::removedLibraries())
    if (!Library.Life.usableIn(Opts.To))
      Gone.emplace_back(Library, Library.Life.existedBefore(Opts.To)
                                     ? "was removed in CUDA " +
                                           Library.Life.at(Opts.To).Since.str()
                                     : "is not part of CUDA " + Opts.To.str());
  catalog::forEachEndedEntity([&](const catalog::Entity &Each) {
    if (Each.Kind != catalog::EntityKind::Library)
      return;
    if (auto Lost = catalog::LibraryVersion::target(*Each.Library, Opts)
                        .lossOf("", Each.Name))
      Gone.emplace_back(
          catalog::RemovedLibrary{Each.Name,
                                  {},
                                  Index.save(catalog::adviceAbout(Each)),
                                  {},
                                  {},
                                  {}},
          "was removed " + Lost->when() +
              catalog::whyTarget(*Each.Library, Opts));
  });
  return Gone;
}

/// The plain word `libraries` is setuptools' only in a call of its functions.
void guessAboutKeyword(Finding &Found, const build::Command &In,
                       const Word &Each) {
  if (Each.Key != "libraries")
    return;
  std::string Guess = describeGuess(Each.Key, Convention::ForLinker);
  if (In.Shape != build::Form::Call)
    castGuess(Found, Guess);
  else if (!isToolFunction(In))
    restOnGuess(Found, Guess);
}

void doubtIfGuarded(Finding &Found, StringRef Library, build::Origin At,
                    const build::BuildModel &Model) {
  std::string Name = conditionAround(
      At, Model, [&](StringRef Text) { return hasWords(Text, Library); });
  if (!Name.empty())
    return castGuess(Found, describeGuess(Name, Convention::LibraryProbe));
  if (catalog::findEntities(Library).empty())
    return;
  Name = conditionAround(At, Model, [](StringRef Text) {
    return suggests(Text, Convention::LibraryVersion);
  });
  if (!Name.empty())
    castGuess(Found, describeGuess(Name, Convention::LibraryVersion));
}

} // namespace

Findings checkLinkLibrary(const build::BuildModel &Model,
                          cxx::SourceIndex &Index) {
  const auto Gone = goneLibraries(Index);
  std::vector<StringRef> Names;
  for (const auto &[Library, Fate] : Gone)
    Names.push_back(Library.Name);
  const AnyText AnyName(std::move(Names));
  Findings Found;
  Model.forEachLiveWord([&](const build::Command &Command, const Word &Each) {
    if (!AnyName.occursIn(Each.Text))
      return;
    for (const auto &[Library, Fate] : Gone) {
      build::LinkForm How = linkFormOf(Library.Name, Command, Each);
      if (How == build::LinkForm::None)
        continue;
      // A list of names often gets its -l elsewhere.
      build::Origin At =
          Each.isVerbatim() || How == build::LinkForm::FindVariable
              ? Command.placeOf(Each)
              : Each.origin(StringRef(Each.Text).rfind(Library.Name));
      bool MayFail =
          How == build::LinkForm::Search && !isRequiredSearch(Command);
      std::string NameGuess;
      std::optional<Severity> Level =
          weighName(Library.Name, Each, Command, Model, NameGuess);
      if (!At || !Level || isDefinedByProject(Each.Text, Model) ||
          (MayFail && isSearchTested(Command, Model)))
        continue;

      Finding &New = Found.emplace_back(
          findingAt(At, MayFail ? Severity::Warning : *Level, Library.Name,
                    "the library '" + Library.Name + "' " + Fate + "; " +
                        Library.Advice));
      restOnGuess(New, NameGuess);
      restOnGuess(New, Command.ProgramGuess);
      guessAboutKeyword(New, Command, Each);
      if (Each.has(build::Switched))
        doubtIfGuarded(New, Library.Name, At, Model);
      if (std::string Guess = guessAboutDirectory(Library.Name, Each);
          !Guess.empty()) {
        castGuess(New, Guess);
        New.ByHand = "check whether this library is the toolkit's";
        continue;
      }
      repairLinkLibrary(New, Command, Each, How, Library, Model);
    }
  });
  return Found;
}

} // namespace cudamigrate
