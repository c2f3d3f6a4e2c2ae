#include "checks/arch/CompiledFiles.h"
#include "checks/build/model/BuildModel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::arch {

std::vector<StringRef> compiledFiles(cxx::SourceIndex &Index) {
  // This reads them all in parallel.
  std::ignore = Index.includeGraph().sources();
  llvm::SetVector<StringRef, std::vector<StringRef>> Paths;
  for (Language Lang :
       {Language::Cuda, Language::Cxx, Language::C, Language::Header})
    for (const ProjectFile &File : Index.project().Files)
      if (File.Lang == Lang)
        Paths.insert(File.Path);
  for (size_t Done = 0; Done < Paths.size(); ++Done)
    for (StringRef Path : Index.includes(Paths[Done]))
      Paths.insert(Path);
  return Paths.takeVector();
}

/// Whether a word of \p Line that is not known may stand for \p File, which no
/// command is known to compile.
static bool mayNameUnseen(const build::BuildModel &Build,
                          cxx::SourceIndex &Index, const build::Command &Line,
                          const SourceFile &File) {
  return File.path().starts_with(Line.Directory) &&
         llvm::any_of(Line.Words,
                      [](const build::Word &Each) {
                        return !Each.isKnown() &&
                               !StringRef(Each.Text).starts_with("-") &&
                               (Each.Key.empty() || Each.Key == "SOURCES");
                      }) &&
         Index.remember("no command compiles " + File.path(), [&] {
           return llvm::none_of(
               Build.commands(), [&](const build::Command &Each) {
                 return llvm::is_contained(Each.Sources, File.path());
               });
         });
}

/// Whether the unit of \p Source has an #include of a macro, which may name any
/// file.
static bool includesByMacro(cxx::SourceIndex &Index, StringRef Source) {
  auto Has = [&](const SourceFile *File) {
    const cxx::TokenStream &Lines = Index.directives(*File);
    return llvm::any_of(Lines.directives(), [&](const cxx::Directive &Line) {
      return Line.Kind == cxx::DirectiveKind::Include &&
             !Lines.includedName(Line);
    });
  };
  return Index.remember("includes by macro " + Source, [&] {
    const SourceFile *Main = Index.workspace().tryOpen(Source);
    return Main && llvm::any_of(Index.includeGraph().withIncluded(*Main), Has);
  });
}

bool mayBeCompiledFor(const build::BuildModel &Build, cxx::SourceIndex &Index,
                      const SourceFile &File, const Entry &Going) {
  if (llvm::any_of(Going.Mentions, [&](const Mention &One) {
        return mayNameUnseen(Build, Index, *One.Reaches, File);
      }))
    return true;
  bool AreKnown = false;
  for (const Mention &One : Going.Mentions)
    for (const std::string &Source : One.Reaches->Sources) {
      if (Source == File.path() || includesByMacro(Index, Source))
        return true;
      AreKnown = true;
    }
  return !AreKnown || !isMainFile(File.language()) ||
         !Index.includers(File.path()).empty();
}

} // namespace cudamigrate::arch
