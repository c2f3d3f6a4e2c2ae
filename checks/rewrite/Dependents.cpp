#include "checks/rewrite/Dependents.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::rewrite {

static std::vector<const SourceFile *>
reachedFrom(cxx::SourceIndex &Index, ArrayRef<const SourceFile *> Starts,
            function_ref<std::vector<StringRef>(StringRef Path)> Neighbours) {
  llvm::SetVector<const SourceFile *, std::vector<const SourceFile *>> Reached(
      Starts.begin(), Starts.end());
  for (size_t Done = 0; Done < Reached.size(); ++Done)
    for (StringRef Path : Neighbours(Reached[Done]->path()))
      if (const SourceFile *Next = Index.workspace().tryOpen(Path))
        Reached.insert(Next);
  return Reached.takeVector();
}

static std::vector<const SourceFile *>
withIncluded(cxx::SourceIndex &Index, ArrayRef<const SourceFile *> Files) {
  return reachedFrom(
      Index, Files, [&](StringRef Path) { return Index.includes(Path).vec(); });
}

std::vector<const SourceFile *> filesIncludedBy(cxx::SourceIndex &Index,
                                                const SourceFile &File) {
  return withIncluded(Index, &File);
}

std::vector<const SourceFile *> filesIncluding(cxx::SourceIndex &Index,
                                               const SourceFile &File) {
  return reachedFrom(Index, &File,
                     [&](StringRef Path) { return Index.includers(Path); });
}

std::vector<const SourceFile *> filesCompiledWith(const SourceUnit &Unit) {
  return withIncluded(Unit.index(), filesIncluding(Unit.index(), Unit.file()));
}

} // namespace cudamigrate::rewrite
