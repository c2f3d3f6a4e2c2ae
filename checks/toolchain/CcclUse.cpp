#include "checks/toolchain/CcclUse.h"
#include "checks/catalog/Rules.h"
#include "checks/conventions/Conventions.h"
#include "checks/cxx/pp/TranslationUnit.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::toolchain {

/// Headers often keep CCCL from a host compiler by testing these macros.
static CompileFlags hostFlagsOf(const build::Compilation &Job) {
  CompileFlags Flags;
  for (StringRef Macro : catalog::ruleNames("nvcc-macro"))
    Flags.Undefines.push_back(Macro.str());
  for (StringRef Macro : Job.defines())
    if (!Macro.contains("${"))
      Flags.Defines.push_back(Macro.str());
  return Flags;
}

static bool isCcclHeader(StringRef Name, Release Under, bool ByNvcc) {
  std::optional<catalog::Header> Known = catalog::findHeader(Name);
  StringRef Counts = catalog::ruleValue("cccl-header", Name);
  if (!Known || !Known->Life.usableIn(Under) || Counts == "never" ||
      (Counts == "under-nvcc" && !ByNvcc))
    return false;
  return catalog::ruleLists("cccl-library", Known->Library) ||
         llvm::any_of(catalog::ruleNames("cccl-core-header"),
                      [&](StringRef Core) {
                        return catalog::headerIncludes(Name, Core, Under);
                      });
}

/// Spares the preprocessing of most sources.
static bool mayIncludeCccl(cxx::SourceIndex &Index, const SourceFile &Source) {
  auto NamesHeader = [&](const SourceFile &File) {
    return llvm::any_of(Index.summary(File).Includes, [&](const auto &Each) {
      return isCcclHeader(Each.Name, Index.options().To, /*ByNvcc=*/true);
    });
  };
  cxx::IncludeGraph &Graph = Index.includeGraph();
  return !Index.options().Prefilters || !Graph.coversUnits() ||
         !Index.select(Graph.withIncluded(Source), "includes CCCL", NamesHeader)
              .empty();
}

std::string CcclUse::describe() const {
  return ("'" + llvm::sys::path::filename(Source->path()) + "' includes <" +
          Header + ">")
      .str();
}

std::vector<StringRef> cudaSourcesOf(const build::Compilation &Job,
                                     const Project &Tree) {
  const build::Command &Command = *Job.Command;
  bool TakesAny =
      llvm::any_of(Job.valuesOf({"-x", "--x"}),
                   [](const build::Word &As) { return As.Text == "cu"; });
  bool IsLocal = Command.Shape != build::Form::Setting;
  std::vector<StringRef> Sources;
  for (const ProjectFile &File : Tree.Files)
    if ((TakesAny ? isMainFile(File.Lang) : File.Lang == Language::Cuda) &&
        (!IsLocal || StringRef(File.Path).starts_with(Command.Directory + "/")))
      Sources.push_back(File.Path);
  return Sources;
}

std::optional<CcclUse> findCcclUse(const build::Compilation &Job,
                                   ArrayRef<StringRef> Sources,
                                   cxx::SourceIndex &Index) {
  Release To = Index.options().To;
  CompileFlags HostFlags = hostFlagsOf(Job);
  std::optional<CcclUse> Doubted;
  for (StringRef Path : Sources) {
    const SourceFile *Source = Index.workspace().tryOpen(Path);
    if (!Source || !mayIncludeCccl(Index, *Source))
      continue;
    cxx::TranslationUnit Unit(Index, *Source, To,
                              Job.ByNvcc ? nullptr : &HostFlags);
    for (const cxx::ExternalInclude &Each : Unit.externalIncludes())
      if (isCcclHeader(Each.Included.Name, To, Job.ByNvcc))
        return CcclUse{Source, Each.Included.Name};
    if (Doubted || Unit.switchesGuessedOff().empty())
      continue;
    cxx::TranslationUnit Open(Index, *Source, To,
                              Job.ByNvcc ? nullptr : &HostFlags,
                              cxx::TranslationUnit::Extent::WithHeaders,
                              cxx::VendorSwitches::Unknown);
    for (const cxx::ExternalInclude &Each : Open.externalIncludes())
      if (!Doubted && isCcclHeader(Each.Included.Name, To, Job.ByNvcc) &&
          !Open.needsOtherVendor(
              Open.reach(*Each.File, Each.Included.Range.Begin)))
        Doubted = {Source, Each.Included.Name,
                   describeGuess(Unit.switchesGuessedOff().front(),
                                 Convention::OtherVendorSwitch)};
  }
  return Doubted;
}

} // namespace cudamigrate::toolchain
