#ifndef CUDA_MIGRATE_ARCH_OTHERREADERS_H
#define CUDA_MIGRATE_ARCH_OTHERREADERS_H

#include "checks/arch/Entries.h"
#include "checks/build/dialects/Flow.h"
#include "checks/cxx/SourceIndex.h"

namespace cudamigrate::arch {

/// Establishes that the numbers of a list go nowhere but into options for
/// targets.
class OtherReaders {
public:
  OtherReaders(const build::BuildModel &Build, cxx::SourceIndex &Index)
      : Build(Build), Index(Index) {}

  /// What else may depend on \p Changing, which are entries of one file; empty
  /// if all of this holds:
  /// - Each word of a command that has one of them is a target, for a compiler
  ///   or a command that is known to take it.
  /// - Their builds do with the variables that hold them only what Flow.h
  /// allows.
  /// - No other file can get at those variables, or at the text of the list.
  std::string doubtAbout(ArrayRef<const Entry *> Changing) const;

private:
  std::string doubtAboutWords(ArrayRef<const Entry *> Changing) const;
  const SourceFile *readerInBuild(const SourceFile &Root,
                                  build::Carriers Known) const;
  const SourceFile *readerOutside(ArrayRef<const SourceFile *> Inside,
                                  StringRef Variable) const;

  const build::BuildModel &Build;
  cxx::SourceIndex &Index;
};

} // namespace cudamigrate::arch

#endif
