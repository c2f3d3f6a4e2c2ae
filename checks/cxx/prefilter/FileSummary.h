#ifndef CUDA_MIGRATE_CXX_PREFILTER_FILESUMMARY_H
#define CUDA_MIGRATE_CXX_PREFILTER_FILESUMMARY_H

#include "checks/cxx/prefilter/WatchList.h"

namespace cudamigrate::cxx {

/// One bit for each listed check.
using CheckSet = std::uint64_t;
inline constexpr CheckSet EveryCheck = ~CheckSet(0);

/// Words and word beginnings that draw checks to a file.
class Triggers {
public:
  void add(StringRef Prefix, CheckSet Checks);
  /// For long lists, as it costs the same however many there are.
  void addWhole(StringRef Word, CheckSet Checks);
  /// \p Hash is its wordHash().
  CheckSet match(StringRef Word, std::uint32_t Hash) const {
    return (Starts.mayMatch(Word) ? search(Word) : 0) |
           (WholeFilter.mayContain(Hash) ? lookUp(Word) : 0);
  }

private:
  CheckSet search(StringRef Word) const;
  CheckSet lookUp(StringRef Word) const;

  PrefixFilter<3> Starts;
  std::vector<std::pair<StringRef, CheckSet>> All;
  WordFilter WholeFilter{1 << 17};
  llvm::DenseMap<StringRef, CheckSet> Whole;
};

/// What one pass over a file's bytes finds, comments and strings included. It
/// decides whether the file is worth lexing, and errs towards yes.
struct FileSummary {
  struct Include {
    std::string Name;
    bool IsAngled = false;
  };

  /// Why the file cannot be read; then nothing else is set.
  std::string Failure;
  std::vector<Include> Includes;
  WordFilter Words;
  CheckSet TriggeredChecks = 0;
  bool NamesWatched = false;

  /// The roots whose members it may name, and those that it names itself.
  RootSet MembersNamed = 0;
  RootSet RootsNamed = 0;
  /// The namespaces that it opens with `using`, and the structures it names.
  RootSet RootsOpened = 0;
  /// Words that stand for a qualified name that starts with such a namespace:
  /// namespace aliases, macros and the subjects of using-declarations.
  std::vector<std::pair<std::string, std::string>> Aliases;
  /// Each `namespace A = B;`, for B may be such a word.
  std::vector<std::pair<std::string, std::string>> NamespaceRenames;
  /// Its macros that may expand to a watched function or a piece of a name.
  std::vector<std::string> Macros;
};

FileSummary summarize(StringRef Text, const WatchList &Watched,
                      const Triggers &Wanted);

/// The macros of \p Text whose definitions hold one of \p Words.
std::vector<std::string> macrosMentioning(StringRef Text,
                                          ArrayRef<StringRef> Words);

} // namespace cudamigrate::cxx

#endif
