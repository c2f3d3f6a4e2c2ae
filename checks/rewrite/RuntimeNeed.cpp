#include "checks/rewrite/RuntimeNeed.h"
#include "checks/build/model/RuntimeLinks.h"
#include "checks/core/TextSearch.h"
#include "checks/rewrite/CompatHeader.h"
#include "checks/rewrite/Dependents.h"
#include "llvm/Support/Path.h"

namespace cudamigrate::rewrite {

namespace {
/// The scan's own model leaves out the build files that can have no finding,
/// and a link without the runtime may well be in one of those.
struct WholeBuild {
  explicit WholeBuild(cxx::SourceIndex &Index)
      : Opts(unfiltered(Index.options())),
        Model(Index.workspace(), Index.project(), Opts) {}

  static Options unfiltered(Options Opts) {
    Opts.Prefilters = false;
    Opts.Tracing = nullptr;
    return Opts;
  }

  Options Opts;
  build::BuildModel Model;
};
} // namespace

bool isRuntimeFunction(StringRef Word) {
  auto Known =
      Word.starts_with("cuda") ? catalog::findSymbol(Word) : std::nullopt;
  return Known && Known->Library == "runtime" &&
         Known->Kind == catalog::SymbolKind::Function;
}

/// Whether the unit shows that its programs link the CUDA runtime: nvcc
/// compiles it, or the project's own code in it calls the runtime.
static bool linksRuntime(const SourceUnit &Unit) {
  return Unit.isAlwaysCuda() ||
         llvm::any_of(filesCompiledWith(Unit), [&](const SourceFile *File) {
           if (isCompatHeader(*File) || !containsText(File->text(), "cuda"))
             return false;
           const TokenStream &Tokens = Unit.index().tokens(*File);
           for (TokenIndex At = 0; At < Tokens.size(); ++At)
             if (Tokens.is(At + 1, tok::l_paren) &&
                 isRuntimeFunction(Tokens.text(At)))
               return true;
           return false;
         });
}

void requireRuntime(Patch &Edits) {
  const SourceUnit &Unit = Edits.unit();
  if (linksRuntime(Unit))
    return;
  cxx::SourceIndex &Index = Unit.index();
  const auto &Build = Index.rememberAs<std::shared_ptr<WholeBuild>>(
      "whole build", [&] { return std::make_shared<WholeBuild>(Index); });
  bool HasProgram = false, AllHaveIt = true;
  for (const SourceFile *Main : filesIncluding(Index, Unit.file())) {
    if (!isMainFile(Main->language()))
      continue;
    build::RuntimeLinks Links = build::runtimeLinksOf(
        Main->path(), Edits.library(), Build->Model, Index.project());
    if (const build::Command *Link = Links.Without) {
      const SourceFile &Home = Link->Where ? *Link->Where.File : *Link->Root;
      Edits.refuse(byHand("the fix calls the CUDA runtime, and '" +
                          llvm::sys::path::filename(Home.path()) + "' links '" +
                          llvm::sys::path::filename(Main->path()) +
                          "' without it; link 'cudart' there, and fix again"));
      return;
    }
    HasProgram = true;
    AllHaveIt &= Links.AllHaveIt;
  }
  if (!HasProgram || !AllHaveIt)
    Edits.review("with new toolkits the program must link the CUDA runtime");
}

} // namespace cudamigrate::rewrite
