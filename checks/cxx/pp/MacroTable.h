#ifndef CUDA_MIGRATE_CXX_PP_MACROTABLE_H
#define CUDA_MIGRATE_CXX_PP_MACROTABLE_H

#include "checks/cxx/pp/Condition.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"

namespace cudamigrate::cxx {

/// One bit for each of nvcc's passes over a file: bit 0 for the host's, then
/// one for each architecture.
using PassSet = std::uint64_t;
inline constexpr PassSet HostPass = 1;

inline PassSet firstPassOf(PassSet Passes) { return Passes & -Passes; }

/// The outcomes of unknown conditions that lead to a place, as a linked list.
struct Assumption {
  /// The macro that is taken to be defined or not, or the condition's text.
  StringRef Subject;
  bool IsAboutDefinition = false;
  bool Holds = false;
  const Assumption *Outer = nullptr;
};

/// What \p Assumed says of \p Subject.
Truth assumedTruth(const Assumption *Assumed, StringRef Subject,
                   bool IsAboutDefinition);
/// Whether \p Claims hold wherever \p Assumed does.
Truth implies(const Assumption *Assumed, const Assumption *Claims);

/// How a place in a translation unit is reached.
struct Reach {
  PassSet Passes = 0;
  const Assumption *Assumed = nullptr;
  /// How many #define and #undef lines came before.
  unsigned Time = 0;
  /// The innermost condition was decided by the toolkit, not by a switch.
  bool DecidedByToolkit = false;
  /// A condition around is unknown only by limits::MacroCombinations.
  bool HasUntriedCombinations = false;
  /// A macro in a condition around that looks like a toolkit version, but
  /// whose value comes from the build.
  StringRef UnknownVersion;
  /// A version macro that a condition around tests without its header.
  StringRef UndefinedVersion;

  bool operator==(const Reach &) const = default;
};

/// Every #define and #undef of a translation unit, each with its conditions.
class MacroTable {
public:
  struct Event {
    MacroDefinition Definition; ///< Empty for an #undef.
    Reach Where;
    /// `#ifndef X` around `#define X 0`: the build may give another value.
    bool IsDefault = false;
  };

  /// What a name may mean at a place.
  struct Meanings {
    /// Latest first.
    SmallVector<const Event *, 2> Events;
    /// None of them need apply, so the build or a library may define the name.
    bool MayBeExternal = true;
    /// The toolkit's version or target decides what the project defines.
    bool FollowsToolkit = false;
    /// The passes in which the name has these same meanings.
    PassSet Alike = ~PassSet(0);
  };

  unsigned time() const { return Time; }
  /// The host's pass after the last directive, for a name with no one place.
  Reach atEnd() const {
    Reach End;
    End.Passes = HostPass;
    End.Time = Time;
    return End;
  }
  /// \p Arena must outlive the table and its copies.
  void record(StringRef Name, const Event &Change,
              llvm::BumpPtrAllocator &Arena);
  /// For the one pass \p Pass among those of \p Where.
  Meanings meanings(StringRef Name, const Reach &Where, PassSet Pass) const;
  /// How much memory it takes outside the arenas.
  size_t bytes() const { return Latest.getMemorySize(); }

private:
  struct Record {
    Event Change;
    /// The one before for the same name.
    const Record *Earlier;
  };

  llvm::DenseMap<llvm::CachedHashStringRef, const Record *> Latest;
  unsigned Time = 0;
};

} // namespace cudamigrate::cxx

#endif
