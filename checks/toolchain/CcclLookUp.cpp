#include "checks/build/dialects/Editor.h"
#include "checks/build/model/HeaderSearches.h"
#include "checks/build/model/IncludeDirectories.h"
#include "checks/build/model/LinkedTargets.h"
#include "checks/build/model/ToolVersions.h"
#include "checks/catalog/HostTools.h"
#include "checks/catalog/Rules.h"
#include "checks/catalog/Toolchain.h"
#include "checks/core/Check.h"
#include "checks/core/WholeNames.h"
#include "checks/cxx/IncludeGraph.h"
#include "checks/cxx/OtherTexts.h"
#include "checks/toolchain/CcclUse.h"
#include "checks/toolchain/Reporting.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudamigrate {

using namespace toolchain;
using build::IncludeDirectory;
using build::Word;

namespace {

/// Whether \p Path, below an include directory, is CCCL's or a folder of it.
bool isPathOfCccl(StringRef Path) {
  std::optional<catalog::Header> Known = catalog::findHeader(Path);
  if (Known)
    return catalog::ruleLists("cccl-library", Known->Library) &&
           catalog::ruleValue("cccl-header", Path) != "never";
  return catalog::ruleLists("cccl-folder", Path.rtrim("/*"));
}

/// Finds where a build looks for CCCL in the toolkit's include directory.
class LookUpCheck {
public:
  LookUpCheck(const build::BuildModel &Model, cxx::SourceIndex &Index,
              catalog::Property Moved)
      : Model(Model), Index(Index), Toolkit(Model, Index.project().Root),
        Moved(Moved) {}

  Findings run() {
    for (const build::Command &Line : Model.commands()) {
      if (std::optional<build::HeaderSearch> Search = headerSearchOf(Line))
        checkSearch(Line, *Search);
      else
        for (const Word &Each : Line.Words)
          checkPath(Line, Each);
    }
    return std::move(Found);
  }

private:
  /// Whether the new directory is what the search suffix \p Text leads to.
  bool namesNewPlace(StringRef Text) const {
    Text = Text.ltrim("./").rtrim('/');
    return Text == Moved.Value ||
           endsInName(Text, ("include/" + Moved.Value).str());
  }

  Finding &report(build::Origin At, StringRef Path) {
    return Found.emplace_back(findingAt(
        At, Severity::Warning, ("include/" + Moved.Value).str(),
        "'" + Path + "' is looked for in the toolkit's 'include' directory, " +
            "but moved to 'include/" + Moved.Value + "' in CUDA " +
            Moved.Since.str()));
  }

  /// A path that is spelled out, such as $(CUDA_HOME)/include/thrust/version.h.
  void checkPath(const build::Command &Line, const Word &Each) {
    StringRef Text = Each.Text;
    // An -I of such a folder finds nothing under any release.
    if (!Each.isLive() || Text.starts_with("-") || holdsDirectories(Each) ||
        Line.Shape == build::Form::Target || !Text.contains('/'))
      return;
    size_t Include = Text.rfind("include/");
    size_t Slash = Text.find('/', Include == StringRef::npos ? 0 : Include);
    StringRef Below = Text.substr(Slash + 1);
    if (!isPathOfCccl(Below) ||
        Toolkit.kindOf(Text.take_front(Slash)) == IncludeDirectory::Other)
      return;
    build::Origin At = Each.origin(Slash + 1);
    if (At && !Model.spells(*At.File, [&](StringRef Spelled) {
          return hasWholeName(Spelled, ("include/" + Moved.Value).str()) ||
                 hasWholeName(Spelled, (Moved.Value + "/" + Below).str());
        })) {
      Finding &New = report(At, Below);
      New.ByHand = "look in the new directory first";
      restOnGuess(New, Toolkit.guessAbout(Text.take_front(Slash)));
    }
  }

  /// \p Directory, with the suffix that makes it the toolkit's if one does.
  std::string pathOf(const Word &Directory,
                     const build::HeaderSearch &Search) const {
    std::string Path = Directory.Text;
    for (const Word *Suffix : Search.Suffixes)
      if (Toolkit.kindOf(Path) == IncludeDirectory::Other)
        Path = Directory.Text + "/" + Suffix->Text;
    return Path;
  }

  /// Thrust does too, unless the build chooses another system for it.
  bool needsRuntimeHeaders(StringRef Source) const {
    bool MayBeForHost =
        !cxx::otherTextsWith(Index, "THRUST_DEVICE_SYSTEM").empty() ||
        Index.anyBuildDefines("THRUST_DEVICE_SYSTEM");
    auto Includes = [&](const SourceFile *File) {
      const cxx::TokenStream &Lines = Index.directives(*File);
      return llvm::any_of(Lines.directives(), [&](const cxx::Directive &Line) {
        auto Included = Lines.includedName(Line);
        return Included && catalog::findHeader(Included->Name) &&
               !(MayBeForHost && isPathOfCccl(Included->Name));
      });
    };
    const SourceFile *Main = Index.workspace().tryOpen(Source);
    return Main &&
           llvm::any_of(Index.includeGraph().withIncluded(*Main), Includes);
  }

