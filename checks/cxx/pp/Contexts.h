#ifndef CUDA_MIGRATE_CXX_PP_CONTEXTS_H
#define CUDA_MIGRATE_CXX_PP_CONTEXTS_H

#include "checks/cxx/pp/TranslationUnit.h"

namespace cudamigrate::cxx {

/// The translation units in which one file is compiled under one toolkit. Each
/// is preprocessed when first needed.
class Contexts {
public:
  Contexts(SourceIndex &Index, const SourceFile &File, Release Toolkit,
           VendorSwitches Vendors = VendorSwitches::Off,
           Premises *Granted = nullptr)
      : Index(Index), File(File), Toolkit(Toolkit), Vendors(Vendors),
        Granted(Granted) {}

  /// The file without its headers, whose macros are then unknown. It is quick
  /// to read, and nothing that is dead in it can be live with them.
  const TranslationUnit &bare();
  /// The file read on its own: a header is then spared its includers.
  const TranslationUnit &alone();
  /// The first unit, nearest includer first, in which \p Offset is live and
  /// that \p Accepts; null if there is none.
  const TranslationUnit *
  find(unsigned Offset,
       function_ref<bool(const TranslationUnit &, const Reach &)> Accepts = {});
  /// The main files of the units that may compile the file, nearest first.
  ArrayRef<StringRef> mainFiles();

  /// The units of those files, in order; null past the last.
  const TranslationUnit *unit(unsigned Number);

  VendorSwitches vendorSwitches() const { return Vendors; }
  /// The switches that the units read so far took to be off by their names.
  std::vector<StringRef> switchesGuessedOff() const;
  /// Whether find() has met a place that no unit compiles.
  bool metDeadCode() const { return MetDeadCode; }

  /// Notes that \p Unit gives the name at \p Offset a meaning of the project's,
  /// under a condition that it has decided.
  void noteOwnName(const TranslationUnit &Unit, unsigned Offset) {
    if (!Unit.switchesGuessedOff().empty())
      OwnByGuess.push_back(Offset);
  }
  /// The places of those names for which a guess may have decided it.
  ArrayRef<unsigned> namesOwnByGuess() const { return OwnByGuess; }

private:
  /// Empty past the last. The first settles most questions, and is found
  /// without reading all the includers.
  StringRef mainFile(unsigned Number);
  const TranslationUnit &
  read(const SourceFile &Main, const CompileFlags *Command,
       TranslationUnit::Extent Extent = TranslationUnit::Extent::WithHeaders);

  SourceIndex &Index;
  const SourceFile &File;
  Release Toolkit;
  VendorSwitches Vendors;
  Premises *Granted;
  std::optional<std::vector<StringRef>> Mains;
  unsigned MainsRead = 0;
  /// Owns those below.
  std::vector<std::shared_ptr<const TranslationUnit>> AllRead;
  const TranslationUnit *Bare = nullptr;
  const TranslationUnit *Alone = nullptr;
  std::vector<const TranslationUnit *> Units;
  std::vector<unsigned> OwnByGuess;
  bool MetDeadCode = false;
};

} // namespace cudamigrate::cxx

#endif
