#ifndef CUDA_MIGRATE_BUILD_DIALECTS_RUNORDER_H
#define CUDA_MIGRATE_BUILD_DIALECTS_RUNORDER_H

#include "checks/build/ir/Command.h"
#include "checks/build/ir/Layout.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudamigrate::build {

class BuildModel;

/// The recorded statements of a build, in the order in which they first run:
/// an included file stands at its include, and a function at its first call.
/// A guard needs this to know whether what it asks has its value yet.
class RunOrder {
public:
  struct Step {
    const SourceFile *File = nullptr;
    const Layout *Places = nullptr;
    const Layout::Statement *Does = nullptr;
    /// Whether some runs of the build leave it out.
    bool IsConditional = false;
    /// For an include: whether the project lacks its file.
    bool IsUnread = false;
    /// The directory whose own file, or one that that includes, holds it.
    StringRef Directory;

    StringRef text() const { return File->text(Does->Range); }
    /// The variables that are read in \p Range, or in all of the statement.
    std::vector<StringRef> reads(ByteRange Range) const;
    std::vector<StringRef> reads() const { return reads(Does->Range); }
    /// Whether it is a command with \p Variable's bare name as an argument,
    /// which is how a command is told what to set.
    bool isGivenName(StringRef Variable) const;
  };

  /// The steps include those of \p Wanted, even if no spelled path leads there.
  RunOrder(const BuildModel &Model, const SourceFile &Root,
           const SourceFile &Wanted);

  /// Whether spelled paths lead to \p File, so that it need not be wanted.
  bool reaches(const SourceFile &File) const { return Reached.contains(&File); }

  const BuildModel &model() const { return Model; }
  ArrayRef<Step> steps() const { return Steps; }
  size_t indexOf(const Layout::Statement &Wanted) const;
  /// The innermost command around \p Where; null if there is none.
  const Step *commandAt(Origin Where) const;
  /// The indices of the steps that assign \p Name.
  ArrayRef<size_t> assignmentsOf(StringRef Name) const;

  /// \p Names, and the variables from which their values are made.
  llvm::StringSet<> sourcesOf(ArrayRef<StringRef> Names) const;
  /// \p Names, and the variables into which their values flow.
  llvm::StringSet<> carriersOf(ArrayRef<StringRef> Names) const;

private:
  void addFile(const SourceFile &File, Step Around);
  void add(Step Next);
  const SourceFile *resolve(const Step &Include) const;

  const BuildModel &Model;
  std::vector<const SourceFile *> Files;
  /// Stands in for the first include that cannot be resolved.
  const SourceFile *Unplaced = nullptr;
  llvm::DenseSet<const SourceFile *> Visited, Reached;
  std::vector<std::pair<StringRef, Step>> Uncalled;
  std::vector<Step> Steps;
  llvm::StringMap<std::vector<size_t>> Assignments;
};

/// Whether one of \p Read is among \p Names.
bool readsAny(ArrayRef<StringRef> Read, const llvm::StringSet<> &Names);

} // namespace cudamigrate::build

#endif
