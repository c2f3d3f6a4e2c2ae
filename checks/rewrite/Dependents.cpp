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

} // namespace cudamigrate::rewrite
