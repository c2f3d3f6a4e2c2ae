#include "checks/build/model/Requirements.h"
#include "checks/build/ir/OneOf.h"
#include "checks/catalog/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::build {

static bool isPackageManager(const Word &Each) {
  return catalog::ruleLists("installs-packages",
                            llvm::sys::path::filename(Each.Text).ltrim('@'));
}

bool uninstalls(const Command &Line) {
  // After the verb, it is a name that the project chose.
  auto Verb = llvm::find_if(Line.Words, [](const Word &Each) {
    return isOneOf(Each.Text, {"add", "create", "install", "uninstall"});
  });
  return !StringRef(Line.Name).starts_with("./") && Verb != Line.Words.end() &&
         Verb->Text == "uninstall" &&
         std::any_of(Line.Words.begin(), Verb, isPackageManager);
}

/// The words after the "install" of a package manager, without the values of
/// the options that take a name or a file.
static std::vector<const Word *> installedBy(const Command &Line) {
  // As in sudo -H python3 -u -m pip.
  constexpr std::ptrdiff_t LatestManager = 5;
  std::vector<const Word *> Packages;
  bool HasManager = false, Installs = false;
  StringRef Before;
  for (const Word &Each : Line.Words) {
    if (!Installs) {
      if (!HasManager && &Each - Line.Words.data() > LatestManager)
        break;
      HasManager =
          HasManager || suggests(Each.Text, Convention::PackageManager);
      Installs = HasManager && suggests(Each.Text, Convention::Installs);
    } else if (!isOneOf(std::exchange(Before, Each.Text),
                        {"-n", "--name", "-p", "--prefix", "-r",
                         "--requirement", "--file", "-t", "--target", "--extra",
                         "--group"})) {
      Packages.push_back(&Each);
    }
  }
  return Packages;
}

std::vector<const Word *> packagesIn(const Command &Line) {
  if (Line.Shape == Form::Run)
    return installedBy(Line);
  std::vector<const Word *> Packages;
  bool IsCall =
      Line.Shape == Form::Call && Line.Root->language() == Language::Python;
  bool TakesAll = Line.Shape == Form::Requirement ||
                  (IsCall && suggests(Line.Name, Convention::InstallingCall));
  for (const Word &Each : Line.Words)
    if (TakesAll || (IsCall && isOneOf(StringRef(Each.Key).split('.').first,
                                       {"install_requires", "setup_requires",
                                        "tests_require", "extras_require"})))
      Packages.push_back(&Each);
  return Packages;
}

bool onlySeemsToInstall(const Command &Line) {
  return Line.Shape == Form::Run
             ? llvm::none_of(Line.Words, isPackageManager)
             : Line.Shape == Form::Call &&
                   suggests(Line.Name, Convention::InstallingCall);
}

bool pinsHashes(const SourceFile &File, const BuildModel &Model) {
  return llvm::any_of(Model.commands(), [&](const Command &Line) {
    return Line.Where.File == &File &&
           llvm::any_of(Line.Words, [](const Word &Each) {
             return StringRef(Each.Text).contains("--hash");
           });
  });
}

} // namespace cudamigrate::build
