#include "checks/build/dialects/shell/Installers.h"
#include "checks/build/dialects/shell/CompilerCall.h"
#include "checks/build/ir/OneOf.h"
#include "checks/conventions/Conventions.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::build {

static bool runsInstaller(const RunOrder::Step &Line) {
  StringRef Name = Line.Does->Name;
  return Line.Does->Is == Layout::Statement::Runs &&
         (Name.ends_with(".run") || Name.ends_with(".sh") ||
          isOneOf(Name,
                  {"sh", "bash", "sudo", "apt", "apt-get", "dpkg", "dnf", "yum",
                   "zypper", "pip", "pip3", "update-alternatives"}));
}

static bool placesFiles(const RunOrder::Step &Line) {
  return Line.Does->Is == Layout::Statement::Runs &&
         isOneOf(Line.Does->Name, {"ln", "cp", "mv", "rsync", "tar", "unzip"});
}

/// Whether \p Text declares variables whose names it does not spell.
static bool declaresUnseen(StringRef Text) {
  StringRef Head = Text.split('=').first;
  return isOneOf(Head.split(' ').first,
                 {"export", "declare", "typeset", "local", "readonly"}) &&
         (Head.find_first_of("$`\"'") != StringRef::npos ||
          Head.contains(" -n"));
}

bool leavesToolkitAlone(const RunOrder &Order, const RunOrder::Step &Line) {
  auto MayLeadOutside = [&](const Layout::Item &Word) {
    StringRef Path = Line.File->text(Word.Text).ltrim("\"'");
    return Path.starts_with("/") || Path.starts_with("~") ||
           Path.contains('$') || Path.contains("=/");
  };
  if (Line.Does->Is != Layout::Statement::Runs)
    return !declaresUnseen(Line.text());
  if (placesFiles(Line))
    return llvm::none_of(Line.Places->wordsOf(*Line.Does).drop_front(),
                         MayLeadOutside);
  auto FunctionOf = [](const RunOrder::Step &Each) -> StringRef {
    return Each.Places->Blocks[Each.Places->functionOf(Each.Does->Block)].Name;
  };
  // A function may not call another, so that this ends.
  bool IsFunction = false, IsInert = true;
  for (const RunOrder::Step &Each : Order.steps())
    if (!Line.Does->Name.empty() && FunctionOf(Each) == Line.Does->Name) {
      IsFunction = true;
      IsInert &= FunctionOf(Line).empty() && leavesToolkitAlone(Order, Each);
    }
  if (IsFunction)
    return IsInert;
  std::optional<CompilerCall> Call = findCompiler(Order, Line);
  return leavesShellAsItIs(Line.Does->Name) || (Call && !Call->IsUncertain);
}

std::optional<std::string>
seemsToInstallToolkit(const RunOrder::Step &Line,
                      const llvm::StringSet<> &Needed) {
  if (!runsInstaller(Line) && !placesFiles(Line))
    return std::nullopt;
  if (readsAny(Line.reads(), Needed))
    return "";
  if (StringRef(Line.Does->Name).ends_with(".run"))
    return describeGuess(Line.Does->Name, Convention::InstallsToolkit);
  if (!suggests(Line.text(), Convention::InstallsToolkit))
    return std::nullopt;
  for (const Layout::Item &Word : Line.Places->wordsOf(*Line.Does))
    if (StringRef Text = Line.File->text(Word.Text);
        suggests(Text, Convention::InstallsToolkit))
      return describeGuess(Text, Convention::InstallsToolkit);
  return describeGuess(Line.text(), Convention::InstallsToolkit);
}

} // namespace cudamigrate::build
