#ifndef CUDA_MIGRATE_CXX_PREFILTER_WATCHLIST_H
#define CUDA_MIGRATE_CXX_PREFILTER_WATCHLIST_H

#include "checks/catalog/Catalog.h"
#include "checks/core/Options.h"
#include "checks/cxx/prefilter/Words.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace cudamigrate::catalog {
class LibraryVersion;
} // namespace cudamigrate::catalog

namespace cudamigrate::cxx {

/// One bit for each root: an outermost namespace such as `cub`, or a structure
/// with a common member. A member's name matters only with its root in reach.
using RootSet = std::uint64_t;

/// The catalog names that can give a finding between --from and --to.
class WatchList {
public:
  explicit WatchList(const Options &Opts);
  /// One list serves every project and every pass of --fix.
  static const WatchList &of(const Options &Opts);

  struct Entry {
    /// Those whose last component is this word.
    SmallVector<catalog::Symbol, 1> Symbols;
    /// Whether one of them matters wherever the word stands.
    bool IsPlain = false;
    /// The roots of the others.
    RootSet MemberOf = 0;
    /// The bit of this word, if it is a root itself.
    RootSet AsNamespace = 0;
    RootSet AsStructure = 0;
    /// A class of cuDNN or TensorRT has changed a member of this name, or gives
    /// its subclasses more to implement.
    bool IsLibraryMember = false;
  };

  bool mayHave(std::uint32_t Hash) const { return Filter.mayContain(Hash); }
  const Entry *find(StringRef Word) const;
  /// A symbol that no release has, if \p Word is a name that only circulates.
  std::optional<catalog::Symbol> invented(StringRef Word) const;
  /// The watched members of \p Structure, without its name.
  SmallVector<StringRef> fieldsOf(StringRef Structure) const;
  /// The roots of cuDNN and TensorRT.
  RootSet libraryRoots() const { return LibraryRoots; }
  /// Rules out most words before invented() and isFragment() are asked.
  bool mayStartName(StringRef Word) const { return NameStarts.mayMatch(Word); }
  /// Whether pasting more onto \p Word can make a watched name.
  bool isFragment(StringRef Word) const;

  /// Whether \p Word is the start or the end of a member that was removed.
  bool isMemberFragment(StringRef Word) const;

private:
  void add(const catalog::Symbol &Symbol);
  void addLibrary(const catalog::LibraryVersion &Target);
  Entry &entry(StringRef Word);
  RootSet rootBit(StringRef Root);

  llvm::SpecificBumpPtrAllocator<Entry> Entries;
  llvm::DenseMap<StringRef, Entry *> Words;
  WordFilter Filter{1 << 19};
  PrefixFilter<2> NameStarts;
  SmallVector<StringRef, 8> Roots;
  RootSet LibraryRoots = 0;
  std::vector<StringRef> Fields;
  std::vector<StringRef> RemovedMembers;
  std::vector<StringRef> InventedPrefixes;
  std::vector<StringRef> VendorNames; ///< Sorted.
};

/// Whether \p Name starts as only a toolkit's names do, unlike `saturate`.
bool hasVendorPrefix(StringRef Name);
/// Whether many other types have a member of this name, as with `flags`.
bool isCommonMember(StringRef Name);

} // namespace cudamigrate::cxx

#endif
