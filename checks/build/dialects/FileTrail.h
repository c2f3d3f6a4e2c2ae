#ifndef CUDA_MIGRATE_BUILD_DIALECTS_FILETRAIL_H
#define CUDA_MIGRATE_BUILD_DIALECTS_FILETRAIL_H

#include "checks/build/dialects/Listings.h"
#include "checks/build/ir/Program.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace cudamigrate::build {

/// What stands for one source or header in the build file that is being
/// searched. Each dialect adds to it, statement by statement.
struct FileTrail {
  FileTrail(const SourceFile &File, ArrayRef<StringRef> Directories,
            ArrayRef<const SourceFile *> Builds);

  /// Whether a path without directories in the current file may be the file's.
  bool isAbove() const;
  /// Whether \p Text has the file's name, a pattern for it, a variable that
  /// holds it, a directory of it, or any of these.
  bool names(StringRef Text) const;
  bool matches(StringRef Text) const;
  bool holds(StringRef Text) const;
  bool endsInDirectory(StringRef Text) const;
  bool mentions(StringRef Text) const;
  /// Whether it is none of the first three, and so at most a directory.
  bool lacksFile(StringRef Text) const {
    return !names(Text) && !matches(Text) && !holds(Text);
  }

  /// Notes that a variable holds the file. False if \p Holder is no plain name.
  bool hold(StringRef Holder, bool IsRead = false);
  /// Whether the assignment \p Line keeps the file in sight.
  bool followAssignment(const Layout::Statement &Line);
  /// Notes that the command \p Text, which runs \p Program, may make something
  /// else of the file. A variable or a pattern may stand for other files, so it
  /// counts only if the program \p Rewrites text.
  void noteReader(StringRef Program, StringRef Text, bool Rewrites,
                  bool GetsFromRule = false);
  /// The program that \p Word stands for, as far as this file spells it out; or
  /// empty. A namesake of a known program keeps its directory. \p Finder is a
  /// command that puts a program into a variable.
  StringRef programIn(StringRef Word, StringRef Finder = "") const;
  bool hasCompiler(ArrayRef<Layout::Item> Words,
                   const Layout::Statement &Line) const;

  const SourceFile &File;
  StringRef Name;
  bool IsHeader;
  ArrayRef<StringRef> Directories;
  ArrayRef<const SourceFile *> Builds;
  Handling Result;

  /// The build file that mentions the file, and the one that is being searched.
  const SourceFile *Start = nullptr, *Build = nullptr;
  const Layout *Places = nullptr;
  /// The variables that hold the file, each with whether something reads it.
  std::map<std::string, bool> Holders;
  /// The targets that have it as a prerequisite; those of the last rule.
  llvm::StringSet<> Targets;
  SmallVector<StringRef> Current;
};

bool hasIncludeOption(StringRef Text);
/// Whether \p Text has one of the few commands with which CMake or Meson does
/// anything but build.
bool handlesFiles(StringRef Text);

/// Each is true if \p Line is known to list the file, compile it or leave it.
bool followCMake(FileTrail &Trail, const Layout::Statement &Line);
bool followMake(FileTrail &Trail, const Layout::Statement &Line);
bool followShell(FileTrail &Trail, const Layout::Statement &Line);
/// For a line of commands. \p GetsOtherwise tells whether a text gets the file
/// in a way that the shell does not know.
bool followCommands(FileTrail &Trail, const Layout::Statement &Line,
                    function_ref<bool(StringRef)> GetsOtherwise);
/// Whether \p Line, of the file \p Yaml, only chooses when a job or hook runs.
bool isFilterLine(StringRef Line, const SourceFile &Yaml);

} // namespace cudamigrate::build

#endif
