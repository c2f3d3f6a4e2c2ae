#ifndef CUDA_MIGRATE_REWRITE_TYPENAMES_H
#define CUDA_MIGRATE_REWRITE_TYPENAMES_H

#include "checks/rewrite/Patch.h"
#include "llvm/ADT/SetVector.h"

namespace cudamigrate::rewrite {

/// The names of a type: its own, its tag, and those that a typedef, an alias or
/// a macro of the project gives it.
class TypeNames {
public:
  TypeNames(cxx::SourceIndex &Index, StringRef Type);

  /// Counts \p Name as one more.
  void add(StringRef Name) { Names.insert(Index.save(Name)); }
  /// Those that have been found so far.
  ArrayRef<StringRef> known() const { return Names.getArrayRef(); }
  /// Whether \p Test holds for some place that spells one of them.
  bool anyUse(function_ref<bool(const TokenStream &, TokenIndex)> Test);

private:
  void addAliases(const TokenStream &Tokens, TokenIndex At);

  cxx::SourceIndex &Index;
  llvm::SetVector<StringRef> Names;
};

} // namespace cudamigrate::rewrite

#endif