  /// Whether each host compiler of \p Root that needs the toolkit's headers
  /// gets their directory, and not only as the result of a search.
  bool givesToolkitDirectory(const SourceFile &Root) const {
    return Index.remember("toolkit directory in " + Root.path(), [&] {
      build::LinkedTargets Linked(Model);
      return llvm::all_of(
          Model.compilations(), [&](const build::Compilation &Job) {
            if (Job.ByNvcc || Job.Command->Root != &Root)
              return true;
            std::vector<IncludeDirectory> Given =
                includeDirectoriesOf(Job, Toolkit);
            llvm::append_range(Given,
                               Linked.includeDirectoriesOf(Job, Toolkit));
            return llvm::any_of(Given,
                                [](const IncludeDirectory &Each) {
                                  return Each.Is != IncludeDirectory::Other;
                                }) ||
                   llvm::none_of(Job.Sources, [&](StringRef Each) {
                     return needsRuntimeHeaders(Each);
                   });
          });
    });
  }

  void checkSearch(const build::Command &Call,
                   const build::HeaderSearch &Search) {
    auto IsInToolkit = [&](const Word *Each) {
      return Toolkit.kindOf(pathOf(*Each, Search)) != IncludeDirectory::Other;
    };
    auto IsNewPlace = [&](const Word *Each) {
      return namesNewPlace(Each->Text);
    };
    auto Directory = llvm::find_if(Search.Directories, IsInToolkit);
    auto IsBelowToolkit = [&](const Word *Each) {
      StringRef Above = StringRef(Each->Text).rtrim('/');
      if (!Above.consume_back(("/" + Moved.Value).str()) ||
          Toolkit.kindOf(Above) == IncludeDirectory::Other)
        return false;
      std::string Guess = Toolkit.guessAbout(Above);
      return Guess.empty() ||
             Guess == Toolkit.guessAbout(pathOf(**Directory, Search));
    };
    if (Search.Names.empty() || Directory == Search.Directories.end() ||
        !llvm::all_of(
            Search.Names,
            [](const Word *Each) { return isPathOfCccl(Each->Text); }) ||
        llvm::any_of(Search.Directories, IsBelowToolkit) ||
        llvm::any_of(Search.Suffixes, IsNewPlace))
      return;
    Finding &New = report(placeOfDirectory(Call, **Directory, Model),
                          Search.Names.front()->Text);
    IncludeDirectory::Kind Is = Toolkit.kindOf(pathOf(**Directory, Search));
    bool CMakeMayAddIt = Is == IncludeDirectory::ToolkitByCMake &&
                         mayFindCcclDirectory(*Call.Root, Model);
    if (Is == IncludeDirectory::ToolkitByCMake)
      New.Message += ("; CMake adds that from version " +
                      catalog::toolVersion("cmake-finds-cccl-directory"))
                         .str();
    for (const Word *Each : Search.Directories)
      restOnGuess(New, Toolkit.guessAbout(pathOf(*Each, Search)));
    if (Search.IsRequired && llvm::all_of(Search.Directories, IsInToolkit) &&
        New.Guesses.empty() && !CMakeMayAddIt)
      New.Level = severityOf(**Directory);

    bool IsRoot = Toolkit.kindOf((*Directory)->Text) == IncludeDirectory::Other;
    std::string Suffix = ((IsRoot ? "include/" : "") + Moved.Value).str();
    build::Proposal Added = build::Editor::of(*Call.Where.File, Model)
                                ->addSearchSuffix(Call, Suffix);
    // What it finds no longer holds the runtime's headers as well.
    if (!Added.Edits.empty() && !givesToolkitDirectory(*Call.Root))
      Added = build::Proposal::refusal(
          "a host compiler may get the runtime's headers only by this search, "
          "so give it the toolkit's 'include' first");
    else if (!Added.Edits.empty())
      Added.Caveat = "check that what gets this directory also gets the "
                     "toolkit's 'include'";
    Added.offer(New, "also search the toolkit's 'include/" + Moved.Value + "'");
  }

  const build::BuildModel &Model;
  cxx::SourceIndex &Index;
  build::ToolkitDirectories Toolkit;
  catalog::Property Moved;
  Findings Found;
};

} // namespace

Findings checkCcclLookUps(const build::BuildModel &Model,
                          cxx::SourceIndex &Index) {
  catalog::Property Moved =
      catalog::compilerProperty("cccl-directory", Model.options().To);
  return Moved ? LookUpCheck(Model, Index, Moved).run() : Findings();
}

} // namespace cudamigrate
