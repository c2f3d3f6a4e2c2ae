#ifndef CUDA_MIGRATE_CXX_PP_UNITCACHE_H
#define CUDA_MIGRATE_CXX_PP_UNITCACHE_H

#include "checks/cxx/pp/Preambles.h"
#include <deque>
#include <map>

namespace cudamigrate::cxx {

/// Keeps the units that were read last, as the headers of a project are mostly
/// checked in the same ones. Thread-safe.
class UnitCache {
public:
  explicit UnitCache(SourceIndex &Index) : Index(Index) {}

  /// The arguments are those of a TranslationUnit. \p Command must live as long
  /// as the index.
  std::shared_ptr<const TranslationUnit>
  read(const SourceFile &Main, Release Toolkit, const CompileFlags *Command,
       TranslationUnit::Extent Read, VendorSwitches Vendors);
  Preambles &preambles() { return Starts; }

private:
  using Key = std::tuple<const SourceFile *, Release, const CompileFlags *,
                         TranslationUnit::Extent, VendorSwitches>;
  using Slot = Lazy<std::shared_ptr<const TranslationUnit>>;

  /// Counts in a new unit, and forgets the oldest that no longer fit.
  void admit(const Key &New, size_t Bytes);

  SourceIndex &Index;
  Preambles Starts;
  std::mutex Lock;
  std::map<Key, std::shared_ptr<Slot>> Slots;
  /// With their sizes, the oldest first.
  std::deque<std::pair<Key, size_t>> Kept;
  size_t KeptBytes = 0;
};

} // namespace cudamigrate::cxx

#endif
