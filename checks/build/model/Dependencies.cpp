#include "checks/build/model/Dependencies.h"
#include "checks/build/dialects/Dialects.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/model/DependencyFit.h"
#include "checks/build/model/Requirements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cudamigrate::build {

/// Whether every installation takes the list that a table's key, or a keyword
/// of setup(), names.
static bool isMandatoryList(StringRef Name) {
  return isOneOf(Name, {"project.dependencies", "build-system.requires",
                        "tool.poetry.dependencies", "install_requires",
                        "setup_requires"});
}

/// Whether \p Line says which image a stage or job starts from.
static bool choosesBase(const Command &Line) {
  Language Lang = Line.Root->language();
  return Line.Shape == Form::Setting &&
         (Lang == Language::Dockerfile
              ? Line.Name == "FROM"
              : (Lang == Language::Yaml || Lang == Language::Toml) &&
                    isOneOf(Line.Name, {"image", "container"}));
}

namespace {
/// Collects the dependencies of one evaluation. Its environments are numbered
/// like its scopes, and those that are no scopes follow.
class DependencyFinder {
public:
  DependencyFinder(const Evaluation &Run, StringRef Top)
      : Run(Run), Path(Run.Root->path().drop_front(Top.size()).ltrim('/')) {
    for (const Evaluation::Scope &Each : Run.Scopes)
      Places.push_back({Each.Parent, Each.Title});
  }

  /// Numbers the environments from \p Next on, and advances it.
  std::vector<Dependency> find(unsigned &Next) && {
    for (auto [Line, Scope] : llvm::zip(Run.Commands, Run.CommandScopes)) {
      noteStage(Line, Scope);
      readCommand(Line, Scope);
    }
    for (auto [Scope, Each] : llvm::enumerate(Run.Scopes))
      for (const Pin &Named : Each.Directories)
        addDirectory(Named, Scope);
    for (Dependency &Each : Found) {
      addSurroundings(Each);
      for (unsigned &Number : Each.Environments)
        Number += Next;
    }
    Next += Places.size();
    return std::move(Found);
  }

private:
  struct Environment {
    size_t Parent = 0;
    std::string Name;
    /// Whether it starts from an image, and so has nothing of its parent's.
    bool HasBase = false;
    /// The stages that it copies files from, or that copy from it.
    SmallVector<unsigned, 2> Partners = {};
  };

  void noteStage(const Command &Line, size_t Scope) {
    Environment &Here = Places[Scope];
    bool Copies = Line.Shape == Form::Setting && Line.Name == "COPY";
    if (!Copies && !choosesBase(Line))
      return;
    Here.HasBase |= !Copies;
    if (Line.Name == "FROM")
      Here.Name.clear();
    StringRef Before;
    for (const Word &Each : Line.Words) {
      std::string Name = StringRef(Each.Text).lower();
      auto Stage = Stages.find(Name);
      if (std::exchange(Before, Each.Text).equals_insensitive("as")) {
        Stages[Here.Name = Name] = Scope;
      } else if (Stage != Stages.end() && Copies) {
        Here.Partners.push_back(Stage->second);
        Places[Stage->second].Partners.push_back(Scope);
      } else if (Stage != Stages.end()) {
        Here.Parent = Stage->second;
        Here.HasBase = false;
      }
    }
  }

  void readCommand(const Command &Line, size_t Scope) {
    std::vector<const Word *> Packages = packagesIn(Line);
    // The commands of a makefile or a program seldom share an environment.
    Language Lang = Run.Lang;
    if (!Packages.empty() && Line.Shape != Form::Requirement &&
        !llvm::is_contained(
            {Language::Dockerfile, Language::Yaml, Language::Shell}, Lang))
      Scope = addEnvironment(Scope, "");
    std::map<StringRef, size_t> ByKey;
    llvm::SmallPtrSet<const Word *, 8> Taken;
    for (const Word *Each : Packages) {
      std::optional<PackageSpec> Spec = parsePackage(*Each);
      if (!Spec)
        continue;
      Taken.insert(Each);
      bool IsMandatory =
          isMandatoryList(Each->Key) || isMandatoryList(Places[Scope].Name);
      size_t Own = Line.Shape == Form::Requirement && IsMandatory ? 0 : Scope;
      if (Line.Shape == Form::Call && !IsMandatory && !Each->Key.empty()) {
        if (!ByKey.contains(Each->Key))
          ByKey[Each->Key] = addEnvironment(Scope, Each->Key);
        Own = ByKey[Each->Key];
      }
      Dependency &Made = add(std::move(*Spec), Line, *Each, Own);
      Made.IsMandatory = IsMandatory;
      if (onlySeemsToInstall(Line))
        Made.Marks |= Guessed;
    }
    // A line that only seems to install packages still names its images.
    if (onlyBuilds(Lang))
      for (const Word &Each : Line.Words)
        if (!Taken.contains(&Each))
          readOtherWord(Line, Each, Scope);
  }

