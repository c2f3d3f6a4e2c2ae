#include "checks/rewrite/Dependents.h"
#include "llvm/ADT/STLExtras.h"

namespace cudamigrate::rewrite {

std::vector<const SourceFile *> filesIncludedBy(cxx::SourceIndex &Index,
                                                const SourceFile &File) {
  return Index.includeGraph().withIncluded(File);
}

std::vector<const SourceFile *> filesIncluding(cxx::SourceIndex &Index,
                                               const SourceFile &File) {
  return Index.includeGraph().withIncluders(File);
}

std::vector<const SourceFile *> filesCompiledWith(const SourceUnit &Unit) {
  return Unit.index().includeGraph().compiledWith(Unit.file());
}

bool anyCompiledWith(const SourceUnit &Unit, const Twine &Question,
                     function_ref<bool(const SourceFile &)> Test) {
  return !Unit.index()
              .includeGraph()
              .selectCompiledWith(Unit.file(), Question, Test)
              .empty();
}

} // namespace cudamigrate::rewrite
