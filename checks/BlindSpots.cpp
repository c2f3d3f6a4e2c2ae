#include "checks/BlindSpots.h"
#include "checks/build/dialects/script/ImportScanner.h"
#include "checks/build/model/Links.h"
#include "checks/catalog/Uncovered.h"
#include "checks/cxx/SourceIndex.h"
#include "llvm/Support/FileSystem.h"

namespace cudamigrate {

using catalog::UncoveredLibrary;

void BlindSpotFinder::noteFile(StringRef Path, const Twine &Reason) {
  std::scoped_lock Guard(Lock);
  Found.Files.insert({Path.str(), Reason.str()});
}

void BlindSpotFinder::noteLibrary(StringRef Name, StringRef Path) {
  std::scoped_lock Guard(Lock);
  Found.Libraries[Name].insert(Path.str());
}

void BlindSpotFinder::inSource(StringRef Path) {
  if (llvm::none_of(Index.summary(Path).Includes, [](const auto &Each) {
        return catalog::uncoveredByHeader(Each.Name);
      }))
    return;
  const SourceFile *File = Index.workspace().tryOpen(Path);
  if (!File)
    return;
  // The summary also has the includes in comments.
  const cxx::TokenStream &Tokens = Index.directives(*File);
  for (const cxx::Directive &Line : Tokens.directives())
    if (std::optional<cxx::IncludedName> Included = Tokens.includedName(Line))
      if (const auto *Library = catalog::uncoveredByHeader(Included->Name);
          Library && !(Library->IsSource && Index.included(Tokens, Line)))
        noteLibrary(Library->Name, Path);
}

bool BlindSpotFinder::isOwnModule(StringRef Module) {
  StringRef Top = Module.split('.').first;
  return Index.remember("has the Python module " + Top, [&] {
    std::string Package = ("/" + Top + "/__init__.py").str();
    std::string File = ("/" + Top + ".py").str();
    return llvm::any_of(Index.project().Files, [&](const ProjectFile &Each) {
      // One inside a package is not imported by its bare name.
      StringRef Parent = Each.Path;
      return (Parent.consume_back(Package) || Parent.consume_back(File)) &&
             !llvm::sys::fs::exists(Parent + "/__init__.py");
    });
  });
}

void BlindSpotFinder::inPython(StringRef Path, StringRef Text) {
  build::forEachImport(Text, [&](StringRef Module) {
    if (const UncoveredLibrary *Library = catalog::uncoveredByModule(Module);
        Library && !isOwnModule(Module))
      noteLibrary(Library->Name, Path);
  });
}

/// A project without a source installs a toolkit for something prebuilt, which
/// may be tied to that major.
void BlindSpotFinder::noteIdleToolkit(const build::BuildModel &Build,
                                      ArrayRef<StringRef> Paths) {
  if (llvm::any_of(Index.project().Files, [](const ProjectFile &Each) {
        return isMainFile(Each.Lang);
      }))
    return;
  for (const build::Pin &Each : Build.pins())
    if (Each.Where && Each.Toolkit.Major < Build.options().To.Major &&
        !(Each.Marks & build::Pinned) &&
        llvm::binary_search(Paths, Each.Where.File->path()))
      return noteFile(Each.Where.File->path(),
                      "it pins CUDA " + Twine(Each.Toolkit.Major) +
                          " in a project without CUDA sources, so for a "
                          "prebuilt package, which may need that major");
}

void BlindSpotFinder::inBuild(const build::BuildModel &Build,
                              ArrayRef<StringRef> Paths) {
  Build.forEachLiveWord([&](const build::Command &In, const build::Word &Each) {
    StringRef Name = Each.Text;
    Name = Name.substr(Name.find_last_of("/:=") + 1).split('.').first;
    if (!Name.consume_front("-l"))
      Name.consume_front("lib");
    StringRef Stem = Name;
    Stem.consume_back("_static");
    const UncoveredLibrary *Library = catalog::uncoveredByLinkName(Stem);
    if (!Library || build::linkFormOf(Name, In, Each) == build::LinkForm::None)
      return;
    if (build::Origin At = In.placeOf(Each);
        At && llvm::binary_search(Paths, At.File->path()))
      noteLibrary(Library->Name, At.File->path());
  });
  noteIdleToolkit(Build, Paths);
  // A project that requires a version for --to has been ported to its names.
  std::scoped_lock Guard(Lock);
  for (const build::Dependency &Each : Build.dependencies())
    if (auto Users = Found.Libraries.find(Each.library());
        Users != Found.Libraries.end() && Each.Fits >= build::Fit::New &&
        !(Each.Marks & (build::Presumed | build::Guessed))) {
      std::erase_if(Users->second, [&](StringRef Path) {
        return llvm::binary_search(Paths, Path);
      });
      if (Users->second.empty())
        Found.Libraries.erase(Users);
    }
}

} // namespace cudamigrate
