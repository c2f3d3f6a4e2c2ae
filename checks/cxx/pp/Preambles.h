#ifndef CUDA_MIGRATE_CXX_PP_PREAMBLES_H
#define CUDA_MIGRATE_CXX_PP_PREAMBLES_H

#include "checks/cxx/pp/TranslationUnit.h"

/// Most sources of a project start with the same few includes, which are most
/// of their units. Those are read once, and other units go on from a copy.
namespace cudamigrate::cxx {

/// A unit as it is after the first includes of its main file.
struct Preamble {
  /// How far it was after one of them.
  struct Step {
    unsigned Time;
    size_t ExternalCount;
  };

  UnitState State;
  std::vector<Step> Steps;
};

/// The preambles of a project. Thread-safe.
class Preambles {
public:
  /// Several, where the build gives their main files different macros.
  using Variants = SmallVector<std::shared_ptr<const Preamble>, 1>;

  Variants find(StringRef Key);
  void add(StringRef Key, std::shared_ptr<const Preamble> New);

private:
  std::mutex Lock;
  llvm::StringMap<Variants> ByKey;
  size_t KeptBytes = 0;
};

/// The #include lines that start the main file of a unit which is being read.
class LeadingIncludes {
public:
  /// Starts \p Unit from the longest preamble that fits it.
  explicit LeadingIncludes(TranslationUnit &Unit);

  /// The macros' time after \p Line, if that preamble has it.
  std::optional<unsigned> timeAfter(const Directive &Line) const;
  /// Tells that \p Line of the main file has been read. Keeps a preamble if
  /// that is worth a copy.
  void passed(const Directive &Line);

private:
  struct Include {
    const Directive *Line;
    /// Nothing for a file of the project.
    std::optional<IncludedName> External;
    /// How much of Key stands for the lines up to this one.
    size_t KeySize;
  };

  void collect();
  bool fits(const Preamble &Known) const;
  void resume(const Preamble &Known);

  TranslationUnit &Unit;
  Preambles &Store;
  std::string Key;
  std::vector<Include> Lines;
  /// One for each of Lines that has been passed.
  std::vector<Preamble::Step> Steps;
  size_t DirectivesShared = 0;
};

} // namespace cudamigrate::cxx

#endif
