#ifndef CUDA_MIGRATE_CXX_INCLUDEGRAPH_H
#define CUDA_MIGRATE_CXX_INCLUDEGRAPH_H

#include "checks/core/SourceFile.h"
#include "checks/cxx/Lazy.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"
#include <string>
#include <vector>

namespace cudamigrate::cxx {

class SourceIndex;

/// Which files of a project include which, in any branch. Every member is
/// thread-safe, and every path is a real path.
class IncludeGraph {
public:
  explicit IncludeGraph(SourceIndex &Index) : Index(Index) {}

  /// The files that \p Path may include; an #include in a comment counts.
  ArrayRef<StringRef> includes(StringRef Path);
  /// Those, and the files that -include puts before \p Path.
  std::vector<StringRef> withForced(StringRef Path);
  /// \p File and those that it may include, nearest first.
  std::vector<const SourceFile *> withIncluded(const SourceFile &File);
  /// Whether includes() lead from a main file to all that its unit reads. Flags
  /// may lead elsewhere.
  bool coversUnits() const;

  // These need a summary of every source.

  /// The project's sources, sorted, with the files of unknown kinds that they
  /// include.
  ArrayRef<StringRef> sources();
  /// The files that do include \p Path, in order.
  ArrayRef<StringRef> includers(StringRef Path);
  bool isIncluded(StringRef Path);
  /// \p File and those that do include it, nearest first.
  std::vector<const SourceFile *> withIncluders(const SourceFile &File);
  /// Those, and all that they may include.
  std::vector<const SourceFile *> compiledWith(const SourceFile &File);
  /// As SourceIndex::select() among those. Parts of the graph in which no file
  /// passed are not searched again.
  std::vector<const SourceFile *>
  selectCompiledWith(const SourceFile &File, const Twine &Question,
                     function_ref<bool(const SourceFile &)> Test);
  /// The \p Most nearest main files among the includers of \p Path. A header
  /// that nothing includes counts as one.
  std::vector<StringRef> mainFilesOf(StringRef Path, size_t Most = -1);

private:
  struct Facts;
  using Node = llvm::StringMapEntry<Facts>;
  struct Facts {
    explicit Facts(std::atomic<unsigned> &Count) : Number(Count++) {}

    unsigned Number;
    Lazy<const SourceFile *> File;
    Lazy<bool> IsMain;
    Lazy<std::vector<StringRef>> Includes, Includers;
    /// The same as nodes, without the files that cannot be read.
    Lazy<std::vector<Node *>> Below, Above;
    /// The file names, in lower case, in its #include lines outside comments.
    Lazy<llvm::StringSet<>> IncludedNames;
  };
  /// For one question, by number, the nodes that lead to no file that passes.
  struct DeadEnds {
    std::mutex Lock;
    /// By way of their includers too, and by their includes alone.
    llvm::BitVector Upwards, Downwards;
  };
  class Walk;

  Node &node(StringRef Path) { return Nodes.entry(Path, NodeCount); }
  const SourceFile *fileOf(Node &Own);
  std::vector<Node *> readableNodes(ArrayRef<StringRef> Paths);
  ArrayRef<Node *> below(Node &Own);
  ArrayRef<Node *> above(Node &Own);
  std::vector<StringRef> forcedIncludes(StringRef Path);
  std::vector<StringRef> findSources();
  ArrayRef<StringRef> possibleIncluders(StringRef Path);
  bool doesInclude(StringRef Includer, StringRef Path);

  SourceIndex &Index;
  SharedMap<Facts> Nodes;
  SharedMap<DeadEnds> DeadEndsByQuestion;
  std::atomic<unsigned> NodeCount = 0;
  Lazy<std::vector<StringRef>> Sources;
  Lazy<llvm::StringMap<std::vector<StringRef>>> PossibleIncluders;
};

} // namespace cudamigrate::cxx

#endif