  void readOtherWord(const Command &Line, const Word &Each, size_t Scope) {
    if (std::optional<PackageSpec> Index = parseIndex(Each))
      add(std::move(*Index), Line, Each, Scope);
    else if (std::optional<PackageSpec> Image = parseImage(Each);
             Image && (Image->Known || choosesBase(Line)))
      add(std::move(*Image), Line, Each, Scope).IsBase = choosesBase(Line);
    else if (Line.Shape == Form::Run && Line.Name == "rm")
      Removed.push_back(Each.origin());
  }

  size_t addEnvironment(size_t Parent, StringRef Name) {
    Places.push_back({Parent, Name.str()});
    return Places.size() - 1;
  }

  Dependency &add(PackageSpec Spec, const Command &Line, const Word &Each,
                  size_t Own) {
    auto [Begin, End] = Spec.Whole;
    Dependency &Made = Found.emplace_back();
    Made.Text = StringRef(Each.Text).slice(Begin, End);
    if (!Each.isVerbatim(Begin, End))
      Made.Where = Each.origin(Spec.Deciding.Begin, Spec.Deciding.End);
    if (!Made.Where)
      Made.Where = Each.origin(Begin, End);
    Made.Marks = Each.Marks;
    // A release that the build does not spell is only taken to be --to.
    if (!Each.origin(Spec.Deciding.Begin, Spec.Deciding.Begin + 1))
      Made.Marks |= Presumed;
    if (Spec.SeemsVariant || Spec.IsInOtherRegistry)
      Made.Marks |= Guessed;
    Made.Spec = std::move(Spec);
    Made.Command = &Line - Run.Commands.data();
    Made.CommandMarks = Line.Marks;
    Made.SeemsForOtherToolkit = Line.seemsForOtherToolkit(Line.Marks);
    Made.IsInCommand = Line.Shape == Form::Run;
    Made.Environments = {unsigned(Own)};
    return Made;
  }

  void addDirectory(const Pin &Named, size_t Scope) {
    if (llvm::any_of(Removed, [&](Origin Each) {
          return Each.File == Named.Where.File &&
                 Each.Range.Begin <= Named.Where.Range.Begin &&
                 Named.Where.Range.Begin < Each.Range.End;
        }))
      return;
    Dependency &Made = Found.emplace_back();
    Made.Spec.Is = PackageSpec::Directory;
    Made.Spec.Known = catalog::findPackage("cuda");
    Made.Spec.CudaMajor = Named.Toolkit.Major;
    Made.Where = Named.Where;
    Made.Text = Named.Where.File->text(Named.Where.Range);
    Made.Environments = {unsigned(Scope)};
  }

  void addSurroundings(Dependency &Each) const {
    size_t Own = Each.Environments.front();
    Each.Root = Run.Root;
    Each.Label = Path;
    for (size_t At = Own; At != 0; At = Places[At].Parent)
      Each.Label += " " + Places[At].Name;
    for (size_t At = Own; At != 0 && !Places[At].HasBase;)
      Each.Environments.push_back(At = Places[At].Parent);
    if (Each.IsBase)
      llvm::append_range(Each.Environments, Places[Own].Partners);
  }

  const Evaluation &Run;
  StringRef Path;
  std::vector<Environment> Places;
  llvm::StringMap<size_t> Stages;
  std::vector<Origin> Removed;
  std::vector<Dependency> Found;
};
} // namespace

std::vector<Dependency> dependenciesOf(ArrayRef<Evaluation> Runs, StringRef Top,
                                       Release To) {
  std::vector<Dependency> All;
  unsigned Environments = 0;
  for (const Evaluation &Run : Runs) {
    std::vector<Dependency> Own = DependencyFinder(Run, Top).find(Environments);
    llvm::erase_if(Own, [](const Dependency &Each) {
      return !Each.Where || (Each.Marks & (Unused | OtherPlatform));
    });
    decideFits(Own, To);
    llvm::move(Own, std::back_inserter(All));
  }
  return All;
}

} // namespace cudamigrate::build
