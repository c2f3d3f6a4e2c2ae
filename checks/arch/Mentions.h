#ifndef CUDA_MIGRATE_ARCH_MENTIONS_H
#define CUDA_MIGRATE_ARCH_MENTIONS_H

#include "checks/build/ir/Command.h"
#include "checks/catalog/Architectures.h"
#include "checks/core/Check.h"

namespace cudamigrate::arch {

using catalog::Architecture;

/// An architecture that reaches a compiler, at the place where it is spelled.
struct Mention {
  enum class Syntax : std::uint8_t {
    Gencode,   ///< In a flag that may be repeated, or left out.
    SoleFlag,  ///< In -arch or -code.
    CMakeList, ///< 75-real
    TorchList, ///< 7.5+PTX
    OtherList,
  };

  Architecture Target;
  Syntax In = Syntax::OtherList;
  /// Its digits and suffix, or the name of its family.
  build::Origin Number;
  /// The whole flag or item, if it is spelled around Number.
  build::Origin Item;
  build::Traits Marks = 0;
  bool GivesPtx = false;
  /// Null in a source file.
  const build::Command *Reaches = nullptr;
  bool GivesCode = false; ///< Machine code.
  /// What to do instead, if no edit of Number can mend it; else empty.
  StringRef ByHand;
  /// Why it is Doubtful, unless that is for a condition around it.
  std::string Doubt;
  /// The guess by which it is an architecture for a compiler, if no tool says
  /// so.
  std::string ListGuess = {};
};

/// The live mentions, in order of place. One place occurs once for each
/// command that it reaches.
std::vector<Mention> mentionsIn(const build::BuildModel &Build);
/// Whether the build chooses architectures at all, perhaps in a way that yields
/// no mention, as with `native`.
bool namesArchitectures(const build::BuildModel &Build);
/// Whether \p Each is `native`, `all` or the like, as a list or a flag has it.
bool asksForAnyGpu(const build::Word &Each);
/// Those in option strings, such as NVRTC's.
std::vector<Mention> mentionsIn(const cxx::SourceUnit &Unit);

/// The mentions that \p IsAtFault selects, in one group for each line. A group
/// holds doubtful ones only if it has no other.
std::vector<std::vector<Mention>>
groupByLine(ArrayRef<Mention> All, function_ref<bool(Architecture)> IsAtFault);

/// A finding on the mentions of \p Line, as yet without a message.
Finding findingOn(ArrayRef<Mention> Line);
/// Without repeats, in order.
std::vector<Architecture> targetsOf(ArrayRef<Mention> Mentions);
/// "sm_60, sm_61 and sm_70"
std::string describe(ArrayRef<Architecture> Targets);

} // namespace cudamigrate::arch

#endif
