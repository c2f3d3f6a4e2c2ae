#include "checks/catalog/Installation.h"
#include "checks/core/Check.h"
#include "checks/core/FileSystem.h"
#include "checks/core/TextSearch.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/SourceUnit.h"
#include "checks/toolchain/NewPlaces.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace cudamigrate {

using namespace toolchain;

namespace {

/// The parts of \p Text such as nvidia/cublas that name a wheel's own
/// directory, as a path or as a Python module.
SmallVector<StringRef> lostDirectoriesIn(StringRef Text, Release To) {
  enum Group : std::uint8_t { Whole = 2, Joint, Library, Below = 6 };
  static const llvm::Regex Pattern(
      ("(^|[^-_.A-Za-z0-9])(" + catalog::WheelPackage +
       R"((\.|[/\\]+)([a-z_]+))([./\\]+(lib|bin|include|nvvm)|[^-A-Za-z0-9]|$))")
          .str());
  static const std::string Starts[] = {(catalog::WheelPackage + ".").str(),
                                       (catalog::WheelPackage + "/").str(),
                                       (catalog::WheelPackage + "\\").str()};
  SmallVector<StringRef> All;
  SmallVector<StringRef, 8> Match;
  // The pattern is slow, so it gets only the lines that have the word.
  if (llvm::none_of(Starts,
                    [&](StringRef Each) { return containsText(Text, Each); }))
    return All;
  for (StringRef Line : llvm::split(Text, '\n'))
    for (StringRef Rest = Line;
         Rest.contains(catalog::WheelPackage) && Pattern.match(Rest, &Match);
         Rest = Rest.drop_front(Match[Whole].end() - Rest.begin()))
      // A repository or an image has such a name too, but nothing below it.
      if (catalog::hasLostWheelDirectory(Match[Library], To) &&
          (!Match[Below].empty() || hasWholeName(Text, "site-packages") ||
           hasWholeName(Text, "dist-packages") ||
           (Match[Joint] == "." && Match[Whole].begin() == Text.begin())))
        All.push_back(Match[Whole]);
  return All;
}

/// Whether \p File has the string "cu" and adds to it, as in "cu" + major.
bool addsToCu(const SourceFile &File) {
  return hasNameStart(File.text(), "cu", [](StringRef After) {
    if (!After.consume_front("\"") && !After.consume_front("'"))
      return false;
    After = After.ltrim(' ');
    return After.starts_with("+") || After.starts_with("<<") ||
           (!After.empty() && llvm::isUpper(After.front()));
  });
}

/// Whether \p Text, of \p File, names the directory \p Shared or computes it.
bool namesSharedDirectory(StringRef Text, StringRef Shared,
                          const SourceFile &File) {
  static const llvm::Regex Computed(("(^|(^|[^-_A-Za-z0-9])" +
                                     catalog::WheelPackage +
                                     R"([./\\]+)cu($|[{%$]))")
                                        .str());
  Text = Text.trim('"');
  if (Text == "cu")
    return addsToCu(File);
  auto [Before, After] = Text.split(Shared);
  if (Before.size() == Text.size())
    return Computed.match(Text);
  Before = Before.rtrim("./\\");
  return (Before.empty() || endsInName(Before, catalog::WheelPackage)) &&
         (After.empty() || StringRef("./\\:; ").contains(After.front()));
}

Finding reportLostDirectory(build::Origin At, StringRef Name,
                            catalog::Property Shared) {
  Finding New =
      findingAt(At, Severity::Warning, Name,
                "the wheels of CUDA " + Shared.Since.str() +
                    " and later have no '" + Name + "'; they share '" +
                    catalog::WheelPackage + "/" + Shared.Value + "'");
  New.ByHand = "search both directories while both toolkits are in use";
  return New;
}

/// Whether \p Text ends in the path of a directory with files of \p Tree.
bool endsInOwnDirectory(StringRef Text, const build::Command &Line,
                        const Project &Tree) {
  Text = Text.substr(Text.find_last_of(" =:,") + 1);
  if (!Text.consume_front("-I"))
    Text.consume_front("-L");
  llvm::SmallString<128> Path(Text);
  llvm::sys::fs::make_absolute(Line.Directory, Path);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  // An environment in the tree is none of the project's.
  return llvm::any_of(Tree.Files, [&](const ProjectFile &Each) {
    return isWithin(Each.Path, Path);
  });
}

} // namespace

Findings checkWheelLayoutInBuild(const build::BuildModel &Model,
                                 cxx::SourceIndex &Index) {
  Release To = Model.options().To;
  catalog::Property Shared = catalog::installationFact("wheel-directory", To);
  Findings Found;
  // A path in a variable that nothing reads is there for another file.
  for (const build::Command &Line : Model.commands())
    for (const build::Word &Each : Line.Words)
      for (StringRef Name : lostDirectoriesIn(Each.Text, To)) {
        size_t Begin = Name.begin() - Each.Text.data();
        build::Origin At = Each.origin(Begin + catalog::WheelPackage.size() + 1,
                                       Begin + Name.size());
        if (At && !Each.has(build::Pinned) &&
            !endsInOwnDirectory(
                StringRef(Each.Text).take_front(Begin + Name.size()), Line,
                Index.project()) &&
            !spellsNewPlace(*At.File, Shared.Value, Model, [&](StringRef Text) {
              return namesSharedDirectory(Text, Shared.Value, *At.File);
            }))
          Found.push_back(reportLostDirectory(At, Name, Shared));
      }
  return Found;
}

Findings checkWheelLayoutInSource(const cxx::SourceUnit &Unit) {
  Release To = Unit.options().To;
  if (lostDirectoriesIn(Unit.file().text(), To).empty())
    return {};
  catalog::Property Shared = catalog::installationFact("wheel-directory", To);
  const cxx::TokenStream &Tokens = Unit.tokens();
  Findings Found;
  for (cxx::TokenIndex At : llvm::seq(Tokens.size())) {
    if (!Tokens.isString(At))
      continue;
    StringRef Text = Unit.file().text(Tokens[At].Range);
    if (namesSharedDirectory(Text, Shared.Value, Unit.file()))
      return {};
    for (StringRef Name : lostDirectoriesIn(Text, To)) {
      unsigned Begin = Name.begin() - Unit.file().text().begin();
      if (Unit.isLive(At))
        Found.push_back(reportLostDirectory(
            {&Unit.file(), {Begin, unsigned(Begin + Name.size())}}, Name,
            Shared));
    }
  }
  return Found;
}

} // namespace cudamigrate
