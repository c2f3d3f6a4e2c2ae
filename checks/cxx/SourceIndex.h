#ifndef CUDA_MIGRATE_CXX_SOURCEINDEX_H
#define CUDA_MIGRATE_CXX_SOURCEINDEX_H

#include "checks/core/Finding.h"
#include "checks/core/Limits.h"
#include "checks/cxx/IncludeGraph.h"
#include "checks/cxx/pp/IncludeResolver.h"
#include "checks/cxx/pp/Tokens.h"
#include "checks/cxx/prefilter/Indirections.h"

#include <functional>

namespace cudamigrate::cxx {

class SourceUnit;
class UnitCache;

/// An #include that can be compiled under --to and names no project file.
struct ExternalInclude {
  const SourceFile *File = nullptr;
  IncludedName Included;
};

/// What a scan tells the index of its project.
struct ScanContext {
  /// The sorted paths that will be checked, which must outlive the index.
  /// Others get the same answers, at the cost of reading the whole project.
  ArrayRef<StringRef> Paths = {};
  Triggers Wanted = {};
  /// Whether a command of the build passes -D for a macro when it compiles a
  /// main file, or any file if none is named. May be empty.
  std::function<bool(StringRef Macro, StringRef Main)> BuildDefines = {};
};

/// What is known about the sources of one project, worked out on demand and
/// kept. Every member is thread-safe.
class SourceIndex {
public:
  SourceIndex(Workspace &Files, const Project &Tree, const Options &Opts,
              ScanContext Scan = {});
  ~SourceIndex();

  Workspace &workspace() const { return Files; }
  const Project &project() const { return Tree; }
  const Options &options() const { return Opts; }
  /// Whether findings in the file are wanted. Without a scan, all are.
  bool isScanned(StringRef Path) const;
  const WatchList &watched() const;
  const IncludeResolver &resolver() const;
  UnitCache &units() const;

  const FileSummary &summary(StringRef Path);
  const FileSummary &summary(const SourceFile &File);
  const TokenStream &tokens(const SourceFile &File);
  /// Only the directives, which is much quicker.
  const TokenStream &directives(const SourceFile &File);

  /// Whether \p Word is a word of \p File, perhaps in a comment.
  bool hasWord(const SourceFile &File, StringRef Word);
  /// Whether \p Word is a token of \p File, in any branch.
  bool spells(const SourceFile &File, StringRef Word);
  /// The project's sources that have \p Word, perhaps in a comment, in order of
  /// path. Needs a summary of every file, so ask only when a finding depends on
  /// it.
  const std::vector<const SourceFile *> &filesMentioning(StringRef Word);
  /// Whether any of them has a #define of \p Word, in any branch.
  bool isMacroOfProject(StringRef Word);

  /// The project file that an #include names, or null.
  const SourceFile *findInclude(const SourceFile &Includer,
                                const IncludedName &Included,
                                ArrayRef<std::string> Directories);
  /// The same with the flags that all files share, for a line of directives().
  const SourceFile *included(const TokenStream &Directives,
                             const Directive &Line);
  IncludeGraph &includeGraph() const;
  ArrayRef<StringRef> includes(StringRef Path) const {
    return includeGraph().includes(Path);
  }
  ArrayRef<StringRef> includers(StringRef Path) const {
    return includeGraph().includers(Path);
  }

  /// Those that hold for \p Path.
  const Indirections &indirections(StringRef Path);

  /// Whether the build passes -D for \p Macro when it compiles \p Main.
  bool buildDefines(StringRef Macro, const SourceFile &Main) const;
  /// Whether it does for any source, also in a build without CUDA.
  bool anyBuildDefines(StringRef Macro) const;
  /// The answer to a costly \p Question about the project, worked out once.
  bool remember(const Twine &Question, function_ref<bool()> Answer);
  /// Likewise for an answer of another type, the same one each time.
  template <typename T>
  const T &rememberAs(const Twine &Question, function_ref<T()> Answer) {
    return Answers.get(Question, Answer);
  }
  /// Those of \p Among that pass \p Test, which stands for \p Question and is
  /// put to each file only once.
  std::vector<const SourceFile *>
  select(std::vector<const SourceFile *> Among, const Twine &Question,
         function_ref<bool(const SourceFile &)> Test);
  /// A copy of \p Text that lives as long as the index.
  StringRef save(StringRef Text);

  /// Records that part of the analysis of \p File was left out.
  void noteSkipped(const SourceFile &File, const Twine &Reason);
  void noteLimit(const SourceFile &File, const Limit &Reached) {
    noteSkipped(File, Reached.reason());
  }
  std::vector<SkippedFile> skipped() const;

private:
  struct Entry;
  struct State;
  Entry &entry(StringRef Path);
  Entry &entry(const SourceFile &File);
  const FileSummary &summary(Entry &Own, StringRef Path);
  std::optional<std::vector<StringRef>> scannedMainFiles();

  Workspace &Files;
  const Project &Tree;
  const Options &Opts;
  Memo Answers;
  std::unique_ptr<State> Shared;
};

} // namespace cudamigrate::cxx

#endif
