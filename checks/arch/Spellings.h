#ifndef CUDA_MIGRATE_ARCH_SPELLINGS_H
#define CUDA_MIGRATE_ARCH_SPELLINGS_H

#include "checks/arch/ListKinds.h"
#include "checks/arch/Mentions.h"
#include "checks/core/Options.h"
#include "llvm/ADT/DenseSet.h"

/// How flags and lists spell architectures.
namespace cudamigrate::arch {

/// Of the sm_, compute_ or lto_ that starts \p Text; else 0.
size_t prefixSize(StringRef Text);

/// Reads the arguments of commands, in order, into \p Found.
class Collector {
public:
  Collector(std::vector<Mention> &Found, const Options &Opts)
      : Found(Found), Opts(Opts) {}

  void startCommand(const build::Command &Next);
  /// Takes the next argument of the command.
  void add(const build::Word &Argument);
  /// Returns whether \p List starts with an architecture.
  bool addList(const build::Word &List, const ListKind &Kind);
  /// Makes warnings of the mentions from \p First on, unless \p Why is empty.
  void doubt(size_t First, StringRef Why);
  /// Makes those rest on \p Guess, unless that is empty: --trace tells it, and
  /// their fix asks for a review.
  void restOn(size_t First, StringRef Guess);

private:
  using Syntax = Mention::Syntax;

  void record(Architecture Target, const build::Word &Spelled, Syntax In,
              build::Origin Item, bool GivesPtx, bool GivesCode);
  void addNames(const build::Word &Whole, Syntax In, build::Origin Item);
  void addItem(const build::Word &Item, Syntax In);
  /// Kokkos's Volta70. Returns whether \p Item is such a name.
  bool addGpuName(const build::Word &Item);
  /// For Kokkos_ARCH_VOLTA70=ON, whose name is spelled at \p Place.
  void addSwitch(StringRef Name, const build::Word &Held,
                 const build::Word &Place);
  void addSuboptions(const build::Word &Token);
  void addToolList(const build::Word &Item);
  /// As record(), for a spelling that no fix rewrites.
  void recordByHand(Architecture Target, const build::Word &Spelled,
                    StringRef ByHand);
  bool addFlag(const build::Word &Whole);
  void addAssignment(const build::Word &Token);

  std::vector<Mention> &Found;
  const build::Command *Reaches = nullptr;
  const Options &Opts;
  /// A flag whose value is a word of its own.
  std::optional<std::pair<Syntax, build::Origin>> Flag;
  /// A list that may go on after a blank.
  std::optional<ListKind> OpenList;
  /// The key of the last argument, and the list that it holds.
  std::string ListKey;
  std::optional<ListKind> KeyHolds;
  /// Where each -D is spelled that was seen to reach a compiler.
  llvm::DenseSet<std::pair<const SourceFile *, unsigned>> Macros;
};

} // namespace cudamigrate::arch

#endif
